"""A season, and who plays in which division of it."""

from fractions import Fraction

from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.engine import Rules
from leagues.limits import MAX_NAME
from leagues.models.club import Club, Member, NotDeleted, new_code
from leagues.scoring.extras import Extras
from leagues.scoring.points import Ladders, ladders_of
from leagues.scoring.standings import DEFAULT_TIE_BREAKS, System


def default_tie_breaks() -> list[str]:
    return list(DEFAULT_TIE_BREAKS)


class Season(models.Model):
    class Format(models.TextChoices):
        """How its next game is seated."""

        LEAGUE = "league", "League"
        SWISS = "swiss", "Swiss"
        CUP = "cup", "Knock-out cup"

    class Seeding(models.TextChoices):
        LOT = "lot", "By lot"
        STANDINGS = "standings", "By a season’s standings"
        RATING = "rating", "By online rating"

    club = models.ForeignKey(Club, models.CASCADE, related_name="seasons")
    name = models.CharField(max_length=MAX_NAME)
    format = models.CharField(
        max_length=6, choices=Format, default=Format.LEAGUE, db_default=Format.LEAGUE
    )
    # For a cup: how many go through from each table, and where its seeds come from.
    through = models.PositiveSmallIntegerField(default=2, db_default=2)
    seeding = models.CharField(
        max_length=9, choices=Seeding, default=Seeding.LOT, db_default=Seeding.LOT
    )
    seeded_from = models.ForeignKey(
        "self", models.SET_NULL, null=True, editable=False, related_name="+"
    )
    house_rules = models.JSONField(default=dict, blank=True)
    table_size = models.PositiveSmallIntegerField(default=4)
    turn_seconds = models.PositiveSmallIntegerField(default=30)
    # Points by table size, as text to stay exact: {"4": ["5", "3", "2", "1"]}.
    ladder = models.JSONField(default=dict, blank=True)
    # What else earns points, beside places.
    scoring = models.JSONField(default=dict, db_default={}, blank=True)
    best = models.PositiveSmallIntegerField(null=True, blank=True)
    minimum_games = models.PositiveSmallIntegerField(default=0)
    tie_breaks = models.JSONField(default=default_tie_breaks, blank=True)
    divisions = models.JSONField(default=list, blank=True, help_text="Their names, top first.")
    promoted = models.PositiveSmallIntegerField(default=2, help_text="And as many are relegated.")
    final_size = models.PositiveSmallIntegerField(default=4, help_text="0 is no final.")
    share_code = models.CharField(max_length=32, unique=True, default=new_code)
    # For the calendar and the big screen, which show more than the public standings do.
    members_code = models.CharField(max_length=32, unique=True, default=new_code)
    # Counts changes to the settings, so that two organisers cannot overwrite each other.
    version = models.PositiveIntegerField(default=0)
    # Picked by an organiser. While it is empty, the final follows the standings.
    finalists = models.ManyToManyField(Member, blank=True, related_name="finals")
    champions = models.ManyToManyField(Member, blank=True, related_name="titles")
    created_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True, blank=True)
    deleted_at = models.DateTimeField(null=True, editable=False)
    follows = models.ForeignKey(
        "self", models.SET_NULL, null=True, editable=False, related_name="sequels"
    )

    objects = NotDeleted["Season"]()
    with_deleted = models.Manager["Season"]()

    class Meta:
        ordering = ("-created_at", "-pk")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("season", args=[self.club.slug, self.pk])

    @property
    def is_cup(self) -> bool:
        return self.format == self.Format.CUP

    @property
    def in_rounds(self) -> bool:
        """Each game's seating rests on the results before it."""
        return self.format != self.Format.LEAGUE

    @property
    def rules(self) -> Rules:
        return Rules.from_dict(self.house_rules)

    @property
    def ladders(self) -> Ladders:
        return ladders_of(self.ladder)

    @property
    def extras(self) -> Extras:
        return Extras.from_dict(self.scoring)

    @property
    def system(self) -> System:
        turning_up = Fraction(self.extras.turning_up)
        return System(self.best, self.minimum_games, self.tie_breaks, turning_up)


class Entry(models.Model):
    """A member's division, or their place in a cup. With none, they play in the lowest division."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="entries")
    member = models.ForeignKey(Member, models.CASCADE, related_name="entries")
    division = models.CharField(max_length=MAX_NAME)  # empty in a cup
    seed = models.PositiveSmallIntegerField(null=True, blank=True, help_text="From the first draw.")
    listed = models.BooleanField(
        default=False, db_default=False, help_text="Entered by an organiser, not by turning up."
    )
    withdrawn = models.BooleanField(default=False, db_default=False)

    class Meta:
        verbose_name_plural = "entries"
        constraints = (models.UniqueConstraint(fields=["season", "member"], name="entered_once"),)

    def __str__(self) -> str:
        return f"{self.member} in {self.division or self.season}"

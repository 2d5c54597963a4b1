"""A season, and who plays in which division of it."""

from fractions import Fraction

from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.engine import Rules
from leagues.limits import MAX_NAME
from leagues.models.club import Club, Member, NotDeleted, new_code
from leagues.scoring.points import Ladders
from leagues.scoring.standings import DEFAULT_TIE_BREAKS, System


def default_tie_breaks() -> list[str]:
    return list(DEFAULT_TIE_BREAKS)


class Season(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="seasons")
    name = models.CharField(max_length=MAX_NAME)
    house_rules = models.JSONField(default=dict, blank=True)
    table_size = models.PositiveSmallIntegerField(default=4)
    turn_seconds = models.PositiveSmallIntegerField(default=30)
    # Points by table size, as text to stay exact: {"4": ["5", "3", "2", "1"]}.
    ladder = models.JSONField(default=dict, blank=True)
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
    def rules(self) -> Rules:
        return Rules.from_dict(self.house_rules)

    @property
    def ladders(self) -> Ladders:
        return {int(size): tuple(map(Fraction, rungs)) for size, rungs in self.ladder.items()}

    @property
    def system(self) -> System:
        return System(self.best, self.minimum_games, self.tie_breaks)


class Entry(models.Model):
    """A member's division. Someone with no entry plays in the lowest."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="entries")
    member = models.ForeignKey(Member, models.CASCADE, related_name="entries")
    division = models.CharField(max_length=MAX_NAME)

    class Meta:
        verbose_name_plural = "entries"
        constraints = (models.UniqueConstraint(fields=["season", "member"], name="entered_once"),)

    def __str__(self) -> str:
        return f"{self.member} in {self.division}"

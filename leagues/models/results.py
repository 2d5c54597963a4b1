"""Results and adjustments. Rows are added and never overwritten, so they are their own history."""

from django.db import models
from django.utils import timezone

from leagues.limits import MAX_REASON
from leagues.models.club import Member
from leagues.models.night import Table
from leagues.models.season import Season
from leagues.scoring.extras import Figures

NOT_STARTED = "The game had not started by closing time."
NO_REASON = "Imported"  # only a sheet can give an adjustment without a reason
CARRIED_FORWARD = "Carried forward"
UNDOING = "Undoes an earlier adjustment"


class Result(models.Model):
    class Source(models.TextChoices):
        ENTERED = "entered", "Entered"
        COUNTER = "counter", "From the lives counter"
        ONLINE = "online", "Played online"
        TIME = "time", "Ranked by lives at closing time"
        IMPORTED = "imported", "Imported"
        CORRECTED = "corrected", "Corrected"

    table = models.ForeignKey(Table, models.CASCADE, related_name="results")
    source = models.CharField(max_length=10, choices=Source)
    void = models.BooleanField(default=False, help_text="The table counts for nothing.")
    reason = models.CharField(max_length=MAX_REASON, blank=True)
    entered_by = models.ForeignKey(Member, models.RESTRICT, null=True, blank=True, related_name="+")
    entered_at = models.DateTimeField(default=timezone.now)
    confirmed_by = models.ForeignKey(
        Member, models.RESTRICT, null=True, blank=True, related_name="+"
    )
    confirmed_at = models.DateTimeField(
        null=True, blank=True, help_text="Empty while it is only a player's word."
    )
    # Of the date or name that its sheet gave the night, by which a moved night is known again.
    night_mark = models.CharField(max_length=12, blank=True, editable=False)

    class Meta:
        ordering = ("pk",)

    def __str__(self) -> str:
        return f"Result of {self.table}"

    @property
    def why(self) -> str:
        """The reason that someone wrote, or else the site's own."""
        unplayed = self.void and self.source == self.Source.TIME
        return self.reason or (NOT_STARTED if unplayed else "")


class Placing(models.Model):
    """A place, or for a night imported from a grid, the points themselves."""

    result = models.ForeignKey(Result, models.CASCADE, related_name="placings")
    member = models.ForeignKey(Member, models.RESTRICT, related_name="placings")
    place = models.PositiveSmallIntegerField(null=True, blank=True)
    points = models.DecimalField(max_digits=12, decimal_places=6, null=True, blank=True)
    # Beside a place. Kept whether or not the season scores them, and empty if not recorded.
    lives = models.PositiveSmallIntegerField(null=True, blank=True)
    rounds = models.PositiveSmallIntegerField(null=True, blank=True)
    thirty_ones = models.PositiveSmallIntegerField(null=True, blank=True)
    typed = models.DecimalField(max_digits=6, decimal_places=2, null=True, blank=True)

    class Meta:
        ordering = ("place", "pk")
        constraints = (
            models.UniqueConstraint(fields=["result", "member"], name="placed_once"),
            models.CheckConstraint(
                condition=models.Q(place=None) ^ models.Q(points=None), name="place_or_points"
            ),
        )

    def __str__(self) -> str:
        return f"{self.member}: {self.place or self.points}"

    @property
    def figures(self) -> Figures:
        return Figures(self.lives, self.rounds, self.thirty_ones, self.typed)


class Adjustment(models.Model):
    """Undone by another one, never deleted."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="adjustments")
    member = models.ForeignKey(Member, models.RESTRICT, related_name="adjustments")
    points = models.DecimalField(max_digits=8, decimal_places=2)
    reason = models.CharField(max_length=MAX_REASON, blank=True)
    carried = models.BooleanField(default=False, help_text="A total carried forward from a sheet.")
    entered_by = models.ForeignKey(Member, models.RESTRICT, null=True, blank=True, related_name="+")
    entered_at = models.DateTimeField(default=timezone.now)
    undoes = models.OneToOneField(
        "self", models.CASCADE, null=True, editable=False, related_name="undone_by"
    )

    class Meta:
        ordering = ("pk",)

    def __str__(self) -> str:
        return f"{self.member}: {self.points:+}"

    @property
    def why(self) -> str:
        if self.carried:
            return CARRIED_FORWARD
        return self.reason or (UNDOING if self.undoes_id else NO_REASON)

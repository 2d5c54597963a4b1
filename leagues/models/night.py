"""A night: who comes, and where they sit."""

from django.db import models
from django.urls import reverse
from django.utils.dateformat import format as format_date

from games.models import Event, Game
from leagues.limits import MAX_NAME, MAX_VENUE
from leagues.models.club import Member
from leagues.models.season import Season
from leagues.sheets.sheet import week_name


class Night(models.Model):
    season = models.ForeignKey(Season, models.CASCADE, related_name="nights")
    name = models.CharField(max_length=MAX_NAME, blank=True, help_text="Instead of its date.")
    week = models.PositiveSmallIntegerField(null=True, blank=True, help_text="If a sheet gave one.")
    starts_at = models.DateTimeField()
    dated = models.BooleanField(default=True, help_text="False if a sheet said only “Week 3”.")
    # Hours later, or days for an online window. Unfinished tables are then ranked by lives.
    closes_at = models.DateTimeField(db_index=True)
    # What its online games refer to. Made with the first of them.
    event = models.OneToOneField(Event, models.SET_NULL, null=True, editable=False)
    place = models.CharField(max_length=MAX_VENUE, blank=True)
    games = models.PositiveSmallIntegerField(default=1)
    final = models.BooleanField(default=False, help_text="It decides the title, not points.")
    cancelled = models.BooleanField(default=False)
    closed = models.BooleanField(default=False)
    reminded = models.BooleanField(default=False)
    moves = models.PositiveIntegerField(default=0, help_text="Times moved, for calendars.")
    # Counts changes to the seating, so that two organisers cannot overwrite each other.
    version = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ("starts_at", "pk")

    def __str__(self) -> str:
        return self.title or format_date(self.starts_at.astimezone(self.season.club.zone), "j M Y")

    def get_absolute_url(self) -> str:
        return reverse("night", args=[self.season.club.slug, self.pk])

    @property
    def title(self) -> str:
        """Empty for a night that goes by its date."""
        if self.name:
            return self.name
        if self.week is not None:
            return week_name(self.week)
        return "Final" if self.final else ""

    def rename(self, name: str) -> None:
        """A title that the site itself supplies is not stored, so that it can be translated."""
        self.name = ""
        if name != self.title:
            self.week = None
            self.name = "" if name == self.title else name

    @property
    def is_window(self) -> bool:
        """Days in which each online table plays when it likes, not one sitting."""
        return (self.closes_at - self.starts_at).total_seconds() > 18 * 60 * 60


class Attendance(models.Model):
    class Way(models.TextChoices):
        ROOM = "room", "In the room"
        ONLINE = "online", "Online"
        ABSENT = "absent", "Not coming"

    night = models.ForeignKey(Night, models.CASCADE, related_name="attendance")
    member = models.ForeignKey(Member, models.CASCADE, related_name="attendance")
    coming = models.CharField(max_length=6, choices=Way, blank=True, help_text="What they said.")
    checked_in = models.CharField(max_length=6, choices=Way, blank=True)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["night", "member"], name="attends_once"),)

    def __str__(self) -> str:
        return f"{self.member} on {self.night}"


class Table(models.Model):
    """One game of one night, in the room or online."""

    night = models.ForeignKey(Night, models.CASCADE, related_name="tables")
    game_number = models.PositiveSmallIntegerField(default=1)
    number = models.PositiveSmallIntegerField()
    online = models.BooleanField(default=False)
    published = models.BooleanField(default=False)
    game = models.OneToOneField(
        Game, models.SET_NULL, null=True, blank=True, related_name="league_table"
    )
    # The lives counter's rounds so far, for a table in the room.
    counter = models.JSONField(default=list, blank=True)
    # The version that stands. Earlier ones, and entries not yet confirmed, are in `results`.
    result = models.OneToOneField(
        "Result", models.SET_NULL, null=True, blank=True, related_name="stands_at"
    )

    class Meta:
        ordering = ("game_number", "number")
        constraints = (
            models.UniqueConstraint(fields=["night", "game_number", "number"], name="table_once"),
        )

    def __str__(self) -> str:
        if self.night.games > 1:
            return f"Game {self.game_number}, table {self.number}"
        return f"Table {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("league_table", args=[self.night.season.club.slug, self.pk])

    @property
    def in_a_sentence(self) -> str:
        if self.night.games > 1:
            return f"game {self.game_number}, table {self.number}"
        return f"table {self.number}"


class Chair(models.Model):
    """Who is to play at a table, in seating order."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="chairs")
    member = models.ForeignKey(Member, models.RESTRICT, related_name="chairs")

    class Meta:
        ordering = ("pk",)
        constraints = (models.UniqueConstraint(fields=["table", "member"], name="seated_once"),)

    def __str__(self) -> str:
        return str(self.member)

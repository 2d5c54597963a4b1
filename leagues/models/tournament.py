"""An online tournament: a hidden club with one season and one night, whose games are its rounds."""

from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from games.hooks import Title
from leagues.models.club import Club
from leagues.models.group import not_a_group
from leagues.models.night import Night, Table
from leagues.models.season import Season


class Tournament(models.Model):
    """Its name and entrants are its club's, its rules its season's, and its start its night's."""

    class State(models.TextChoices):
        COMING = "coming"
        BREAK = "break"  # the next round is drawn when it is due
        SEATING = "seating"  # a table waits for its players
        PLAYING = "playing"
        FINISHED = "finished"
        CANCELLED = "cancelled"  # by a person
        TOO_FEW = "too_few"

    IN_A_ROUND = (State.SEATING, State.PLAYING)
    UNDER_WAY = (State.BREAK, *IN_A_ROUND)

    club = models.OneToOneField(Club, models.CASCADE, primary_key=True, related_name="tournament")
    season = models.OneToOneField(Season, models.CASCADE, related_name="+")
    night = models.OneToOneField(Night, models.CASCADE, related_name="+")
    maker = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    # A flag as well as the club, so that erasing the club does not open it to everyone.
    members_only = models.BooleanField(default=False)
    for_club = models.ForeignKey(
        Club, models.SET_NULL, null=True, blank=True, related_name="tournaments"
    )
    rated = models.BooleanField(default=False)
    weekly = models.BooleanField(default=False)
    follows = models.OneToOneField(
        "self", models.SET_NULL, null=True, editable=False, related_name="sequel"
    )
    rounds = models.PositiveSmallIntegerField(default=3, help_text="Of a Swiss.")
    seating_seconds = models.PositiveSmallIntegerField(default=90)
    round_seconds = models.PositiveSmallIntegerField(default=900)
    break_seconds = models.PositiveSmallIntegerField(default=30)

    state = models.CharField(max_length=9, choices=State, default=State.COMING, db_index=True)
    round = models.PositiveSmallIntegerField(default=0, help_text="The latest to be drawn.")
    drawn_at = models.DateTimeField(null=True, blank=True)
    # When it next does something unasked. Empty once it is over.
    due_at = models.DateTimeField(null=True, blank=True, db_index=True)

    def __str__(self) -> str:
        return self.club.name

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.club.slug])

    @property
    def is_cup(self) -> bool:
        return self.season.format == Season.Format.CUP

    @property
    def under_way(self) -> bool:
        return self.state in self.UNDER_WAY

    @property
    def overdue(self) -> bool:
        return self.state == self.State.COMING and self.night.starts_at <= timezone.now()

    @property
    def last_round(self) -> bool:
        """It has been drawn. In a knock-out, that is the final."""
        if self.is_cup:
            tables = self.night.tables.filter(game_number=self.round)
            return self.state in self.IN_A_ROUND and tables.count() == 1
        return self.round >= self.rounds

    @property
    def round_minutes(self) -> int:
        return self.round_seconds // 60

    @property
    def seated_by(self) -> datetime:
        """When the latest round's tables start without whoever has not come."""
        assert self.drawn_at is not None
        return self.drawn_at + timedelta(seconds=self.seating_seconds)

    @property
    def time_called_at(self) -> datetime:
        return self.seated_by + timedelta(seconds=self.round_seconds)

    def title_of(self, table: Table) -> Title:
        words = f"{self} · Round {table.game_number}, table {table.number}"
        return Title(words, self.get_absolute_url())

    def game_options(self) -> dict[str, Any]:
        """Where the latest round's games differ from a club night's."""
        return {
            "rated": self.rated,
            "spectators": True,
            "no_show_at": self.seated_by,
            "event_ends_at": self.time_called_at,
        }


class Trophy(models.Model):
    """A place on the podium, kept so that a profile need not work out each tournament afresh."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="trophies")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="trophies")
    place = models.PositiveSmallIntegerField()
    players = models.PositiveSmallIntegerField()

    class Meta:
        verbose_name_plural = "trophies"
        constraints = (models.UniqueConstraint(fields=["tournament", "user"], name="trophy_once"),)

    def __str__(self) -> str:
        return f"{self.user}: {self.place} in {self.tournament}"


def tournament_of(club: Club) -> Tournament | None:
    """Such a club has the tournament's page and none of its own."""
    return getattr(club, "tournament", None)


def a_real_club(club: str = "") -> Q:
    """Neither a group nor a tournament. For a query of clubs, or by a path such as "club__"."""
    return not_a_group(club) & Q(**{f"{club}tournament": None})

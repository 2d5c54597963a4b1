"""A family or friends with a standing table: a club whose one season counts every game there."""

from django.db import models
from django.db.models import Q
from django.urls import reverse

from games.models import Game
from leagues.models.club import Club, Member
from leagues.models.night import Table
from leagues.models.season import Season


class Standing(models.Manager["Group"]):
    def get_queryset(self) -> models.QuerySet["Group"]:
        return super().get_queryset().filter(grown_at=None, club__deleted_at=None)


class Group(models.Model):
    """Its name, link, time zone and members are its club's, and its rules are its season's."""

    club = models.OneToOneField(Club, models.CASCADE, primary_key=True, related_name="group")
    season = models.OneToOneField(Season, models.CASCADE, related_name="+")
    turn_seconds = models.PositiveSmallIntegerField(default=0, help_text="0 is no clock.")
    # The newest game at its table, which may be over.
    game = models.ForeignKey(Game, models.SET_NULL, null=True, blank=True, related_name="+")
    # Those whom the link no longer lets in.
    removed = models.ManyToManyField(Member, blank=True, related_name="removed_from")
    weekday = models.PositiveSmallIntegerField(null=True, blank=True, help_text="0 is Monday.")
    time = models.TimeField(null=True, blank=True)
    # The next weekly meeting that nobody has been reminded of.
    meets_at = models.DateTimeField(null=True, blank=True, db_index=True)
    grown_at = models.DateTimeField(null=True, blank=True, help_text="Into a full club.")

    objects = models.Manager["Group"]()
    standing = Standing()

    def __str__(self) -> str:
        return self.club.name

    def get_absolute_url(self) -> str:
        return reverse("group", args=[self.club.slug])

    @property
    def link(self) -> str:
        return reverse("group_link", args=[self.club.invite_code])


class GroupGame(models.Model):
    """An online game at a group's table."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="in_group")
    group = models.ForeignKey(Group, models.CASCADE, related_name="games")
    # Where its result is, once it has finished and been counted.
    table = models.OneToOneField(
        Table, models.CASCADE, null=True, blank=True, related_name="group_game"
    )

    def __str__(self) -> str:
        return f"{self.game} of {self.group}"


def group_of(club: Club) -> Group | None:
    """While it is one, a club has a group's pages and none of its own."""
    group: Group | None = getattr(club, "group", None)
    return group if group and not group.grown_at else None


def not_a_group(club: str = "") -> Q:
    """For a query of clubs, or of rows that reach theirs by a path such as "club__"."""
    return Q(**{f"{club}group": None}) | Q(**{f"{club}group__grown_at__isnull": False})

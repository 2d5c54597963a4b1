"""Titles from before the club kept its books here, and what each season added up to."""

from django.db import models

from leagues.limits import MAX_NAME
from leagues.models.club import Club, Member
from leagues.models.season import Season


class Honour(models.Model):
    """Typed in by hand. Its winner is a member, or else only a name. A shared title is two."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="honours")
    year = models.PositiveSmallIntegerField()
    cup = models.BooleanField(default=False)
    title = models.CharField(max_length=MAX_NAME, blank=True)
    member = models.ForeignKey(Member, models.CASCADE, null=True, related_name="honours")
    name = models.CharField(max_length=MAX_NAME, blank=True)  # empty for a member

    class Meta:
        ordering = ("-year", "pk")

    def __str__(self) -> str:
        return f"{self.year}: {self.member or self.name}"


class SeasonSummary(models.Model):
    """A copy of what the standings gave, which is made again whenever its stamp is out of date.

    It names people only by id, and may be deleted at any time.
    """

    season = models.OneToOneField(Season, models.CASCADE, related_name="summary")
    stamp = models.CharField(max_length=64)
    figures = models.JSONField()

    def __str__(self) -> str:
        return f"Summary of {self.season}"

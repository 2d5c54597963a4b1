"""What a club's spreadsheets call its members."""

from django.db import models

from leagues.limits import MAX_NAME
from leagues.models.club import Club, Member


class Alias(models.Model):
    """Only added to, so that each import can be undone. The newest for a key stands.

    A merge leaves it on the spare record, and it is followed from there.
    """

    club = models.ForeignKey(Club, models.CASCADE, related_name="aliases")
    member = models.ForeignKey(Member, models.CASCADE, related_name="aliases")
    name = models.CharField(max_length=MAX_NAME)
    key = models.CharField(max_length=32, help_text="A digest of the name, id and address.")
    namesakes = models.PositiveSmallIntegerField(help_text="Other members who had that name then.")

    class Meta:
        ordering = ("pk",)
        verbose_name_plural = "aliases"

    def __str__(self) -> str:
        return self.name

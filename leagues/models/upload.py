"""A spreadsheet on its way in."""

from django.db import models
from django.utils import timezone

from leagues.models.club import Member
from leagues.models.season import Season


class Upload(models.Model):
    """Kept between the upload and the import, so that the browser holds nothing to trust."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    season = models.ForeignKey(Season, models.CASCADE, null=True, blank=True, related_name="+")
    data = models.BinaryField()
    day_first = models.BooleanField(null=True, blank=True)
    answers = models.JSONField(default=dict, blank=True, help_text="Who each doubtful name is.")
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"A sheet from {self.member}"

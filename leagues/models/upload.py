"""A spreadsheet on its way in, and how a club’s earlier ones were read."""

from django.db import models
from django.utils import timezone

from leagues.models.club import Club, Member
from leagues.models.season import Season


class Upload(models.Model):
    """Kept between the upload and the import, so that the browser holds nothing to trust."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    season = models.ForeignKey(Season, models.CASCADE, null=True, blank=True, related_name="+")
    data = models.BinaryField()
    book = models.BinaryField(default=b"", help_text="The cells, so that the file is parsed once.")
    encoding = models.CharField(max_length=20, blank=True, help_text="Empty unless chosen.")
    choices = models.JSONField(default=dict, blank=True, help_text="What was pointed out.")
    recalled = models.ForeignKey(
        "SheetShape", models.SET_NULL, null=True, blank=True, related_name="+"
    )
    former = models.BooleanField(default=False, help_text="New people come in as former members.")
    day_first = models.BooleanField(null=True, blank=True)
    answers = models.JSONField(default=dict, blank=True, help_text="Who each doubtful name is.")
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"A sheet from {self.member}"


class SheetShape(models.Model):
    """What was pointed out about an imported sheet, for the club's next of the same shape.

    A heading may be someone's name, so it is kept as a mark too short to give the name back.
    """

    club = models.ForeignKey(Club, models.CASCADE, related_name="+")
    worksheet = models.CharField(max_length=8, help_text="The mark of its name.")
    headings = models.JSONField(help_text="A mark for each column.")
    looks_like = models.CharField(max_length=20, blank=True, help_text="The layout found unaided.")
    choices = models.JSONField()
    encoding = models.CharField(max_length=20, blank=True)
    saved_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"The shape of a sheet of {self.club}"

"""What organisers write in a club's news. A night's report is worked out, and never stored."""

from django.db import models
from django.urls import reverse
from django.utils import timezone

from leagues.limits import MAX_NAME
from leagues.models.club import Club, Member

MAX_POST = 4000  # characters


class Post(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="posts")
    title = models.CharField(max_length=MAX_NAME)
    body = models.TextField(max_length=MAX_POST, blank=True)
    public = models.BooleanField(default=False, help_text="Visitors to a public club may read it.")
    # A merge leaves it as it is, and is followed through `merged_into`.
    author = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="posts")
    posted_at = models.DateTimeField(default=timezone.now)
    edited_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ("-posted_at", "-pk")

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("news_post", args=[self.club.slug, self.pk])

    @property
    def writer_id(self) -> int | None:
        """Read posts with `select_related("author")` to show many."""
        return (self.author.merged_into_id or self.author.pk) if self.author else None

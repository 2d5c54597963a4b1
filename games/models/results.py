"""What finished games add up to. `manage.py rebuild` can make all of it again."""

from django.conf import settings
from django.db import models

from games.models.game import Seat
from games.stats.rating import Skill
from games.stats.tally import Tally


class Stats(models.Model):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="stats")
    with_bots = models.BooleanField()
    totals = models.JSONField(default=dict)

    class Meta:
        verbose_name_plural = "stats"
        constraints = (models.UniqueConstraint(fields=["user", "with_bots"], name="stats_once"),)

    def __str__(self) -> str:
        return f"Stats of {self.user}"

    @property
    def tally(self) -> Tally:
        return Tally(**self.totals)


class HeadToHead(models.Model):
    """How often one person has finished ahead of another, and behind."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="rivalries")
    opponent = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    with_bots = models.BooleanField()
    games = models.PositiveIntegerField(default=0)
    ahead = models.PositiveIntegerField(default=0)
    behind = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["user", "with_bots", "opponent"], name="rivals_once"),
        )

    def __str__(self) -> str:
        return f"{self.user} against {self.opponent}"


class Rating(models.Model):
    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="rating"
    )
    mu = models.FloatField(default=Skill().mu, db_index=True)
    sigma = models.FloatField(default=Skill().sigma)
    games = models.PositiveIntegerField(default=0)
    last_played_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.user}: {self.skill.points}"

    @property
    def skill(self) -> Skill:
        return Skill(self.mu, self.sigma)


class RatingChange(models.Model):
    """One a seat, which is what stops a game being rated twice."""

    seat = models.OneToOneField(
        Seat, models.CASCADE, primary_key=True, related_name="rating_change"
    )
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="rating_changes", db_index=False
    )
    at = models.DateTimeField()
    before = models.IntegerField()
    after = models.IntegerField()
    provisional = models.BooleanField()

    class Meta:
        indexes = (models.Index(fields=["user", "-at"]),)

    def __str__(self) -> str:
        return f"{self.change:+}"

    @property
    def change(self) -> int:
        return self.after - self.before

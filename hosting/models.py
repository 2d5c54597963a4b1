"""Reports, what staff have done, and the daily backups."""

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import REASON_MAX_LENGTH

MAX_NOTE = 1000


class Report(models.Model):
    class Kind(models.TextChoices):
        PLAYER = "player", "A player"
        NAME = "name", "A name"
        MESSAGE = "message", "A message"
        CLUB = "club", "A club"

    kind = models.CharField(max_length=8, choices=Kind)
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    about = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    club = models.ForeignKey("leagues.Club", models.SET_NULL, null=True, related_name="+")
    note = models.TextField(max_length=MAX_NOTE, blank=True)
    # A copy of what the reporter could see, since names change and chat scrolls away. No cards.
    evidence = models.JSONField(default=dict)
    at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True, db_index=True)

    def __str__(self) -> str:
        return f"Report {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("host_report", args=[self.pk])


class StaffAction(models.Model):
    class Kind(models.TextChoices):
        WARN = "warn"
        SILENCE = "silence"
        RENAME = "rename"
        SUSPEND = "suspend"
        LIFT = "lift"
        ANNUL = "annul"
        APPOINT = "appoint"
        STAND_DOWN = "stand_down"
        HIDE_CLUB = "hide_club"
        DISMISS = "dismiss"
        SETTINGS = "settings"
        INVITE = "invite"

    kind = models.CharField(max_length=12, choices=Kind)
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    club = models.ForeignKey("leagues.Club", models.SET_NULL, null=True, related_name="+")
    report = models.ForeignKey(Report, models.SET_NULL, null=True, related_name="actions")
    reason = models.CharField(max_length=REASON_MAX_LENGTH, blank=True)
    until = models.DateTimeField(null=True)
    # The fields that it changed, as they were and as it left them.
    before = models.JSONField(default=dict)
    after = models.JSONField(default=dict)
    at = models.DateTimeField(default=timezone.now)
    undone_at = models.DateTimeField(null=True)
    undone_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )

    class Meta:
        ordering = ("-pk",)

    def __str__(self) -> str:
        return f"{self.kind} {self.pk}"


class DailyBackup(models.Model):
    """One try."""

    class Outcome(models.TextChoices):
        RUNNING = "running"
        SAVED = "saved"
        NO_ROOM = "no_room"
        FAILED = "failed"

    started_at = models.DateTimeField(default=timezone.now)
    outcome = models.CharField(max_length=8, choices=Outcome, default=Outcome.RUNNING)
    size = models.BigIntegerField(default=0, help_text="In bytes; with no room, those needed.")
    reason = models.CharField(max_length=REASON_MAX_LENGTH, blank=True)

    class Meta:
        ordering = ("-pk",)

    def __str__(self) -> str:
        return f"Backup {self.pk}"

from django.db import models
from django.utils import timezone

PRODUCT = "Thirty-One"
REASON_MAX_LENGTH = 200


class Job(models.Model):
    """Work to be done in the background. A job that succeeds leaves no row; see core.jobs."""

    task = models.CharField(max_length=200)  # the function's dotted name
    arguments = models.JSONField(default=dict)
    key = models.CharField(max_length=200, null=True)  # noqa: DJ001 (nulls never collide)
    # Whose job it is, so that it can go with their account.
    owner = models.BigIntegerField(null=True, db_index=True)
    urgent = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)
    # The next try, or during a try the end of its lease. Null once it has failed for good.
    due_at = models.DateTimeField(null=True, db_index=True)
    tries = models.PositiveIntegerField(default=0)
    failed_at = models.DateTimeField(null=True)
    reason = models.CharField(max_length=REASON_MAX_LENGTH, blank=True)  # of the last failure

    class Meta:
        constraints = [models.UniqueConstraint(fields=["task", "key"], name="one_job_a_key")]

    def __str__(self) -> str:
        return self.task


class SentForm(models.Model):
    """A form that has just created something; see core.once."""

    key = models.CharField(max_length=64, unique=True)
    led_to = models.TextField()
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.led_to


class Site(models.Model):
    """What the host has chosen. There is one row at most; read it through core.site."""

    class Joining(models.TextChoices):
        OPEN = "open", "Anyone"
        INVITED = "invited", "Only people with an invitation link"
        CLOSED = "closed", "Nobody new"

    class Starters(models.TextChoices):
        ACCOUNTS = "accounts", "Anyone with an account"
        STAFF = "staff", "Only staff"

    name = models.CharField(max_length=40, default=PRODUCT)
    contact = models.CharField(max_length=200, blank=True)
    notice = models.CharField(max_length=200, blank=True)
    joining = models.CharField(max_length=8, choices=Joining, default=Joining.OPEN)
    guests = models.BooleanField(default=True)
    club_starters = models.CharField(max_length=8, choices=Starters, default=Starters.ACCOUNTS)
    tournament_starters = models.CharField(
        max_length=8, choices=Starters, default=Starters.ACCOUNTS
    )
    backups_kept = models.PositiveSmallIntegerField(default=7, help_text="0 is no daily backup.")
    # Each is empty while the page has the text that the site comes with.
    about = models.TextField(blank=True)
    privacy = models.TextField(blank=True)
    terms = models.TextField(blank=True)
    claims = models.PositiveIntegerField(default=0, help_text="First-start links used.")

    def __str__(self) -> str:
        return self.name

    @property
    def named(self) -> bool:
        return self.name != PRODUCT

    @property
    def open(self) -> bool:
        return self.joining == self.Joining.OPEN

    @property
    def contact_line(self) -> str:
        """To follow a sentence about whoever runs the site."""
        return f" Their contact: {self.contact}" if self.contact else ""

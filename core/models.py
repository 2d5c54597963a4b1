from django.db import models
from django.utils import timezone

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

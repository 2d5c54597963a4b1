"""A site's server processes, when it has several."""

from django.db import models


class Worker(models.Model):
    id = models.UUIDField(primary_key=True)
    alive_at = models.DateTimeField()
    serving_at = models.DateTimeField(help_text="When its players last could play.")

    def __str__(self) -> str:
        return f"Worker {self.id}"

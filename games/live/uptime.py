"""Whether people can play just now. The clock asks before it times anyone out."""

import uuid
from datetime import datetime, timedelta

from django.core.cache import cache
from django.utils import timezone

from core.cache import redis_is_away
from games.live import admission
from games.services import outages
from games.services.outages import OUTAGE

REPORT_EVERY = timedelta(seconds=0.5)


class Uptime:
    """Knows up to what moment people could play, and gives time back when they can again."""

    def __init__(self, *, one_of_several: bool) -> None:
        self.worker = uuid.uuid4() if one_of_several else None
        self.serving_at = self.all_up_at = self.reported_at = timezone.now() - OUTAGE
        self.interrupted = True

    def look(self) -> datetime:
        """Returns the last moment at which the whole site is known to have been working."""
        now = timezone.now()
        cache.get("clock")  # so that Redis is tried even when nothing else asks for it
        if outages.write_failed.is_set():
            outages.write_failed.clear()
            self.interrupted = True
        if admission.keeping_people_out() or redis_is_away():
            self.interrupted = True
        else:
            if self.interrupted or now - self.serving_at > OUTAGE:
                outages.give_time_back()
            # From before that write. If it stalled, the next look gives that time back too.
            self.interrupted, self.serving_at = False, now
        if self.worker is None:
            return self.serving_at
        if now - self.reported_at >= REPORT_EVERY:
            self.all_up_at, self.reported_at = outages.report(self.worker, self.serving_at), now
        return self.all_up_at

"""What the desk shows of the site's state."""

import shutil
from collections import Counter
from datetime import date, timedelta
from typing import Any, NamedTuple

from django.conf import settings
from django.db.models import Count, Max, QuerySet
from django.db.models.functions import TruncDate
from django.utils import dateformat, timezone

from accounts.inbox import sending
from accounts.models import DELETED_PREFIX, User
from core import mail
from core.charts import Chart, line_chart
from core.models import Job
from games.models import Seat
from hosting.backups import daily
from hosting.models import DailyBackup
from leagues.seasons.services import reminders

DAYS = 30
MOST_FAILURES = 10
LOW_ON_SPACE = 5 * daily.LEFT_FREE


class Failure(NamedTuple):
    task: str
    reason: str
    jobs: int
    latest: Any
    given_up: int


def failures(*, of_mail: bool) -> list[Failure]:
    """Never a job's arguments, which may hold a secret link."""
    mailing = [mail.deliver.name, sending.send_mail.name, reminders.remind.name]
    failed = Job.objects.exclude(reason="")
    failed = failed.filter(task__in=mailing) if of_mail else failed.exclude(task__in=mailing)
    grouped = failed.values_list("task", "reason").annotate(
        jobs=Count("pk"), latest=Max("created_at"), given_up=Count("failed_at")
    )
    return [Failure(*row) for row in grouped.order_by("-latest")[:MOST_FAILURES]]


def backups() -> dict[str, Any]:
    last = DailyBackup.objects.first()
    return {
        "last": last,
        "last_saved": DailyBackup.objects.filter(outcome=DailyBackup.Outcome.SAVED).first(),
        "folder": daily.folder(),
        "files": len(daily.files()),
    }


def disk() -> dict[str, Any]:
    total, _, free = shutil.disk_usage(settings.DATA_DIR)
    return {"total": total, "free": free, "low": free < LOW_ON_SPACE}


def activity() -> dict[str, Any]:
    days = [timezone.localdate() - timedelta(days=ago) for ago in range(DAYS)][::-1]
    since = timezone.now() - timedelta(days=DAYS)
    people = User.objects.exclude(username__startswith=DELETED_PREFIX)
    seats = Seat.objects.filter(finished_at__gt=since, user__isnull=False)
    players, games = (_by_day(seats, "finished_at", each, days) for each in ("user", "game"))
    joined = _by_day(people.filter(date_joined__gt=since), "date_joined", "pk", days)
    kinds = Counter(dict(people.values_list("guest").annotate(Count("pk"))))
    return {
        "accounts": kinds[False],
        "guests": kinds[True],
        "games": sum(games),
        "days": DAYS,
        "rows": list(zip(days, players, joined, games, strict=True))[::-1],
        "players_chart": _chart("People each day.", days, ("Played", players), ("New", joined)),
        "games_chart": _chart("Games finished each day.", days, ("Games", games)),
    }


def _by_day(rows: QuerySet[Any], moment: str, counted: str, days: list[date]) -> list[int]:
    dated = rows.order_by().annotate(day=TruncDate(moment)).values_list("day")
    found = dict(dated.annotate(Count(counted, distinct=True)))
    return [found.get(day, 0) for day in days]


def _chart(story: str, days: list[date], *series: tuple[str, list[int]]) -> Chart | None:
    labels = [dateformat.format(day, "j M") for day in days]
    return line_chart(f"{story} The table below has the figures.", labels, series)

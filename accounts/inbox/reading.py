"""What is in a person's inbox just now."""

from collections.abc import Collection, Iterable
from datetime import timedelta
from typing import NamedTuple

from django.db.models import Count, Max, QuerySet
from django.utils import timezone

from accounts.inbox import kinds, telling
from accounts.models import Notice

MOST_SHOWN = 100
MOST_COUNTED = 9  # and then "9+"
ARRIVING = timedelta(minutes=10)  # for so long an unread notice shows on every page


class Entry(NamedTuple):
    notice: Notice
    told: kinds.Told

    @property
    def arriving(self) -> bool:
        return timezone.now() - self.notice.created_at < ARRIVING


class Unread(NamedTuple):
    number: int = 0
    newest: int = 0

    @property
    def stamp(self) -> str:
        return f"{self.number}.{self.newest}"

    @property
    def badge(self) -> str:
        return f"{MOST_COUNTED}+" if self.number > MOST_COUNTED else str(self.number or "")


def unread_by(user_ids: Collection[int]) -> dict[int, Unread]:
    """One query, which still counts a stale notice that nothing has looked at."""
    unread = kinds.welcome().filter(user__in=user_ids, read_at=None)
    counts = unread.values_list("user").annotate(Count("pk"), Max("pk"))
    found = {user_id: Unread(number, newest) for user_id, number, newest in counts}
    return dict.fromkeys(user_ids, Unread()) | found


def unread(user_id: int) -> Unread:
    return unread_by([user_id])[user_id]


def entries(user_id: int) -> list[Entry]:
    return _still_true(_newest_first(user_id)[:MOST_SHOWN])


def new_entries(user_id: int) -> list[Entry]:
    return _still_true(_newest_first(user_id).filter(read_at=None)[: MOST_COUNTED + 1])


def to_answer(user_id: int, most: int) -> list[Entry]:
    """Read or not. A few more are looked at than are wanted, in case some are stale."""
    asking = [code for code, kind in kinds.KINDS.items() if kind.asks]
    return _still_true(_newest_first(user_id).filter(kind__in=asking)[: 2 * most])[:most]


def _newest_first(user_id: int) -> QuerySet[Notice]:
    return kinds.welcome().filter(user=user_id).select_related("user", "sender").order_by("-pk")


def _still_true(notices: Iterable[Notice]) -> list[Entry]:
    """A stale one is kept, in case an undo makes it true again, but stops being counted."""
    described = [(notice, kinds.describe(notice)) for notice in notices]
    if stale := [notice.pk for notice, told in described if not told and not notice.read_at]:
        Notice.objects.filter(pk__in=stale).update(read_at=timezone.now())
    return [Entry(notice, told) for notice, told in described if told]


def mark_read(user_id: int, **which: int) -> None:
    notices = Notice.objects.filter(user=user_id, read_at=None, **which)
    if notices.exists() and notices.update(read_at=timezone.now()):  # looking takes no lock
        telling.changed([user_id])

"""Putting notices into inboxes, and taking them out."""

from collections.abc import Collection
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts import hooks
from accounts.inbox import sending
from accounts.inbox.kinds import Kind
from accounts.models import Block, Notice, User
from core import jobs

AT_ONCE = 25  # people in one transaction, since on SQLite every move waits for it
KEPT = timedelta(days=30)
CLEARED_AT_ONCE = 200


def tell(
    kind: Kind, user_ids: Collection[int], key: str, *, sender: int | None = None, **facts: Any
) -> None:
    """In the transaction that makes it true. Nobody is told twice of one kind and key."""
    people = sorted(set(user_ids))
    if len(people) > AT_ONCE:
        news = {"kind": kind.code, "key": key, "sender_id": sender, "facts": facts}
        jobs.enqueue(tell_many, people=people, crowd=len(people), news=news)
    elif people:
        _tell(people, len(people), kind=kind.code, key=key, sender_id=sender, facts=facts)


@jobs.task(atomic=True)
def tell_many(people: list[int], crowd: int, news: dict[str, Any]) -> None:
    _tell(people[:AT_ONCE], crowd, **news)
    if rest := people[AT_ONCE:]:
        jobs.enqueue(tell_many, people=rest, crowd=crowd, news=news)


def _tell(people: list[int], crowd: int, **news: Any) -> None:
    same = Notice.objects.filter(kind=news["kind"], key=news["key"], user__in=people)
    untold = User.objects.filter(pk__in=people, is_active=True).exclude(pk__in=same.values("user"))
    if sender := news["sender_id"]:
        untold = untold.exclude(pk__in=Block.objects.filter(blocked=sender).values("user"))
    if user_ids := list(untold.values_list("pk", flat=True)):
        now = timezone.now()
        notices = [Notice(user_id=user_id, created_at=now, **news) for user_id in user_ids]
        Notice.objects.bulk_create(notices, ignore_conflicts=True)
        # By the time, to leave out any that another worker has just made.
        sending.queue(list(same.filter(user__in=user_ids, created_at=now)), crowd)
        changed(user_ids, crowd)


def withdraw(kind: Kind, key: str, user_ids: Collection[int] | None = None) -> None:
    """From everyone's inbox, or only from these people's."""
    notices = Notice.objects.filter(kind=kind.code, key=key)
    remove(notices if user_ids is None else notices.filter(user__in=user_ids))


def remove(notices: QuerySet[Notice]) -> None:
    if user_ids := set(notices.values_list("user", flat=True)):
        notices.delete()
        changed(user_ids, len(user_ids))


def changed(user_ids: Collection[int], crowd: int = 1) -> None:
    transaction.on_commit(
        lambda: hooks.inbox_changed.send(Notice, user_ids=user_ids, crowd=crowd), robust=True
    )


@jobs.task(atomic=True)
def clear_old() -> None:
    old = Notice.objects.filter(created_at__lt=timezone.now() - KEPT)
    if Notice.objects.filter(pk__in=old.values("pk")[:CLEARED_AT_ONCE]).delete()[0]:
        jobs.enqueue(clear_old, key="more")

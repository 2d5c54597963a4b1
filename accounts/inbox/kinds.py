"""The kinds of notice. A row holds only ids, and its kind finds the words each time it is read."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from typing import NamedTuple

from django.db.models import Exists, OuterRef, QuerySet

from accounts.models import Block, Notice


class Action(NamedTuple):
    """A button that posts to `address`, with the page that it was pressed on as `next`."""

    label: str
    address: str
    main: bool = False


class Told(NamedTuple):
    sentence: str
    link: str
    detail: str = ""
    actions: tuple[Action, ...] = ()
    said_at: str = ""  # a page that says as much itself, so the notice does not pop up there


Describe = Callable[[Notice], Told | None]  # None once it is stale


@dataclass(frozen=True)
class Kind:
    code: str
    label: str
    describe: Describe
    mail: bool  # whether it is e-mailed to someone who has not chosen
    lasts: timedelta  # how long a push may wait for a device that is off
    asks: bool  # for an answer, so it waits on the home page too
    for_staff: bool = False


KINDS: dict[str, Kind] = {}


def kind(
    code: str,
    label: str,
    describe: Describe,
    *,
    mail: bool = True,
    lasts: timedelta = timedelta(minutes=15),
    asks: bool = False,
    for_staff: bool = False,
) -> Kind:
    """At the top of a module that `AppConfig.ready` imports."""
    KINDS[code] = Kind(code, label, describe, mail, lasts, asks, for_staff)
    return KINDS[code]


def describe(notice: Notice) -> Told | None:
    return KINDS[notice.kind].describe(notice) if notice.kind in KINDS else None


def welcome() -> QuerySet[Notice]:
    """All but those from someone who has since been blocked or suspended."""
    blocked = Block.objects.filter(user=OuterRef("user"), blocked=OuterRef("sender"))
    return Notice.objects.exclude(Exists(blocked)).exclude(sender__is_active=False)

"""The socket of a night's page: its tables' cards, and a stamp that says when to fetch the rest.

Cards change all evening and are the same for everyone, so they are drawn once. Whatever depends
on who is looking comes from the page's own view.
"""

import json
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.utils.crypto import salted_hmac

from games.live.socket import SHUT_OUT
from games.live.threads import aside
from leagues.clubs.access import may_see, member_of
from leagues.models import Chair, Night, Result
from leagues.nights.big_screen import ScreenConsumer, Shared
from leagues.nights.cards import for_cards

PATH = r"^ws/nights/(?P<pk>[0-9]{1,9})/page/$"
SPREAD_MS = 100  # for each table, so that a full room does not fetch the page all at once


class Look(NamedTuple):
    stamp: str
    cards: dict[int, str]  # by table id


def stamp_of(night: Night, organiser: bool) -> str:
    """Different whenever the page would be, apart from its cards."""
    facts: list[object] = [
        (str(night), night.starts_at, night.closes_at, night.place),
        (night.closed, night.cancelled, night.season.closed_at),
        _rows(Chair.objects.filter(table__night=night, table__published=True), "table", "member"),
        _rows(night.attendance.exclude(coming=""), "member", "coming"),
    ]
    if organiser:
        facts += [
            (night.version, night.games, Result.objects.filter(table__night=night).count()),
            _rows(night.attendance.all(), "member", "checked_in"),
            _rows(night.season.club.members.all(), "pk", "name", "guest", "active", "user"),
            _rows(night.tables.all(), "pk", "result", "game__status"),
            _rows(night.tables.exclude(counter=[]), "pk"),
        ]
    return salted_hmac(__name__, repr(facts), algorithm="sha256").hexdigest()[:16]


def _rows(rows: QuerySet[Any], *fields: str) -> list[tuple[Any, ...]]:
    return list(rows.order_by("pk").values_list(*fields))


def _draw(night: Night) -> Look:
    stamp = stamp_of(night, organiser=False)
    tables = for_cards(night.tables.filter(published=True))
    card = "leagues/nights/card.html"
    return Look(stamp, {table.pk: render_to_string(card, {"table": table}) for table in tables})


_looks = Shared(_draw)


class NightPageConsumer(ScreenConsumer):
    """It speaks after every look, so a page that hears nothing knows that it was cut off."""

    organiser = False

    def __init__(self) -> None:
        super().__init__()
        self.cards: dict[int, str] = {}

    def may_look(self, night: Night) -> bool:
        """The television's code does not open it."""
        member = member_of(night.season.club, self.user_id)
        self.organiser = bool(member and member.organises)
        return may_see(night.season.club, member)

    async def refresh(self) -> None:
        look = await aside(self._look_at_page)
        if look is None:
            await self.close(SHUT_OUT)
            return
        changed = [html for pk, html in look.cards.items() if self.cards.get(pk) != html]
        self.cards = look.cards
        spread = 0 if self.organiser else SPREAD_MS * len(look.cards)
        await self.send(json.dumps({"stamp": look.stamp, "cards": changed, "spread": spread}))

    def _look_at_page(self) -> Look | None:
        if not (night := self._night()):
            return None
        look = _looks.of(night, newer_than=self.nudged_at)
        return look._replace(stamp=stamp_of(night, organiser=True)) if self.organiser else look

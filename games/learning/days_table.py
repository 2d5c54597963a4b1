"""How everyone did at one daily deal, as one viewer may see it."""

from datetime import date
from typing import NamedTuple

from django.db.models import Count, F

from accounts import blocks
from games import hooks
from games.models import DailyEntry

MOST_SHOWN, MOST_FRIENDS_SHOWN = 20, 50


class Line(NamedTuple):
    place: int
    entry: DailyEntry


class Standing(NamedTuple):
    players: int
    own_place: int | None
    best: list[Line]  # with the viewer's own, however far down
    friends: list[Line]  # likewise; empty if no friend has played


def finishers(day: date) -> int:
    return DailyEntry.objects.filter(deal=day, lives_lost__isnull=False).count()


def standing(day: date, viewer_id: int | None) -> Standing:
    """Those who lost as many lives share a place. A private player is counted and not named."""
    scored = DailyEntry.objects.filter(deal=day, lives_lost__isnull=False)
    counts = dict(scored.values_list("lives_lost").annotate(Count("pk")))
    ranked = scored.select_related("seat", "user").order_by(
        "lives_lost", F("seat__accuracy").desc(nulls_last=True), "pk"
    )
    named = ranked.filter(user__is_active=True, user__profile__private=False)
    own: list[DailyEntry] = []
    friends: list[DailyEntry] = []
    if viewer_id:
        own = list(ranked.filter(user=viewer_id))
        named = named.exclude(user__in=blocks.blocked_by(viewer_id))
        for _, theirs in hooks.friends_wanted.send(DailyEntry, user_id=viewer_id):
            friends += named.filter(user__in=theirs)[:MOST_FRIENDS_SHOWN]

    def lines(entries: list[DailyEntry]) -> list[Line]:
        return [
            Line(1 + sum(n for lost, n in counts.items() if lost < entry.lives_lost), entry)
            for entry in sorted({*entries, *own}, key=_order)
        ]

    return Standing(
        sum(counts.values()),
        lines(own)[0].place if own else None,
        lines(list(named[:MOST_SHOWN])),
        lines(friends) if friends else [],
    )


def _order(entry: DailyEntry) -> tuple[int, float, int]:
    return entry.lives_lost or 0, -(entry.seat.accuracy or 0), entry.pk

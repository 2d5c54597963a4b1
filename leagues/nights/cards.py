"""A table in a few lines, as its own page, the night's page and the big screen all show it."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Prefetch, QuerySet

from games.display.words.lists import ordinal
from games.models import Game
from leagues.models import Result, Table
from leagues.nights.services import in_person
from leagues.scoring.counter import Count
from leagues.scoring.points import points_for, show


class Line(NamedTuple):
    name: str
    note: str = ""
    place: str = ""


class Card(NamedTuple):
    state: str
    lines: list[Line]
    needs_someone: bool = False


class CounterRow(NamedTuple):
    player: int
    name: str
    lives: int | None
    words: str
    lost: int
    place: str
    won: bool = False

    @property
    def pips(self) -> str:
        return "●" * (self.lives or 0)


def for_cards(tables: QuerySet[Table]) -> list[Table]:
    """With all that their cards show, in a few queries however many there are."""
    entries = Result.objects.filter(confirmed_at=None).prefetch_related("placings")
    ready = tables.select_related("game", "result")
    return list(ready.prefetch_related("chairs", "result__placings", Prefetch("results", entries)))


def card_of(table: Table) -> Card:
    if table.result and not table.result.void:
        return Card("Finished", _result_lines(table))
    names = table.night.season.club.labels_by_id
    lines = [Line(names[chair.member_id]) for chair in table.chairs.all()]
    if table.result or not table.published:
        return Card("Void" if table.result else "Draft", lines)
    if table.online:
        waiting = table.game is None or table.game.status == Game.Status.WAITING
        return Card("Online" if waiting or table.night.cancelled else "Playing online", lines)
    if table.counter:
        rows = counter_rows(in_person.count_at(table), [line.name for line in lines])
        lines = [Line(row.name, row.words) for row in rows]
    if entries := in_person.entries_at(table):
        return Card(
            "Entries differ" if in_person.in_conflict(entries) else "To confirm", lines, True
        )
    if table.night.closed:
        return Card("Needs a result", lines, True)
    return Card(f"Round {len(table.counter) + 1}" if table.counter else "In the room", lines)


def _result_lines(table: Table) -> list[Line]:
    assert table.result is not None
    names = table.night.season.club.labels_by_id
    placings = list(table.result.placings.all())
    places = [placing.place for placing in placings if placing.place]
    if not places:
        return [Line(names[one.member_id], f"{float(one.points or 0):g} pts") for one in placings]
    worth = points_for(places, table.night.season.ladders)
    return [
        Line(
            names[one.member_id], "" if table.night.final else f"{show(points)} pts", ordinal(place)
        )
        for one, place, points in zip(placings, places, worth, strict=True)
    ]


def counter_rows(so_far: Count, names: Sequence[str]) -> list[CounterRow]:
    seats = zip(so_far.players, names, so_far.lives, so_far.lost, so_far.places, strict=True)
    return [
        CounterRow(
            player,
            name,
            lives,
            _in_words(lives),
            lost,
            ordinal(place) if place else "",
            won=place == 1,
        )
        for player, name, lives, lost, place in seats
    ]


def _in_words(lives: int | None) -> str:
    return {None: "Out", 0: "Free ride", 1: "1 life"}.get(lives, f"{lives} lives")

"""A table in a few lines, as its own page, the night's page and the big screen all show it."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Prefetch, QuerySet

from accounts.faces import NOBODY, Face, face_for
from games.display.words.lists import ordinal
from games.models import Game
from leagues.models import Club, Member, Result, Table
from leagues.nights.services import in_person
from leagues.scoring.counter import Count
from leagues.scoring.points import show
from leagues.standings.services.figures import points_at


class Line(NamedTuple):
    name: str
    note: str = ""
    place: str = ""
    avatar: Face = NOBODY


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
    avatar: Face = NOBODY

    @property
    def pips(self) -> str:
        return "●" * (self.lives or 0)


def for_cards(tables: QuerySet[Table]) -> list[Table]:
    """With all that their cards show, in a few queries however many there are."""
    entries = Result.objects.filter(confirmed_at=None).prefetch_related("placings")
    ready = tables.select_related("game", "result")
    entered = Prefetch("results", entries)
    return list(ready.prefetch_related("chairs", "game__seats", "result__placings", entered))


def card_of(table: Table) -> Card:
    if table.result and not table.result.void:
        return Card("Finished", _result_lines(table))
    lines = [_line(table, chair.member_id) for chair in table.chairs.all()]
    if table.result or not table.published:
        return Card("Void" if table.result else "Draft", lines)
    if table.online:
        waiting = table.game is None or table.game.status == Game.Status.WAITING
        return Card("Online", lines) if waiting or table.night.cancelled else _playing_online(table)
    so_far = in_person.count_at(table) if table.counter else None
    if so_far:
        rows = counter_rows(so_far, [line.name for line in lines])
        lines = [line._replace(note=row.words) for line, row in zip(lines, rows, strict=True)]
    if entries := in_person.entries_at(table):
        return Card(
            "Entries differ" if in_person.in_conflict(entries) else "To confirm", lines, True
        )
    if table.night.closed:
        return Card("Needs a result", lines, True)
    rounds = len(table.counter)
    if so_far and so_far.over:
        return Card("Over after 1 round" if rounds == 1 else f"Over after {rounds} rounds", lines)
    return Card(f"Round {rounds + 1}" if rounds else "In the room", lines)


def _line(table: Table, member_id: int, note: str = "", place: str = "") -> Line:
    club = table.night.season.club
    return Line(club.labels_by_id[member_id], note, place, club.avatars[member_id])


def _playing_online(table: Table) -> Card:
    missed = missed_at(table)
    lines = [
        _line(table, chair.member_id, "Missed the deal" if chair.member_id in missed else "")
        for chair in table.chairs.all()
    ]
    return Card("Playing online", lines)


def missed_at(table: Table) -> set[int]:
    """The members without whom its online game was dealt."""
    if not table.game or not table.game.started_at:
        return set()
    playing = {seat.user_id for seat in table.game.seats.all()}
    drawn = {chair.member_id for chair in table.chairs.all()}
    if len(playing) == len(drawn):
        return set()
    accounts = Member.objects.filter(pk__in=drawn).exclude(user=None).values_list("pk", "user")
    return {member for member, user in accounts if user not in playing}


def _result_lines(table: Table) -> list[Line]:
    assert table.result is not None
    placings = list(table.result.placings.all())
    places = [placing.place for placing in placings if placing.place]
    if not places:
        return [_line(table, one.member_id, f"{float(one.points or 0):g} pts") for one in placings]
    worth = points_at(placings, table.night.season)
    return [
        _line(
            table, one.member_id, "" if table.night.final else f"{show(points)} pts", ordinal(place)
        )
        for one, place, points in zip(placings, places, worth, strict=True)
    ]


def counter_rows(so_far: Count, names: Sequence[str], club: Club | None = None) -> list[CounterRow]:
    """With no club, the players are only typed names, and are dealt faces in turn."""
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
            avatar=club.avatars[player] if club else face_for("", player + 1),
        )
        for player, name, lives, lost, place in seats
    ]


def _in_words(lives: int | None) -> str:
    return {None: "Out", 0: "Free ride", 1: "1 life"}.get(lives, f"{lives} lives")

"""The lobby's lists: your games, open tables and games to watch.

A game's revision counts its changes, so a quick look at revisions tells what is worth reading.
"""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property, lru_cache
from typing import NamedTuple

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.safestring import SafeString

from accounts import blocks
from accounts.faces import Face
from games.display.words.house_rules import rules_name
from games.display.words.lists import listed
from games.models import Game, Seat
from games.models.game import PRESENCE_LASTS
from games.services.table import GameTable
from games.stats.rating import Skill
from lobby.panels import OPEN_TABLES, WATCH, YOUR_GAMES, Panel, Row, html

MOST_OPEN_TABLES = 30
MOST_TO_WATCH = 5
SPARE = 5  # rows, to take the place of those that a person is not offered
MOST_NAMES = 3
NOBODY = 0  # no account has this id

Revisions = frozenset[tuple[str, int]]  # of games, by id
Ratings = frozenset[tuple[int, float | None, float | None]]  # mu and sigma, by seat


class Offer(NamedTuple):
    row: Row
    not_for: frozenset[int | None]  # people
    for_guests: bool = True


@dataclass(frozen=True)
class Public:
    """The lists that everyone shares."""

    open_tables: tuple[Offer, ...]
    to_watch: tuple[Offer, ...]

    def panels_for(self, user_id: int, guest: bool = False) -> tuple[Panel, Panel]:
        if guest:
            return self._of_guests.panels_for(user_id)
        return self._pick(user_id) if user_id in self._involved else self._usual

    @cached_property
    def _of_guests(self) -> "Public":
        return Public(tuple(each for each in self.open_tables if each.for_guests), self.to_watch)

    @cached_property
    def _involved(self) -> set[int | None]:
        return {user_id for offer in self.open_tables + self.to_watch for user_id in offer.not_for}

    @cached_property
    def _usual(self) -> tuple[Panel, Panel]:
        return self._pick(NOBODY)

    def _pick(self, user_id: int) -> tuple[Panel, Panel]:
        return (
            Panel(OPEN_TABLES, _offered(self.open_tables, user_id)[:MOST_OPEN_TABLES]),
            Panel(WATCH, _offered(self.to_watch, user_id)[:MOST_TO_WATCH]),
        )


class Lobby(NamedTuple):
    game_ids: list[str]  # the viewer's own
    regions: tuple[SafeString, ...]  # each swaps itself in by its id


def look(user_id: int, guest: bool = False) -> Lobby:
    yours = own_panels([user_id])[user_id]
    panels = (yours, *public().panels_for(user_id, guest))
    return Lobby([row.game_id for row in yours.rows], tuple(map(html, panels)))


def your_games(user_id: int) -> list[Row]:
    return list(own_panels([user_id])[user_id].rows)


def open_tables(user_id: int) -> list[Row]:
    return list(public().panels_for(user_id)[0].rows)


def to_watch(user_id: int) -> list[Row]:
    return list(public().panels_for(user_id)[1].rows)


def own_revisions(user_ids: Collection[int]) -> dict[int, Revisions]:
    """Of each person's unfinished games. Those who have none are left out."""
    found = defaultdict(list)
    for user_id, game_id, revision in _held(user_ids).values_list("user", "game", "game__revision"):
        found[user_id].append((game_id, revision))
    return {user_id: frozenset(games) for user_id, games in found.items()}


def own_panels(user_ids: Collection[int]) -> dict[int, Panel]:
    """Unfinished games: those that wait for each person, and then the rest, newest first."""
    held: dict[int, list[tuple[GameTable, Seat]]] = {user_id: [] for user_id in user_ids}
    games = Game.objects.filter(pk__in=_held(user_ids).values("game"))
    for table in _tables(games.order_by("-created_at")):
        for seat in table.seats:
            if seat.user_id in held and not seat.unannounced:
                held[seat.user_id].append((table, seat))
    return {user_id: Panel(YOUR_GAMES, _own_rows(own)) for user_id, own in held.items()}


def _own_rows(held: list[tuple[GameTable, Seat]]) -> tuple[Row, ...]:
    """An event's games stay together in the order of play, and only the first calls for you."""
    events = defaultdict(list)
    for table, seat in held:
        events[table.game.event_id or table.game.id].append((table, seat))
    groups = []
    for games in events.values():
        games.sort(key=lambda each: _order_of_play(each[0].game))
        first, *later = (_your_row(table, seat) for table, seat in games)
        groups.append([first, *(row._replace(needs_you=False) for row in later)])
    groups.sort(key=lambda rows: not rows[0].needs_you)
    return tuple(row for rows in groups for row in rows)


def _order_of_play(game: Game) -> tuple[bool, bool, datetime]:
    """A later game has a later deadline for no-shows, or none yet."""
    return not game.started_at, not game.no_show_at, game.no_show_at or game.created_at


def _held(user_ids: Collection[int]) -> QuerySet[Seat]:
    # Put this way, the search starts from each person's unfinished seats, which an index holds.
    # Asked for games in play, SQLite would try every one of the people at every such game.
    seats = Seat.objects.filter(user__in=user_ids, finished_at=None, unannounced=False).order_by()
    return seats.exclude(game__status__in=(Game.Status.FINISHED, Game.Status.CLOSED))


def public() -> Public:
    """Always as it is now, but a list is read in full only when one of its games has changed."""
    games = Game.objects.filter(public=True).annotate(attended=_attended())
    just_opened = Q(created_at__gt=timezone.now() - PRESENCE_LASTS)  # its host is on the way
    waiting = (
        games.filter(Q(attended=True) | just_opened, status=Game.Status.WAITING)
        .alias(taken=Count("seats"))
        .filter(taken__lt=F("size"))
        .order_by("-attended", "-created_at")
        .values_list("pk", "revision", "attended")
    )
    playing = (
        games.filter(status=Game.Status.PLAYING, spectators=True, paused=False)
        .order_by("-attended", "-started_at")
        .values_list("pk", "revision", "attended")
    )
    listed_open = tuple(waiting[: MOST_OPEN_TABLES + SPARE])
    return Public(
        _open_tables(listed_open, _ratings([game_id for game_id, *_ in listed_open])),
        _to_watch(tuple(playing[: MOST_TO_WATCH + SPARE])),
    )


def _ratings(game_ids: list[str]) -> Ratings:
    """Read at every look, since no revision counts a profile being made private."""
    seats = Seat.objects.filter(
        game__in=game_ids, reserved=False, user__guest=False, user__profile__private=False
    )
    return frozenset(seats.order_by().values_list("pk", "user__rating__mu", "user__rating__sigma"))


def _rating_words(mu: float | None, sigma: float | None) -> str:
    if mu is None or sigma is None:
        return "unrated"
    skill = Skill(mu, sigma)
    return f"{skill.points}?" if skill.provisional else str(skill.points)


@lru_cache(maxsize=1)
def _open_tables(games: tuple[tuple[str, int, bool], ...], ratings: Ratings) -> tuple[Offer, ...]:
    shown = {seat_id: _rating_words(mu, sigma) for seat_id, mu, sigma in ratings}
    tables = _in_order([game_id for game_id, *_ in games])
    blocked = blocks.blocked_by_each([table.game.host_id for table in tables])
    return tuple(
        Offer(
            Row(
                table.game.id,
                _title(table, NOBODY),
                _about(table),
                "" if table.attended else "Nobody is there just now",
                faces=_faces(table, NOBODY),
                ratings=tuple(
                    (seat.label, shown[seat.pk]) for seat in table.seats if seat.pk in shown
                ),
            ),
            _seated(table).union(table.game.barred, blocked[table.game.host_id]),
            for_guests=not table.game.rated,
        )
        for table in tables
        if table.waiting
    )


@lru_cache(maxsize=1)
def _to_watch(games: tuple[tuple[str, int, bool], ...]) -> tuple[Offer, ...]:
    return tuple(
        Offer(
            Row(table.game.id, _players(table, NOBODY), _about(table), faces=_faces(table, NOBODY)),
            _seated(table),
        )
        for table in _in_order([game_id for game_id, *_ in games])
    )


def _seated(table: GameTable) -> frozenset[int | None]:
    return frozenset(seat.user_id for seat in table.seats)


def _offered(offers: tuple[Offer, ...], user_id: int) -> tuple[Row, ...]:
    return tuple(offer.row for offer in offers if user_id not in offer.not_for)


def _in_order(game_ids: list[str]) -> list[GameTable]:
    tables = _tables(Game.objects.filter(pk__in=game_ids))
    return sorted(tables, key=lambda table: game_ids.index(table.game.id))


def _attended() -> Exists:
    lately = timezone.now() - PRESENCE_LASTS
    return Exists(Seat.objects.filter(game=OuterRef("pk"), seen_at__gt=lately))


def _tables(games: QuerySet[Game]) -> list[GameTable]:
    return [GameTable(game, list(game.seats.all())) for game in games.prefetch_related("seats")]


def _your_row(table: GameTable, seat: Seat) -> Row:
    title, faces = _title(table, seat.user_id), _faces(table, seat.user_id)
    return Row(table.game.id, title, _about(table), *_status(table, seat), faces)


def _title(table: GameTable, user_id: int | None) -> str:
    if table.game.event_id:
        return table.game.event_title().words
    if table.game.lesson:
        return table.game.lesson_title
    if table.waiting:
        if table.game.host_id == user_id:
            return "Your table"
        host = table.seat_of(table.game.host_id)
        return f"{host.label}’s table" if host else "A table"
    return f"With {_players(table, user_id)}"


def _others(table: GameTable, user_id: int | None) -> list[Seat]:
    """People first, since they are what tells one game from another."""
    others = [seat for seat in table.seats if seat.user_id != user_id]
    return sorted(others, key=lambda seat: bool(seat.bot))


def _faces(table: GameTable, user_id: int | None) -> tuple[Face, ...]:
    return tuple(seat.avatar for seat in (_others(table, user_id) or table.seats)[:MOST_NAMES])


def _players(table: GameTable, user_id: int | None) -> str:
    names = [seat.label for seat in _others(table, user_id)]
    if len(names) > MOST_NAMES:
        names[MOST_NAMES - 1 :] = [f"{len(names) - MOST_NAMES + 1} others"]
    return listed(names)


def _about(table: GameTable) -> str:
    taken = sum(not seat.reserved for seat in table.seats)
    seats = f"{taken} of {table.game.size} seats taken"
    progress = seats if table.waiting else f"Round {table.round_number}"
    seconds = table.game.turn_seconds
    clock = f"{seconds} s a turn".replace(" ", "\N{NO-BREAK SPACE}") if seconds else "No clock"
    rules = "Rated" if table.game.rated else rules_name(table.game.rules)
    return f"{progress} · {rules} · {clock}"


def _status(table: GameTable, seat: Seat) -> tuple[str, bool]:
    """What the game is waiting for, and whether that is this seat."""
    if table.waiting and table.game.tournament_link:
        return "Your table is ready", True
    if table.waiting and table.game.event_id:
        return ("League: seat kept", True) if seat.reserved else ("League: waiting", False)
    if table.waiting:
        if seat.reserved:
            return "Invited" if seat.invited else "Rematch: seat kept", True
        if any(other.reserved for other in table.seats):
            return "Rematch: waiting" if table.rematch_awaited else "Waiting room", False
        can_start = table.game.host_id == seat.user_id and len(table.seats) == table.game.size
        return ("Ready to start", True) if can_start else ("Waiting room", False)
    if table.game.paused:
        return "Paused", False
    if table.state.lives[seat.number] is None:
        return "You’re out", False
    to_play = table.state.to_play
    if to_play is None:
        return "Showdown", seat in table.not_ready
    if to_play == seat.number:
        return "Your turn", True
    return f"{table.names[to_play]} to play", False

"""The same seats again. The first to ask opens the table; it deals when all have asked."""

from enum import StrEnum
from typing import Any

from django.db import transaction
from django.db.models import F

from accounts import blocks
from accounts.models import Block, User
from core.refusal import Refusal
from games import hooks
from games.engine.rules import MIN_SEATS
from games.models import Game, Seat
from games.services import pace, seating
from games.services.change import changing
from games.services.table import GameTable

CARRIED_OVER = ("public", "spectators", "house_rules", "turn_seconds", "rated")


class Outlook(StrEnum):
    """Where one player of a finished game stands with its rematch."""

    UNASKED = "unasked"
    OPEN = "open"
    PLAYED = "played"
    SHUT = "shut"  # it began without them, is full, or its host removed them


def outlooks(table: GameTable) -> dict[int, Outlook]:
    """By seat number."""
    following = GameTable.load(table.game.rematch_id) if table.game.rematch_id else None
    apart = _apart_from_host(table, following.game) if following else set()
    return {
        seat.number: _outlook(None if seat.user_id in apart else following, seat.user_id)
        for seat in table.people
    }


def _apart_from_host(table: GameTable, following: Game) -> set[int]:
    """Across a block nobody hears of the other's rematch, and Play again opens their own."""
    host_id = following.host_id
    people = {host_id, *(seat.user_id for seat in table.people)}
    pairs = blocks.kept_apart([user_id for user_id in people if user_id])
    return {each for pair in pairs if host_id in pair for each in pair if each != host_id}


def _outlook(following: GameTable | None, user_id: int | None) -> Outlook:
    if following is None or following.game.status == Game.Status.CLOSED:
        return Outlook.UNASKED
    if following.finished:
        return Outlook.PLAYED
    if following.seat_of(user_id):
        return Outlook.OPEN
    room = following.waiting and len(following.seats) < following.game.size
    return Outlook.OPEN if room and user_id not in following.game.barred else Outlook.SHUT


def tell_the_game_before(table: GameTable, reseated: bool, **_: Any) -> None:
    """Its players may still be looking at it, and at a button that leads here."""
    if reseated and (before := Game.objects.filter(rematch=table.game).values_list("pk").first()):
        seating.show_afresh(*before)


def note_played(table: GameTable, **_: Any) -> None:
    """Few still look at the game before, so it is left for their sockets' next check to draw."""
    before = Game.objects.filter(rematch=table.game.pk)
    # Afterwards, since Play again locks the earlier game first.
    transaction.on_commit(lambda: before.update(revision=F("revision") + 1), robust=True)


def standing_table(table: GameTable, user: User) -> Game | None:
    """Where Play again leads instead, if the game was a group's. Call it outside any lock."""
    if not (table.finished and table.seat_of(user.pk)):
        return None
    answers: list[tuple[Any, Any]] = hooks.next_table_wanted.send(Game, game=table.game, user=user)
    return next((game for _, game in answers if game), None)


def keep_the_seats(game_id: str, host: User) -> Game:
    """A new rematch, in which the host has yet to sit down."""
    with changing(game_id) as table:
        table.game.rematch = following = _lay_again(table, host)
    return following


def rematch(game_id: str, user: User) -> Game:
    with changing(game_id) as table:
        table.own_seat(user.pk)
        if not table.finished:
            raise Refusal("A rematch can start once this game has finished.", "not_finished")
        following = table.game.rematch
        if following is None or following.status == Game.Status.CLOSED:
            following = table.game.rematch = _lay_again(table, user)
        elif user.pk in _apart_from_host(table, following):
            following = _laid_already(table, user) or _lay_again(table, user)
        elif table.game.host_id == user.pk:
            _take_back_the_table(following, user)
        seating.join(following.id, user)
    return following


def play_again(game_id: str, user: User) -> Game:
    """From any finished game, whatever became of its rematch."""
    with changing(game_id) as table:
        seat = table.own_seat(user.pk)
        outlook = outlooks(table)[seat.number]
        if outlook == Outlook.PLAYED:  # stored, so that the others' buttons lead to the same table
            again = table.game.rematch = _lay_again(table, user)
        elif outlook == Outlook.SHUT:
            again = _laid_already(table, user) or _lay_again(table, user)
        else:
            return rematch(game_id, user)
        seating.join(again.id, user)
    return again


def _take_back_the_table(following: Game, host: User) -> None:
    """Whoever asked first hosts only until the old host comes, who might never."""
    with changing(following.id) as table:
        blocked = blocks.blocked_by(host.pk) & {seat.user_id for seat in table.people}
        if table.waiting and table.seat_of(host.pk) and not blocked:
            table.game.host_id = host.pk
            table.restart_wait()  # or they would count as long gone until their page connects


def _already_followed(table: GameTable) -> bool:
    return table.game.rematch is not None and table.game.rematch.status != Game.Status.CLOSED


def _options(table: GameTable) -> dict[str, Any]:
    return {name: getattr(table.game, name) for name in CARRIED_OVER}


def _players(table: GameTable, host: User) -> list[Seat]:
    """Less anyone whose account is suspended or gone, or whom the host has blocked."""
    welcome = table.game.seats.exclude(user__in=blocks.blocked_by(host.pk))
    active = set(welcome.filter(user__is_active=True).values_list("pk", flat=True))
    return [seat for seat in table.seats if seat.bot or seat.pk in active]


def _laid_already(table: GameTable, host: User) -> Game | None:
    """A waiting room of theirs with these very seats and rules."""
    wanted = [(seat.user_id, seat.bot) for seat in _players(table, host)]
    rooms = Game.objects.filter(host=host, status=Game.Status.WAITING, **_options(table))
    for room in rooms.prefetch_related("seats"):
        if [(seat.user_id, seat.bot) for seat in room.seats.all()] == wanted:
            return room
    return None


def _lay_again(table: GameTable, host: User) -> Game:
    seating.check_room_for_another_table(host)
    players = _players(table, host)
    blocking = set(Block.objects.filter(blocked=host).values_list("user", flat=True))
    game = Game.objects.create(
        host=host, counts=table.game.rated, size=max(len(players), MIN_SEATS), **_options(table)
    )
    tally_goes_on = pace.one_sitting(table.game, game) and not _already_followed(table)
    Seat.objects.bulk_create(
        Seat(
            game=game,
            number=number,
            user_id=seat.user_id,
            bot=seat.bot,
            name=seat.name,
            guest=seat.guest,
            face=seat.face,
            extra_lives=seat.extra_lives,
            earlier_wins=seat.wins if tally_goes_on else 0,
            reserved=not seat.bot,
            unannounced=seat.user_id in blocking,
        )
        for number, seat in enumerate(players)
    )
    others = [seat.user_id for seat in players if seat.user_id not in (None, host.pk)]
    hooks.rematch_opened.send(Game, game=game, user_ids=others)
    return game

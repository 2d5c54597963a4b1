"""Getting to a table: opening one, sitting down, leaving, and starting the game."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts import blocks
from accounts.models import User
from core.refusal import Refusal
from games.bots import BOTS
from games.engine import new_game
from games.engine.rules import MIN_SEATS
from games.models import Game, Seat
from games.models.game import MAX_EXTRA_LIVES, likeness
from games.services import chat, moves, pace
from games.services.change import changing
from games.services.table import GameTable

MAX_TABLES_EACH = 50
CLOSED = "This table is closed."
BOT_NAMES = ("Ada", "Bo", "Cy", "Dot", "Eli", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kip", "Lou")


@transaction.atomic
def open_table(host: User, **options: Any) -> Game:
    """A waiting room with its host seated. The options are Game's fields."""
    game = Game(host=host, **options)
    if game.rated and (game.house_rules or not game.turn_seconds):
        raise Refusal("A rated game needs the standard rules and a turn clock.", "cannot_be_rated")
    game.counts = game.counts or game.rated
    game.save(force_insert=True)
    join(game.id, host)
    return game


@transaction.atomic
def play_bots(host: User, bots: Sequence[str] = ("steady",) * 3, **options: Any) -> Game:
    game = open_table(host, size=len(bots) + 1, **options)
    for bot in bots:
        add_bot(game.id, host.pk, bot)
    start(game.id, host.pk)
    return game


@transaction.atomic
def deal_in(players: Sequence[User], **options: Any) -> Game:
    """A game with no waiting room, for people who have each just agreed to it."""
    game = Game(host=players[0], size=len(players), **options)
    game.counts = game.rated
    game.save(force_insert=True)
    with changing(game.id) as table:
        for user in players:
            seat_person(table, user)
        _begin(table)
    return table.game


def join(game_id: str, user: User) -> None:
    with changing(game_id) as table:
        if (current := user.lock_if_active()) is None:  # deleted since this request began
            raise Refusal("This account is no longer active.", "account_inactive")
        if user.pk in shut_out(table):
            raise Refusal(CLOSED, "not_waiting")
        if seat := table.seat_of(user.pk):
            if seat.reserved and table.waiting:
                if seat.invited:
                    check_room_for_another_table(user)
                _take_reserved(table, seat)
            return
        if table.game.event_id:
            raise Refusal(
                "The seats at this table are kept for the players drawn to it.", "seats_kept"
            )
        if user.pk in table.game.barred:
            raise Refusal(why_barred(table), "removed")
        if current.guest:
            check_open_to_guests(table.game)
        check_room_for_another_table(user)
        seat_person(table, current)


def why_barred(table: GameTable) -> str:
    if table.in_group:  # whoever runs it can remove someone without being the host
        return "You have been removed from this table."
    return "The host has removed you from this table."


def shut_out(table: GameTable) -> set[int]:
    """Those whom a waiting room's host has blocked. To them it is like any closed table.

    Someone who was given a seat under an earlier host keeps it.
    """
    host_id = table.game.host_id
    if not table.waiting or host_id is None:
        return set()
    return blocks.blocked_by(host_id) - {seat.user_id for seat in table.people}


def show_afresh(game_id: str) -> None:
    """For pages and lists that follow the revision, when the change is outside the game."""
    with changing(game_id) as table:
        table.game.revision += 1


def check_open_to_guests(game: Game) -> None:
    if game.rated:
        raise Refusal("Rated games are for people with an account.", "guest_unrated")


def check_room_for_another_table(user: User) -> None:
    if _at_too_many_tables(user):
        raise Refusal(
            f"You are at {MAX_TABLES_EACH} tables already. Finish or leave one.", "too_many_tables"
        )


def _at_too_many_tables(user: User) -> bool:
    """Not counting kept seats, with which other people could use up the allowance."""
    taken = user.seats.filter(game__status__in=Game.UNFINISHED, reserved=False)
    return taken.count() >= MAX_TABLES_EACH


def seat_person(table: GameTable, user: User, **kept: bool) -> None:
    seen_at = timezone.now() if table.game.rated and not kept else None
    _sit(
        table,
        user=user,
        seen_at=seen_at,
        **likeness(user),
        **kept,
        **_carried_over(table, user),
    )
    table.game.arrived = [other for other in table.game.arrived if other != user.pk]


def _carried_over(table: GameTable, user: User) -> dict[str, int]:
    """Someone who left a rematch's waiting room comes back to their wins and their handicap."""
    before = Seat.objects.filter(game__rematch=table.game, user=user).first()
    if before is None:
        return {}
    wins = before.wins if pace.one_sitting(before.game, table.game) else 0
    return {"extra_lives": before.extra_lives, "earlier_wins": wins}


def seat_arrival(game_id: str, user_id: int, guest_id: int) -> None:
    """The host seats someone who has opened the link."""
    with changing(game_id) as table:
        table.check_host(user_id)
        if table.seat_of(guest_id):
            return
        if table.game.rated:
            raise Refusal("In a rated game everyone takes their own seat.", "own_choice")
        guest = User(pk=guest_id).lock_if_active() if guest_id in table.arrivals else None
        if guest is None:
            raise Refusal("They are not waiting for a seat at this table.", "not_arrived")
        if _at_too_many_tables(guest):
            raise Refusal(
                f"{guest.name} is at {MAX_TABLES_EACH} tables already, and must leave one first.",
                "too_many_tables",
            )
        seat_person(table, guest)


def readmit(game_id: str, user_id: int, guest_id: int) -> None:
    with changing(game_id) as table:
        table.check_host(user_id)
        table.game.barred = [other for other in table.game.barred if other != guest_id]


def may_take_over(table: GameTable, seat: Seat) -> bool:
    missed_at = table.waiting and not seat.reserved and pace.host_missed_at(table)
    return bool(missed_at and missed_at <= timezone.now()) and seat.user_id != table.game.host_id


def take_over(game_id: str, user_id: int) -> None:
    """Become the host of a waiting room whose host has gone. They keep their seat."""
    with changing(game_id) as table:
        check_waiting(table)
        if table.game.host_id != user_id and not may_take_over(table, table.own_seat(user_id)):
            raise Refusal("The host has not been gone for two minutes.", "host_present")
        table.game.host_id = user_id


def add_bot(game_id: str, user_id: int, bot: str) -> None:
    with changing(game_id) as table:
        table.check_host(user_id)
        if table.game.rated:
            raise Refusal("A rated game is for people only.", "people_only")
        if bot not in BOTS:
            raise Refusal("There is no such bot.", "no_such_bot")
        taken = {seat.name for seat in table.seats if seat.bot}
        _sit(table, bot=bot, name=next((name for name in BOT_NAMES if name not in taken), ""))


def leave(game_id: str, user_id: int) -> None:
    with changing(game_id) as table:
        seat = table.seat_of(user_id)
        if seat and table.game.event_id:
            check_waiting(table)
            seat.change(reserved=True)
        elif seat:
            vacate(table, seat)


def remove(game_id: str, user_id: int, seat_id: int) -> None:
    with changing(game_id) as table:
        table.check_host(user_id)
        seat = next((seat for seat in table.seats if seat.pk == seat_id), None)
        if seat is None:
            return
        withdrawn = seat.reserved and seat.invited
        if seat.user_id not in (None, user_id) and not withdrawn:
            table.game.barred = [*table.game.barred, seat.user_id]
            if table.invites_by_link and not seat.reserved:  # so that it can be wholly undone
                table.game.arrived = [*table.game.arrived, seat.user_id]
        vacate(table, seat)


def set_handicap(game_id: str, user_id: int, seat_id: int, extra_lives: int) -> None:
    with changing(game_id) as table:
        table.check_host(user_id)
        check_waiting(table)
        if table.game.counts:
            raise Refusal(
                "In a game that counts, everyone starts with the same lives.", "no_handicaps"
            )
        if extra_lives > MAX_EXTRA_LIVES:
            raise Refusal(f"A seat can have up to {MAX_EXTRA_LIVES} extra lives.", "too_many_lives")
        for seat in table.seats:
            if seat.pk == seat_id:
                seat.change(extra_lives=extra_lives)


def start(game_id: str, user_id: int) -> None:
    """Seats kept for people who have not come are given up."""
    with changing(game_id) as table:
        if table.game.event_id:
            _start_without_no_shows(table, user_id)
            return
        table.check_host(user_id)
        if table.playing:
            return
        check_waiting(table)
        for seat in [seat for seat in table.seats if seat.reserved]:
            vacate(table, seat)
        if len(table.seats) < MIN_SEATS:
            or_a_bot = "" if table.game.rated else " or add a bot"
            raise Refusal(
                f"A game needs at least two players. Invite someone{or_a_bot}.", "too_few_players"
            )
        if absent := absent_from_rated(table, user_id):
            raise Refusal(
                f"A rated game starts only with everyone here, and {absent[0]} is not.",
                "player_absent",
            )
        _begin(table)


def deal_if_gathered(table: GameTable) -> None:
    """An event's game has no host, and deals itself once everyone is seated and connected."""
    if table.game.event_id and table.waiting and not table.missing:
        _begin(table)


def deal_to_those_present(table: GameTable) -> None:
    if table.playing:
        return
    check_waiting(table)
    missing = table.missing
    if len(table.seats) - len(missing) < MIN_SEATS:
        raise Refusal(
            "A game needs at least two players who have sat down and are connected.",
            "too_few_players",
        )
    for seat in missing:
        vacate(table, seat)
    _begin(table)


def _start_without_no_shows(table: GameTable, user_id: int) -> None:
    if table.own_seat(user_id) in table.missing and table.waiting:
        raise Refusal("Take your seat first.", "not_seated")
    if table.waiting and not table.no_shows_may_be_left:
        raise Refusal("It is too early to start without the others.", "too_early")
    deal_to_those_present(table)


def _take_reserved(table: GameTable, seat: Seat) -> None:
    seat.change(reserved=False, unannounced=False)
    if table.game.event_id:
        deal_if_gathered(table)
        return
    full = len(table.seats) == table.game.size and not any(seat.reserved for seat in table.seats)
    if full and table.deals_when_full and not absent_from_rated(table, seat.user_id):
        _begin(table)


def absent_from_rated(table: GameTable, asker: int | None) -> list[Seat]:
    """Nobody may lose rating in a game that began without them."""
    others = [seat for seat in table.people if seat.user_id != asker]
    return [seat for seat in others if table.game.rated and not seat.connected]


def _begin(table: GameTable) -> None:
    game = table.game
    game.status, game.started_at = Game.Status.PLAYING, timezone.now()
    game.size, game.with_bots = len(table.seats), len(table.people) < len(table.seats)
    lives = [game.rules.lives + seat.extra_lives for seat in table.seats]
    table.state = new_game(game.rules, game.size, lives)
    moves.deal(table)


def check_waiting(table: GameTable) -> None:
    if not table.waiting:
        closed = table.game.status == Game.Status.CLOSED
        raise Refusal(CLOSED if closed else "The game has already started.", "not_waiting")


def _sit(table: GameTable, **player: Any) -> None:
    check_waiting(table)
    if len(table.seats) >= table.game.size:
        raise Refusal("Sorry, the last seat has just been taken.", "table_full")
    table.seats.append(table.game.seats.create(number=len(table.seats), **player))
    host, since = table.seat_of(table.game.host_id), table.game.waiting_since
    table.restart_wait()
    if host and not host.connected and host != table.seats[-1] and not table.game.event_id:
        # The room stays open, but the wait for its host does not start again.
        table.game.waiting_since = max(since, table.game.waiting_since - pace.IDLE_SEAT)


def vacate(table: GameTable, seat: Seat) -> None:
    """The others move up, so seats are always numbered from 0 without a gap."""
    check_waiting(table)
    before = [each.user_id for each in table.seats]
    table.seats.remove(seat)
    seat.delete()
    for later in table.seats[seat.number :]:
        later.change(number=later.number - 1)
    chat.follow_speakers(table, before)
    seated = [person for person in table.people if not person.reserved]
    if not seated:
        table.game.status = Game.Status.CLOSED
    elif seat.user_id == table.game.host_id:
        table.game.host_id = seated[0].user_id

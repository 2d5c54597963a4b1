"""A guest signs in to an account, and their seats and figures go with them."""

from collections import defaultdict
from typing import Any

from django.db.models import Q

from accounts.blocks import has_blocked
from accounts.models import User
from games.models import Game, HeadToHead, Seat, Stats
from games.models.game import SET_ROUNDS, likeness
from games.services.change import changing
from games.services.departure import all_or_nothing, still_held
from games.services.results import Totals, hands_played
from games.services.table import GameTable
from games.stats.tally import Tally

MOVED = "The games you played as a guest are now in your account."
SOME_STAYED = (
    "Your games as a guest are now in your account, "
    "except where the account had a seat of its own or may not sit."
)


@all_or_nothing()
def bring_along(user: User, guest: User, **_: Any) -> str:
    """Nobody has two seats at a game, so where both sat the guest's stays behind."""
    had_games = guest.seats.exists()
    for held, _seat in still_held(guest.seats.filter(game__status__in=Game.UNFINISHED)):
        with changing(held.game.id) as table:
            _take_seat(table, guest, user)
    _follow_doors(guest, user)
    over = guest.seats.exclude(game__status__in=Game.UNFINISHED)
    over.exclude(game__in=user.seats.values("game")).update(user=user, **likeness(user))
    Game.objects.filter(host=guest, seats__user=user).update(host=user)
    _move_figures(guest, user)
    if not had_games:
        return ""
    return SOME_STAYED if guest.seats.exists() else MOVED


def _take_seat(table: GameTable, guest: User, user: User) -> None:
    game, seat, own = table.game, table.own_seat(guest.pk), table.seat_of(user.pk)
    if own is None and table.waiting and _unwelcome(game, user):
        return
    if own is None:
        seat.change(user_id=user.pk, **likeness(user))
    elif table.waiting and not seat.reserved:
        own.change(reserved=False)
    if game.host_id == guest.pk:
        game.host_id = user.pk
    game.arrived = [other for other in game.arrived if other != user.pk]
    game.chat = [
        line | {"not_for": [*line["not_for"], user.pk]}
        if guest.pk in line.get("not_for", ())
        else line
        for line in game.chat
    ]


def _unwelcome(game: Game, user: User) -> bool:
    return user.pk in game.barred or bool(game.host_id and has_blocked(game.host_id, user.pk))


def _follow_doors(guest: User, user: User) -> None:
    """A host who removed the guest has removed the person."""
    rooms = Game.objects.filter(status=Game.Status.WAITING).exclude(barred=[])
    for game_id, barred in rooms.values_list("pk", "barred"):
        if guest.pk in barred and user.pk not in barred:
            with changing(game_id) as table:
                if not table.seat_of(user.pk):
                    table.game.barred = [*table.game.barred, user.pk]


def _move_figures(guest: User, user: User) -> None:
    """To what a rebuild would give, without reading every hand of their games again."""
    pair = [guest.pk, user.pk]
    if not (moving := list(guest.stats.all())):
        return
    books = Totals()
    for stats in (*user.stats.all(), *moving):
        books.tallies[user.pk, stats.with_bots].add(stats.tally)
    for seat in guest.seats.filter(game__status=Game.Status.FINISHED).select_related("game"):
        assert seat.place is not None
        stayed = Tally()
        stayed.add_game(seat.game.size, seat.place, hands_played(seat.game)[seat.pk])
        books.tallies[guest.pk, seat.game.with_bots].add(stayed)
        books.tallies[user.pk, seat.game.with_bots].add(stayed, -1)
    games = _places_in_games_of(pair)
    for (user_id, with_bots), tally in books.tallies.items():
        tally.count_streaks(each[user_id] for each in games[with_bots].values() if user_id in each)
    for with_bots, of_a_kind in games.items():
        for places in of_a_kind.values():
            books.add_head_to_head(places, with_bots)
    # The others' records against each other were counted from only some of their games.
    books.rivalries = {
        key: row for key, row in books.rivalries.items() if key[0] in pair or key[2] in pair
    }
    Stats.objects.filter(user=guest).delete()
    HeadToHead.objects.filter(Q(user=guest) | Q(opponent=guest)).delete()
    books.save()


def _places_in_games_of(user_ids: list[int]) -> dict[bool, dict[str, dict[int, int]]]:
    """By whether with bots, then by game, the oldest first, then by user id."""
    theirs = Seat.objects.filter(user__in=user_ids, finished_at__isnull=False).values("game")
    counted = Seat.objects.exclude(game__lesson__in=SET_ROUNDS)
    seats = counted.filter(game__in=theirs).order_by("finished_at", "game")
    games: dict[bool, dict[str, dict[int, int]]] = defaultdict(lambda: defaultdict(dict))
    for with_bots, game_id, user_id, place in seats.values_list(
        "game__with_bots", "game", "user", "place"
    ):
        if user_id and place:
            games[with_bots][game_id][user_id] = place
    return games

"""The same seats again. The first to ask opens the table; it deals when all have asked."""

from accounts.models import User
from core.refusal import Refusal
from games.engine.rules import MIN_SEATS
from games.models import Game, Seat
from games.services import seating
from games.services.change import changing
from games.services.table import GameTable

CARRIED_OVER = ("public", "spectators", "house_rules", "turn_seconds", "rated")


def rematch(game_id: str, user: User) -> Game:
    with changing(game_id) as table:
        table.own_seat(user.pk)
        if not table.finished:
            raise Refusal("A rematch can start once this game has finished.", "not_finished")
        following = table.game.rematch
        if following is None or following.status == Game.Status.CLOSED:
            following = table.game.rematch = _lay_again(table, user)
        elif table.game.host_id == user.pk:
            _take_back_the_table(following, user)
        seating.join(following.id, user)
    return following


def _take_back_the_table(following: Game, host: User) -> None:
    """Whoever asked first hosts only until the old host comes, who might never."""
    with changing(following.id) as table:
        if table.waiting and table.seat_of(host.pk):
            table.game.host_id = host.pk


def _lay_again(table: GameTable, host: User) -> Game:
    options = {name: getattr(table.game, name) for name in CARRIED_OVER}
    players = [seat for seat in table.seats if seat.bot or (seat.user and seat.user.is_active)]
    game = Game.objects.create(
        host=host, counts=table.game.rated, size=max(len(players), MIN_SEATS), **options
    )
    Seat.objects.bulk_create(
        Seat(
            game=game,
            number=number,
            user_id=seat.user_id,
            bot=seat.bot,
            name=seat.name,
            extra_lives=seat.extra_lives,
            earlier_wins=seat.wins,
            reserved=not seat.bot,
        )
        for number, seat in enumerate(players)
    )
    return game

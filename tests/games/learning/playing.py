"""One person playing bots, with no clock running."""

from random import Random

from games.bots import steady
from games.engine import view_for
from games.services import moves
from games.services.change import changing
from tests.games.tables import load


def play_through(game, choose=steady.choose, until=lambda table: False):
    """`choose` plays seat 0. Returns the table as it ends."""
    rng = Random(1)
    while (table := load(game)).playing and not until(table):
        seat, user_id = table.state.to_play, table.seats[0].user_id
        if seat is None:
            moves.ready(game.id, user_id, table.round_number)
        elif seat == 0:
            moves.move(game.id, user_id, table.game.version, choose(view_for(table.state, 0), rng))
        else:
            with changing(game.id) as locked:
                moves.play_for(locked, locked.seats[seat])
    return table


def hasty(view, rng):
    """Knocks at once, whatever it holds."""
    return next((each for each in view.legal if each.kind == "knock"), None) or steady.choose(
        view, rng
    )

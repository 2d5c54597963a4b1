"""Whole games on stacked decks, for checking what they add up to."""

from unittest.mock import patch

from games.models import HeadToHead, Rating, RatingChange, Stats
from games.services import absence, moves
from games.services.change import changing
from tests.games.stacking import stacked_deck
from tests.games.tables import HIGH, LOW, MIDDLE, _Stacker, load, player, started

RATED = {"rated": True, "turn_seconds": 30}


def deal(game, *hands, **stacking):
    """The next round. The seat to the left of the last round's first player starts."""
    state, stacker = load(game).state, _Stacker(31)
    stacker.deck = stacked_deck(*hands, dealer=state.left_of(state.round.dealer), **stacking)
    with patch.object(moves, "rng", stacker), changing(game.id) as table:
        moves.deal(table)


def resign(game, seat):
    absence.resign(game.id, player(game, seat).pk, load(game).round_number)


def beats(winner, loser, **options):
    """A rated game that the loser resigns at once."""
    game = started(HIGH, LOW, players=[winner, loser], **RATED | options)
    resign(game, 1)
    return game


def played_out(players, **options):
    game = started(*(LOW, MIDDLE, HIGH)[: len(players)], players=players, **options)
    with changing(game.id) as table:
        moves.finish(table)
    return game


def tally(game, seat, with_bots=False):
    return Stats.objects.get(user=player(game, seat), with_bots=with_bots).tally


def all_figures():
    """Every stored total, without the ids that a rebuild gives out afresh."""
    return [
        sorted(repr({**row, "id": None}) for row in model.objects.values())
        for model in (Stats, HeadToHead, Rating, RatingChange)
    ]

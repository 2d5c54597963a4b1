from random import Random

import pytest

from games.bots import BOTS
from games.bots.selfplay import play_out, wilson_interval
from games.engine import Rules, new_game, stop
from games.engine.record import record_of
from tests.games.stacking import dealt, play

STEADY = BOTS["steady"].choose
HANDS = ("9C 8C KD", "QD JD 4D")


@pytest.mark.parametrize("bot", BOTS.values(), ids=BOTS)
@pytest.mark.parametrize(
    "game",
    [
        pytest.param(new_game(Rules(), 2), id="before the deal"),
        pytest.param(play(dealt(*HANDS), "pile"), id="mid-turn"),
        pytest.param(play(dealt(*HANDS), "knock", "stand"), id="at a showdown"),
        pytest.param(new_game(Rules(decks=2, lives=1), 12), id="twelve seats"),
        pytest.param(new_game(Rules(knock_minimum=30, lives=1), 9), id="long rounds"),
    ],
)
def test_bots_finish_a_game_from_any_point(bot, game):
    *_, last = play_out(game, [bot.choose] * len(game.lives), Random(0))
    assert last.state.places.count(1) == len(last.state.seats_in) == 1


def test_a_finished_game_has_no_more_steps():
    assert list(play_out(stop(dealt(*HANDS)), [STEADY] * 2, Random(0))) == []


@pytest.mark.parametrize(("seats", "turns", "rounds"), [(4, 11, 11.6), (2, 9, 5.2)])
def test_steady_games_are_as_long_as_documented(seats, turns, rounds):
    start, rng = new_game(Rules(), seats), Random(0)
    records = [record_of(play_out(start, [STEADY] * seats, rng), "ABCD"[:seats]) for _ in range(60)]
    lengths = [len(entry["turns"]) for record in records for entry in record["rounds"]]
    assert sum(lengths) / len(lengths) == pytest.approx(turns, rel=0.1)
    assert len(lengths) / len(records) == pytest.approx(rounds, rel=0.1)


@pytest.mark.parametrize(
    ("wins", "games", "interval"),
    [(50, 100, (0.4038, 0.5962)), (0, 10, (0, 0.2775)), (10, 10, (0.7225, 1))],
)
def test_the_wilson_interval(wins, games, interval):
    assert wilson_interval(wins, games) == pytest.approx(interval, abs=1e-4)

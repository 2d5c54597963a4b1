"""A move's cost, worked out from a CPU clock that counts in ticks."""

from argparse import Namespace

import pytest
from asgiref.sync import async_to_sync

from benchmarks import tables


class Players:
    """Each run makes `moves` moves of 0.4 ms."""

    def __init__(self, moves):
        self.moves, self.played = moves, 0

    async def play(self, rate, seconds):
        self.played += self.moves
        return self.moves

    def cpu_seconds(self, pids):
        return self.played * 400 // 10_000 / 100


def cost_of(players, monkeypatch):
    monkeypatch.setattr(tables, "cpu_seconds", players.cpu_seconds)
    return async_to_sync(tables.cost)(players, [], Namespace(rate=1, seconds=1))


@pytest.mark.parametrize(("moves", "played"), [(1000, 1000), (5, 25), (1, 25)])
def test_a_run_is_played_on_only_until_the_clock_ticks(monkeypatch, moves, played):
    players = Players(moves)
    assert cost_of(players, monkeypatch) == pytest.approx(0.4)
    assert players.played == played


def test_a_run_without_moves_gives_no_figure(monkeypatch):
    with pytest.raises(SystemExit, match="unanswered"):
        cost_of(Players(0), monkeypatch)

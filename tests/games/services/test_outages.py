"""Nobody is timed out because their worker, Redis or the way in was down."""

from contextlib import contextmanager
from unittest.mock import patch

import pytest
from django.db import OperationalError
from django.test import override_settings

from config import backends
from core.refusal import Refusal
from games.live import admission, uptime
from games.models import Game, Turn, Worker
from games.services import outages, presence, schedule
from games.services.change import changing
from tests.games.tables import HIGH, LOW, player, started
from tests.server import free_port


@pytest.fixture
def run(time_machine):
    """Seconds go by at a table with a 15-second clock, while these workers live."""
    game = started(LOW, HIGH, turn_seconds=15)
    viewers = {(game.id, player(game, seat).pk) for seat in (0, 1)}

    def go_by(seconds, *workers):
        for _ in range(seconds):
            presence.roll_call(viewers)
            for worker in workers:
                schedule.serve_next(worker.look())
            time_machine.shift(1)

    return go_by


def timed_out():
    return Turn.objects.filter(stand_in=True).count()


def workers(count):
    return [uptime.Uptime(one_of_several=count > 1) for _ in range(count)]


@pytest.mark.parametrize("count", [1, 2])
def test_with_every_worker_up_a_turn_runs_out_on_time(run, count):
    everyone = workers(count)
    run(15, *everyone)
    assert timed_out() == 0
    run(count, *everyone)  # several wait a moment to hear from each other
    assert timed_out() == 1


def test_a_database_that_stalls_while_time_is_given_back_costs_nobody_their_turn(
    run, monkeypatch, time_machine
):
    give_time_back, stalls = outages.give_time_back, [18]  # too short for presence to lapse

    def slowly():
        give_time_back()
        time_machine.shift(stalls.pop() if stalls else 0)

    [worker] = workers(1)
    run(5, worker)
    monkeypatch.setattr(outages, "give_time_back", slowly)
    worker.interrupted = True
    run(10, worker)
    assert timed_out() == 0
    run(10, worker)
    assert timed_out() == 1


def test_a_worker_that_dies_in_the_last_second_costs_nobody_their_turn(run):
    survivor, victim = workers(2)
    run(15, survivor, victim)
    run(18, survivor)
    assert timed_out() == 0
    assert Worker.objects.count() == 1
    run(3, survivor)
    assert timed_out() == 1


@contextmanager
def crowd():
    with patch.object(admission, "keeping_people_out", lambda: True):
        yield


def no_redis():
    nobody_there = f"redis://127.0.0.1:{free_port()}/0"
    return override_settings(CACHES={"default": backends.cache(nobody_there)})


@pytest.mark.parametrize("count", [1, 2])
@pytest.mark.parametrize("trouble", [crowd, no_redis])
def test_the_turn_starts_afresh_after_a_crowd_or_a_spell_without_redis(run, trouble, count):
    everyone = workers(count)
    run(10, *everyone)
    with trouble():
        run(40, *everyone)
    run(15, *everyone)
    assert timed_out() == 0
    run(count, *everyone)
    assert timed_out() == 1


def test_the_turn_starts_afresh_after_a_move_that_could_not_be_saved(run):
    [worker] = workers(1)
    run(14, worker)
    with pytest.raises(Refusal), changing(Game.objects.get().pk):
        raise OperationalError("disk full")
    run(15, worker)
    assert timed_out() == 0
    run(1, worker)
    assert timed_out() == 1

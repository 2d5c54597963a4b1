from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from games.live.commands import perform
from games.models import Turn
from tests.factories import UserFactory
from tests.games.tables import HIGH, LOW, MIDDLE, load, play, player, started, waiting_room

pytestmark = pytest.mark.django_db(transaction=True)


def at_once(game, *presses):
    """Each (user, command) on a thread and a connection of its own. Returns the refusals."""
    barrier = Barrier(len(presses))

    def run(press):
        barrier.wait()
        try:
            return perform(game.id, *press)
        finally:
            connection.close()

    with ThreadPoolExecutor(len(presses)) as threads:
        return sorted(threads.map(run, presses))


def test_of_those_racing_for_the_last_seat_one_gets_it_and_the_others_are_told(user):
    game = waiting_room(user, size=2)
    answers = at_once(game, *[(racer, "join") for racer in UserFactory.create_batch(4)])
    assert answers == ["", *["Sorry, the last seat has just been taken."] * 3]
    assert game.seats.count() == 2


def test_of_simultaneous_moves_exactly_one_counts():
    game = started(LOW, HIGH)
    presses = [(game.host, f"move:{game.version}:{kind}") for kind in ("stock", "pile", "knock")]
    assert at_once(game, *presses) == [
        "",
        *["The table had moved on, so that tap did nothing."] * 2,
    ]
    assert (Turn.objects.count(), load(game).game.version) == (1, game.version + 1)


def test_everyone_ready_at_once_deals_one_round():
    game = started(HIGH, LOW, MIDDLE)
    play(game, "knock", "stand", "stand")
    assert at_once(game, *[(player(game, seat), "ready:1") for seat in range(3)]) == [""] * 3
    assert game.rounds.count() == 2

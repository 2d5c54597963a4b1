from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Barrier

import pytest
from django.db import connection

from accounts.models import Notice
from lobby.models import Ticket
from lobby.queue import calls, services
from tests.factories import UserFactory
from tests.lobby.queue.queueing import call_of, called, confirm, dealt, states

pytestmark = pytest.mark.django_db(transaction=True)


def at_once(*actions):
    barrier = Barrier(len(actions))

    def run(action):
        barrier.wait()
        try:
            return action()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(actions)) as threads:
        return list(threads.map(run, actions))


def test_racing_taps_and_clocks_seat_everyone_once():
    people = UserFactory.create_batch(8)
    at_once(*[partial(services.join, person) for person in people] * 2)
    at_once(*[calls.tick] * 4)
    assert (Notice.objects.count(), Ticket.objects.values("call").distinct().count()) == (8, 2)
    answers = [partial(services.confirm, person.pk, call_of(person)) for person in people]
    at_once(*answers * 2, calls.tick, calls.tick)
    first, second = dealt()
    assert (len(first), len(second), first | second) == (4, 4, set(people))


def test_someone_who_leaves_as_the_last_one_confirms_is_either_in_or_out():
    first, last = called(2)
    confirm(first)
    left, _ = at_once(
        partial(services.leave, first.pk), partial(services.confirm, last.pk, call_of(last))
    )
    expected = ([], [None, "waiting"]) if left else ([{first, last}], ["dealt"] * 2)
    assert (dealt(), states([first, last])) == expected

import asyncio

import pytest

from games.live.batches import Batches
from tests.games.live.test_admission import settle


@pytest.fixture
async def slow():
    """Doubles numbers, but only once `go` is set. It has no answer for 0, and fails on 13."""

    async def fetch(keys):
        batches.trips.append(set(keys))
        await batches.go.wait()
        if 13 in keys:
            raise RuntimeError
        return {key: key * 2 for key in keys if key}

    batches = Batches(fetch)
    batches.trips, batches.go = [], asyncio.Event()
    return batches


async def asking(batches, *keys):
    tasks = [asyncio.create_task(batches.ask(key)) for key in keys]
    await settle()
    return tasks


async def test_those_who_ask_during_a_trip_share_the_next(slow):
    tasks = await asking(slow, 1) + await asking(slow, 1, 2) + await asking(slow, 0)
    assert slow.trips == [{1}]
    slow.go.set()
    assert await asyncio.gather(*tasks) == [2, 2, 4, None]
    assert slow.trips == [{1}, {0, 1, 2}]


async def test_one_who_gives_up_leaves_the_others_their_answers(slow):
    quitter, stayer = await asking(slow, 1, 2)
    quitter.cancel()
    await settle()
    slow.go.set()
    assert await stayer == 4


async def test_a_failure_reaches_its_own_trip_and_no_other(slow):
    tasks = await asking(slow, 13, 1) + await asking(slow, 2)
    slow.go.set()
    answers = await asyncio.gather(*tasks, return_exceptions=True)
    assert [type(answer) for answer in answers] == [RuntimeError, RuntimeError, int]

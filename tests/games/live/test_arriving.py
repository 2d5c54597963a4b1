"""A crowd coming back to its tables."""

import asyncio
from datetime import timedelta
from unittest.mock import Mock

import pytest
from asgiref.sync import async_to_sync, sync_to_async
from django.utils import timezone

from games.display.table import picture_of
from games.live import admission, arriving, leaving
from games.models.game import PRESENCE_LASTS
from games.services import presence
from tests.factories import UserFactory
from tests.games.live.test_admission import settle
from tests.games.tables import HIGH, LOW, MIDDLE, load, play, started

pytestmark = pytest.mark.django_db
SECOND = timedelta(seconds=1)


@pytest.fixture(autouse=True)
def _crowd(monkeypatch, time_machine):
    async def on_the_tests_thread(work, *arguments):
        return await sync_to_async(work)(*arguments)

    time_machine.move_to(timezone.now(), tick=False)
    monkeypatch.setattr(admission, "crowded", lambda: True)
    monkeypatch.setattr(arriving, "in_turn", on_the_tests_thread)
    monkeypatch.setattr(leaving, "in_turn", on_the_tests_thread)


@pytest.fixture
def draws(monkeypatch):
    monkeypatch.setattr(arriving, "picture_of", counted := Mock(wraps=picture_of))
    return counted


@pytest.fixture
def game():
    game = started(LOW, MIDDLE, HIGH)
    for _, user_id in viewers(game):
        presence.here(load(game), user_id)
    return game


def viewers(game):
    return [(game.id, seat.user_id) for seat in load(game).seats]


def seen_at(game):
    return [seat.seen_at for seat in load(game).seats]


@async_to_sync
async def in_order(*steps):
    """Each is a viewer who comes, or something that happens in between. Returns the pictures."""
    pictures = []
    for step in steps:
        if callable(step):
            await sync_to_async(step)()
        else:
            pictures.append(await arriving.first_picture(step))
    return pictures


def test_a_table_is_drawn_once_for_its_players_who_are_quietly_renewed(game, draws, time_machine):
    before = picture_of(load(game))
    time_machine.shift(SECOND)
    assert in_order(*viewers(game)) == [before] * 3
    assert (draws.call_count, seen_at(game)) == (1, [timezone.now()] * 3)


def test_players_who_come_at_the_same_moment_share_one_drawing(game, draws):
    @async_to_sync
    async def together(crowd):
        return await asyncio.gather(*map(arriving.first_picture, crowd))

    assert together(viewers(game)) == [picture_of(load(game))] * 3
    assert draws.call_count == 1


@pytest.mark.django_db(transaction=True)  # a change is announced when it commits
def test_someone_whose_coming_is_news_gets_the_picture_that_the_others_were_sent(draws):
    game = started(LOW, HIGH)
    before = load(game).game.revision
    [picture] = in_order(viewers(game)[0])
    assert (picture["revision"], draws.call_count) == (before + 1, 0)
    assert picture == picture_of(load(game))


def test_a_drawing_that_failed_is_not_kept(game, draws):
    @async_to_sync
    async def twice(viewer):
        with pytest.raises(TimeoutError):
            await arriving.first_picture(viewer)
        return await arriving.first_picture(viewer)

    draws.side_effect = [TimeoutError, picture := picture_of(load(game))]
    assert twice(viewers(game)[0]) == picture


def test_whoever_comes_after_a_move_sees_it(game):
    ann, ben, _ = viewers(game)
    first, second = in_order(ann, lambda: play(game, "stock"), ben)
    assert first != second == picture_of(load(game))


def test_no_picture_outlasts_the_crowd(game, draws, monkeypatch):
    def crowded(now):
        return lambda: monkeypatch.setattr(admission, "crowded", lambda: now)

    ann, ben, cat = viewers(game)
    in_order(ann, crowded(False), ben, crowded(True), cat)
    assert draws.call_count == 3


def test_an_outsider_gets_no_picture_though_one_is_ready(game):
    outsider = game.id, UserFactory().pk
    assert in_order(viewers(game)[0], outsider, ("nosuchgame", outsider[1]))[1:] == [None, None]


def test_someone_who_was_shown_as_gone_is_shown_as_back(game):
    ann, ben, _ = viewers(game)
    presence.gone(*ben)
    without, back = in_order(ann, ben)
    assert back["revision"] == without["revision"] + 1
    assert load(game).seats[1].connected


def test_nobody_is_renewed_by_a_neighbour(game, time_machine):
    before = timezone.now()
    time_machine.shift(SECOND)
    in_order(viewers(game)[0])
    assert seen_at(game) == [timezone.now(), before, before]


def test_a_crowd_puts_only_a_few_trips_ahead_of_a_move(monkeypatch):
    trips = []

    async def stuck(work, *arguments):
        if work is presence.still_here:
            return {(game, 0): 1 for game in "ab"}
        trips.append(work)
        return await asyncio.Future()

    @async_to_sync
    async def come():
        crowd = [(game, user) for game in "ab" for user in range(admission.AT_ONCE // 2)]
        tasks = [asyncio.create_task(arriving.first_picture(viewer)) for viewer in crowd]
        await settle()
        for task in tasks:
            task.cancel()

    monkeypatch.setattr(arriving, "in_turn", stuck)
    come()
    assert len(trips) == arriving.AHEAD_OF_A_MOVE


def test_presence_lasts_from_the_drop_for_those_held_up_by_a_crowd(game, time_machine, monkeypatch):
    @async_to_sync
    async def drop(viewer):
        leavers = leaving.Leavers(connected=())
        monkeypatch.setattr(admission, "crowded", lambda: bool(leavers.unnoted))
        leavers.add(viewer)
        await leavers.task

    monkeypatch.setattr(leaving, "BACK_WITHIN", 0)
    monkeypatch.setattr(presence, "gone", gone := Mock())
    time_machine.shift(PRESENCE_LASTS - SECOND)
    drop(ann := viewers(game)[0])
    left_at = timezone.now()
    time_machine.shift(PRESENCE_LASTS - SECOND)
    assert [seat.connected for seat in load(game).seats] == [True, False, False]
    gone.assert_called_once_with(*ann, left_at)


def test_a_drop_neither_undoes_a_later_sighting_nor_hides_a_leaving(game, time_machine):
    ann, ben, _ = viewers(game)
    left_at = timezone.now() + SECOND
    time_machine.shift(2 * SECOND)
    presence.still_here({ben})  # on another worker
    presence.were_here({ann, ben}, left_at)
    for viewer in ann, ben:
        presence.gone(*viewer, left_at)
    assert seen_at(game)[:2] == [None, timezone.now()]

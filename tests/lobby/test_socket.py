import asyncio
import random
from contextlib import asynccontextmanager

import pytest
from channels.db import database_sync_to_async as in_database
from channels.layers import get_channel_layer
from channels.testing import WebsocketCommunicator

from games.engine import KNOCK, STAND, snapshot
from games.live import groups
from games.models import Game
from games.services import moves, seating
from games.services.table import GameTable
from lobby import lists
from lobby.socket import LobbyConsumer
from tests.factories import UserFactory

PATIENCE = 10
committing = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def _no_dealt_thirty_one(monkeypatch):
    monkeypatch.setattr(moves, "rng", random.Random(1))


def started(*people, **options):
    """A dealt game, and its players in order of play."""
    game = seating.open_table(people[0], size=len(people), **options)
    for person in people[1:]:
        seating.join(game.id, person)
    seating.start(game.id, people[0].pk)
    first = GameTable.load(game.id).state.to_play
    return game, people[first:] + people[:first]


def play(game, person, action):
    moves.move(game.id, person.pk, GameTable.load(game.id).game.version, action)


def statuses(person):
    return [(row.status, row.needs_you) for row in lists.your_games(person.pk)]


def test_your_turn_comes_before_newer_games(db):
    _, (first, second) = started(*UserFactory.create_batch(2))
    for person in (first, second):
        seating.open_table(person, size=2)
    assert statuses(first) == [("Your turn", True), ("Waiting room", False)]
    assert statuses(second) == [("Waiting room", False), (f"{first.name} to play", False)]


def test_a_full_waiting_room_needs_its_host(user):
    game, guest = seating.open_table(user, size=2), UserFactory()
    seating.join(game.id, guest)
    assert statuses(user) == [("Ready to start", True)]
    assert statuses(guest) == [("Waiting room", False)]


def test_a_showdown_needs_those_who_are_not_ready(db):
    game, (first, second) = started(*UserFactory.create_batch(2))
    play(game, first, KNOCK)
    play(game, second, STAND)
    moves.ready(game.id, first.pk, 1)
    assert statuses(first) + statuses(second) == [("Showdown", False), ("Showdown", True)]


def test_someone_who_is_out_can_still_find_the_game(user):
    game, _ = started(user, *UserFactory.create_batch(2))
    state = GameTable.load(game.id).state._replace(lives=(None, 3, 3), places=(3, None, None))
    Game.objects.update(snapshot=snapshot.dump(state))
    assert statuses(user) == [("You’re out", False)]


@pytest.mark.parametrize("status", ["finished", "closed"])
def test_a_game_that_is_over_is_not_listed(user, status):
    seating.play_bots(user)
    Game.objects.update(status=status)
    assert lists.your_games(user.pk) == []


def test_a_crowded_game_names_a_few_players(user):
    seating.play_bots(user, ["steady"] * 5)
    assert lists.your_games(user.pk)[0].title == "With Ada (bot), Bo (bot) and 3 others"


def test_open_tables_are_those_where_you_could_sit_down(user):
    host = UserFactory(username="Rosa")
    free, full, joined, barred = (
        seating.open_table(host, size=size, public=True) for size in (3, 2, 3, 3)
    )
    seating.open_table(host, size=3)
    started(host, UserFactory(), public=True)
    seating.add_bot(free.id, host.pk, "steady")
    seating.add_bot(full.id, host.pk, "steady")
    seating.join(joined.id, user)
    seating.join(barred.id, user)
    seating.remove(barred.id, host.pk, barred.seats.get(user=user).pk)
    assert lists.open_tables(user.pk) == [
        lists.Row(
            free.id,
            "Rosa’s table",
            "2 of 3 seats taken · Standard rules · No clock",
            "Nobody is there just now",
        )
    ]


def test_more_games_take_no_more_queries(user, django_assert_num_queries):
    for _ in range(3):
        seating.play_bots(user)
        seating.open_table(UserFactory(), size=4, public=True)
        started(*UserFactory.create_batch(2), public=True, spectators=True)
    with django_assert_num_queries(6):
        lists.look(user.pk)


class Paced(LobbyConsumer):
    """Rests until the test says so, instead of by the clock."""

    async def rest(self):
        await self.scope["rested"].wait()

    async def lobby_changed(self, message):
        await super().lobby_changed(message)
        self.scope["heard"].put_nowait(message)


@asynccontextmanager
async def watching(person, *, resting=False):
    headers = [(b"host", b"testserver"), (b"origin", b"http://testserver")]
    socket = WebsocketCommunicator(Paced.as_asgi(), "/ws/lobby/", headers)
    socket.scope.update(user=person, rested=asyncio.Event(), heard=asyncio.Queue())
    if not resting:
        socket.scope["rested"].set()
    await socket.connect(PATIENCE)
    socket.first = await socket.receive_from(PATIENCE)
    yield socket
    await socket.disconnect(timeout=PATIENCE)


@committing
async def test_a_new_public_table_appears_and_only_its_list_is_sent(user):
    async with watching(user) as socket:
        assert 'id="your-games"' in socket.first
        await get_channel_layer().group_send(groups.LOBBY, {"type": "lobby.changed"})
        host = await in_database(UserFactory)()
        game = await in_database(seating.open_table)(host, size=4, public=True)
        frame = await socket.receive_from(PATIENCE)
    assert game.id in frame
    assert 'id="your-games"' not in frame


@committing
async def test_your_turn_arrives_live_and_brings_no_cards(user):
    other = await in_database(UserFactory)()
    game, (first, second) = await in_database(started)(user, other)
    async with watching(second) as socket:
        assert "Your turn" not in socket.first
        await in_database(play)(game, first, KNOCK)
        frame = await socket.receive_from(PATIENCE)
    assert frame == (await in_database(lists.look)(second.pk)).regions[0]
    assert "Your turn" in frame
    assert 'class="card' not in frame


@committing
async def test_a_burst_of_changes_makes_one_frame(user):
    host = await in_database(UserFactory)()
    async with watching(user, resting=True) as socket:
        for _ in range(3):
            await in_database(seating.open_table)(host, size=4, public=True)
            await asyncio.wait_for(socket.scope["heard"].get(), PATIENCE)
        socket.scope["rested"].set()
        frame = await socket.receive_from(PATIENCE)
    assert frame.count(">Join<") == 3


@committing
async def test_a_closed_lobby_listens_to_nothing(user, settings):
    settings.CHANNEL_LAYERS = {"default": {"BACKEND": "games.live.layer.LocalLayer"}}
    game = await in_database(seating.play_bots)(user)
    listeners = get_channel_layer().groups
    async with watching(user):
        assert listeners[groups.table(game.id)]
    assert not listeners.get(groups.table(game.id))

import asyncio
from contextlib import asynccontextmanager

import pytest
from channels.db import database_sync_to_async as in_database
from channels.testing import WebsocketCommunicator
from django.db import OperationalError
from django.utils import timezone

from accounts.sessions import SessionStore
from games.engine import KNOCK, STAND, snapshot
from games.models import Game
from games.models.game import PRESENCE_LASTS
from games.services import events, moves, presence, seating
from games.services.table import GameTable
from lobby import lists
from lobby.panels import html
from lobby.socket import HEARTBEAT, LobbyConsumer, Page, news_for
from tests.factories import UserFactory

PATIENCE = 10
committing = pytest.mark.django_db(transaction=True)

NO_GAMES = '<section id="your-games" class="panel stack" hx-swap-oob="true" hidden>'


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
            faces=tuple(seat.avatar for seat in free.seats.all()),
            ratings=(("Rosa", "unrated"),),
        )
    ]


def test_a_table_that_is_not_offered_leaves_its_place_to_another(user, monkeypatch):
    monkeypatch.setattr(lists, "MOST_OPEN_TABLES", 1)
    older = seating.open_table(UserFactory(), size=4, public=True)
    newer = seating.open_table(user, size=4, public=True)
    assert [row.game_id for row in lists.open_tables(user.pk)] == [older.id]
    assert [row.game_id for row in lists.open_tables(UserFactory().pk)] == [newer.id]


def test_a_game_to_watch_names_its_bots_too(user):
    host = UserFactory(username="Rosa")
    game = seating.open_table(host, size=2, public=True, spectators=True)
    seating.add_bot(game.id, host.pk, "steady")
    seating.start(game.id, host.pk)
    assert [row.title for row in lists.to_watch(user.pk)] == ["Rosa and Ada (bot)"]


class Lobbies:
    """Some people's open pages. `look` gives the frame that each would be sent."""

    def __init__(self, *people):
        self.pages = [Page(person.pk) for person in people]
        self.first = self.look()

    def look(self):
        renewed = map(news_for(self.pages).renew, self.pages)
        self.pages, frames = map(list, zip(*renewed, strict=True))
        return frames


def test_more_people_and_games_take_no_more_queries(db, django_assert_num_queries):
    people = UserFactory.create_batch(4)
    for person in people:
        seating.play_bots(person)
        seating.open_table(UserFactory(), size=4, public=True)
        started(*UserFactory.create_batch(2), public=True, spectators=True)
    with django_assert_num_queries(11):
        lobbies = Lobbies(*people)
    with django_assert_num_queries(4):
        assert lobbies.look() == [""] * 4


def test_a_change_is_rendered_once_for_all_who_see_the_same(db):
    lobbies = Lobbies(*UserFactory.create_batch(5))
    game, rendered = (
        seating.open_table(UserFactory(), size=4, public=True),
        html.cache_info().misses,
    )
    assert all(f"join-{game.id}" in frame for frame in lobbies.look())
    assert html.cache_info().misses == rendered + 1


def test_a_row_that_a_page_has_is_only_named_but_a_newcomer_gets_it_whole(user):
    old = seating.open_table(UserFactory(), size=4, public=True)
    lobbies = Lobbies(user)
    new = seating.open_table(UserFactory(), size=4, public=True)
    lobbies.pages.append(Page(user.pk))
    there_before, newcomer = lobbies.look()
    assert f'<li id="open-{old.id}" hx-preserve></li>' in there_before
    assert [f"join-{game.id}" in there_before for game in (old, new)] == [False, True]
    assert newcomer == "".join(lists.look(user.pk).regions)


def test_each_page_gets_only_what_is_for_its_person(db):
    host, removed, outsider = UserFactory.create_batch(3)
    game = seating.open_table(host, size=4, public=True)
    seating.join(game.id, removed)
    lobbies = Lobbies(host, removed, outsider)
    assert [f"join-{game.id}" in frame for frame in lobbies.first] == [False, False, True]
    seating.remove(game.id, host.pk, game.seats.get(user=removed).pk)
    by_link = seating.open_table(host, size=4)
    frames = lobbies.look()
    assert [game.id in frame for frame in frames] == [True, False, True]
    assert [by_link.id in frame for frame in frames] == [True, False, False]
    assert NO_GAMES in frames[1]


def test_a_host_who_goes_without_a_word_is_noticed(user):
    game = seating.open_table(UserFactory(), size=4, public=True)
    presence.here(GameTable.load(game.id), game.host_id)
    lobbies = Lobbies(user)
    assert "Nobody is there" not in lobbies.first[0]
    game.seats.update(seen_at=timezone.now() - PRESENCE_LASTS)
    assert "Nobody is there" in lobbies.look()[0]


def test_a_game_that_ends_can_no_longer_be_watched(user):
    game, (first, _) = started(*UserFactory.create_batch(2), public=True, spectators=True)
    lobbies = Lobbies(user, first)
    assert all(game.id in frame for frame in lobbies.first)
    events.call_time(game.id)
    watcher, player = lobbies.look()
    assert watcher.startswith('<section id="watch"')
    assert NO_GAMES in player
    assert game.id not in watcher + player


@pytest.fixture
def rests(monkeypatch):
    """The lobby looks again when the test puts something here, instead of by the clock."""
    queue = asyncio.Queue()
    monkeypatch.setattr("lobby.socket.rest", queue.get)
    return queue


@asynccontextmanager
async def watching(person, consumer=LobbyConsumer):
    headers = [(b"host", b"testserver"), (b"origin", b"http://testserver")]
    socket = WebsocketCommunicator(consumer.as_asgi(), "/ws/lobby/", headers)
    socket.scope.update(user=person, session=SessionStore())
    await socket.connect(PATIENCE)
    try:
        socket.first = await socket.receive_from(PATIENCE)
        yield socket
    finally:
        await socket.disconnect(timeout=PATIENCE)


@committing
async def test_a_burst_of_new_tables_makes_one_frame_of_only_their_list(user, rests):
    host = await in_database(UserFactory)()
    async with watching(user) as socket:
        assert 'id="your-games"' in socket.first
        for _ in range(3):
            await in_database(seating.open_table)(host, size=4, public=True)
        rests.put_nowait(None)
        frame = await socket.receive_from(PATIENCE)
    assert frame.count(">Join<") == 3
    assert 'id="your-games"' not in frame


@committing
async def test_your_turn_arrives_live_and_brings_no_cards(user, rests):
    other = await in_database(UserFactory)()
    game, (first, second) = await in_database(started)(user, other)
    async with watching(second) as socket:
        assert "Your turn" not in socket.first
        await in_database(play)(game, first, KNOCK)
        rests.put_nowait(None)
        frame = await socket.receive_from(PATIENCE)
    assert frame == (await in_database(lists.look)(second.pk)).regions[0]
    assert "Your turn" in frame
    assert 'class="card' not in frame


@committing
async def test_a_silent_lobby_gets_a_heartbeat(user, rests, monkeypatch):
    async with watching(user) as socket:
        monkeypatch.setattr("lobby.socket.HEARTBEAT_SECONDS", -1)
        rests.put_nowait(None)
        assert await socket.receive_from(PATIENCE) == HEARTBEAT


@committing
async def test_a_failed_look_is_made_good_by_the_next(user, rests, monkeypatch):
    failures, public = [OperationalError()], lists.public

    def failing_once():
        if failures:
            raise failures.pop()
        return public()

    monkeypatch.setattr(lists, "public", failing_once)
    rests.put_nowait(None)
    async with watching(user) as socket:
        assert 'id="open-tables"' in socket.first
    assert not failures


@committing
async def test_nothing_looks_once_the_lobby_is_empty(user, rests):
    async with watching(user):
        keeper = LobbyConsumer.keeper
    await asyncio.wait([keeper], timeout=PATIENCE)
    assert keeper.cancelled()
    async with watching(user) as again:
        assert 'id="your-games"' in again.first

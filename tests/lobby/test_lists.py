from games.models import Game
from games.services import presence
from games.services.rematch import rematch
from lobby import lists
from tests.factories import UserFactory
from tests.games.tables import HIGH, LOW, finished, load, player, started, waiting_room


def test_a_deserted_waiting_room_comes_last(user):
    attended, deserted = (waiting_room(UserFactory(), public=True) for _ in range(2))
    presence.here(load(attended), attended.host_id)
    assert [row.game_id for row in lists.open_tables(user.pk)] == [attended.id, deserted.id]


def test_a_game_shows_its_clock_and_that_it_is_paused(db):
    game = started(LOW, HIGH, turn_seconds=15)
    Game.objects.update(paused=True)
    (row,) = lists.your_games(game.host_id)
    assert row.about.split()[-4:] == ["15", "s", "a", "turn"]
    assert (row.status, row.needs_you) == ("Paused", False)


def test_a_seat_kept_by_a_rematch_needs_you(db):
    game = finished()
    rematch(game.id, player(game, 0))
    (row,) = lists.your_games(player(game, 1).pk)
    assert (row.status, row.needs_you) == ("Rematch: seat kept", True)


def test_only_other_peoples_running_public_games_with_spectators_can_be_watched(user):
    game = started(LOW, HIGH, public=True, spectators=True)
    started(LOW, HIGH, public=True)
    started(LOW, HIGH, spectators=True)
    started(LOW, HIGH, public=True, spectators=True, paused=True)
    finished(public=True, spectators=True)
    assert [row.game_id for row in lists.to_watch(user.pk)] == [game.id]
    assert lists.to_watch(game.host_id) == []

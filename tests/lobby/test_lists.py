from django.utils import timezone

from accounts.models import Profile
from games.models import Game, Rating
from games.models.game import PRESENCE_LASTS
from games.services import presence
from games.services.rematch import rematch
from lobby import lists
from tests.factories import GuestFactory, UserFactory
from tests.games.tables import HIGH, LOW, finished, load, player, started, waiting_room


def test_a_table_whose_host_is_still_on_the_way_comes_last(user):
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


def test_an_empty_table_leaves_the_list_until_someone_is_back(user, time_machine):
    game = waiting_room(UserFactory(), public=True)
    time_machine.move_to(timezone.now() + PRESENCE_LASTS)
    assert lists.open_tables(user.pk) == []
    presence.here(load(game), game.host_id)
    assert [row.game_id for row in lists.open_tables(user.pk)] == [game.id]
    presence.gone(game.id, game.host_id)
    assert lists.open_tables(user.pk) == []
    assert [row.game_id for row in lists.your_games(game.host_id)] == [game.id]


def test_an_open_table_shows_ratings_but_not_a_private_one(user, client):
    ann, ben, cy = (UserFactory(username=name) for name in ("Ann", "Ben", "Cy"))
    for person, mu, sigma in (ann, 30, 3), (ben, 24, 8):
        Rating.objects.create(user=person, mu=mu, sigma=sigma, last_played_at=timezone.now())
    waiting_room(ann, ben, cy, "steady", size=5, public=True)
    (row,) = lists.open_tables(user.pk)
    assert row.ratings == (("Ann", "1650"), ("Ben", "1470?"), ("Cy", "unrated"))
    Profile.objects.filter(user=ann).update(private=True)
    client.force_login(user)
    page = client.get("/").text
    assert ("<b>1650</b>" in page, "<b>1470?</b>" in page) == (False, True)


def test_a_guests_table_is_marked_as_a_guests(user):
    waiting_room(GuestFactory(display_name="Gran"), public=True)
    assert [row.title for row in lists.open_tables(user.pk)] == ["Gran (guest)’s table"]

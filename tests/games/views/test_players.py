from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.deletion import delete_account
from accounts.models import Profile, User
from games.models import Game, HeadToHead, Rating
from games.views import players
from tests.factories import UserFactory
from tests.games.results import RATED, beats, played_out
from tests.games.tables import BOT, HIGH, LOW, buttons, started, waiting_room

PAGES = ("/players/Ann/", "/players/Ann/opponents/", "/leaderboard/")
RATED_TABLE = {"size": 4, "access": "link", "preset": "standard", "rated": "on"}


@pytest.fixture
def ann(db):
    return UserFactory(username="Ann")


@pytest.fixture
def read(client):
    def page(viewer, address):
        client.force_login(viewer)
        return client.get(address).text

    return page


def make_private(user):
    Profile.objects.filter(user=user).update(private=True)


def rated(name, mu=25, sigma=3, days_ago=0, games=40, **fields):
    user, at = UserFactory(username=name, **fields), timezone.now() - timedelta(days=days_ago)
    Rating.objects.create(user=user, mu=mu, sigma=sigma, games=games, last_played_at=at)
    return user


@pytest.mark.parametrize("address", PAGES)
def test_a_visitor_signs_in_first(client, ann, address):
    assert client.get(address).url == f"/accounts/login/?next={address}"


def test_owner_and_outsider_see_the_stats_with_their_sample_sizes(read, ann, user):
    beats(ann, user)
    for viewer in (ann, user):
        page = read(viewer, "/players/ann/")
        assert '<b class="figure">1</b> in 1 game<' in page
        assert "From 1500 to 1579 over the latest rated game." in page
        assert "Provisional" in page


def test_a_newcomer_is_invited_to_play(read, ann, user):
    assert "Play a game" in read(ann, "/players/Ann/")
    assert "Play a game" not in read(user, "/players/Ann/")


def test_someone_who_has_met_only_bots_sees_those_games_first(read, ann):
    played_out([ann, BOT])
    assert "No finished games" not in read(ann, "/players/Ann/?stats=nonsense")
    assert "No finished games between people only" in read(ann, "/players/Ann/?stats=people")


@pytest.mark.parametrize("address", PAGES[:2])
def test_a_private_profile_shows_others_only_the_name(read, ann, user, address):
    beats(ann, UserFactory(username="Rival"))
    make_private(ann)
    assert "Rival" in read(ann, address)
    page = read(user, address)
    assert "This profile is private." in page
    assert "Rival" not in page
    assert "1579" not in page


def test_a_private_opponent_is_listed_only_for_the_player_who_met_them(read, ann, user):
    rival = UserFactory(username="Rival")
    beats(ann, rival)
    make_private(rival)
    assert "Rival" in read(ann, PAGES[1])
    assert "Rival" not in read(user, PAGES[1])


@pytest.mark.parametrize("name", ["Ann", "nobody", "%00"])
def test_a_deleted_or_unknown_player_has_no_profile(client, ann, user, name):
    User.objects.filter(pk=ann.pk).update(is_active=False)
    client.force_login(user)
    assert client.get(f"/players/{name}/").status_code == 404


def test_the_most_met_opponents_come_first_and_the_rest_are_a_link_away(read, ann):
    for games in range(1, 7):
        rival = UserFactory(username=f"Met{games}")
        HeadToHead.objects.create(user=ann, opponent=rival, with_bots=False, games=games + 1)
    beats(ann, rival)
    page = read(ann, PAGES[0])
    assert "All opponents" in page
    assert "Met2</span></a>" in page
    assert "Met1</span></a>" not in page
    assert "Met1" in read(ann, f"{PAGES[1]}?page=nonsense")


def test_the_graph_holds_only_the_latest_changes(read, ann, user, monkeypatch):
    monkeypatch.setattr(players, "CHANGES_GRAPHED", 2)
    for _ in range(3):
        beats(ann, user)
    assert "From 1579 to" in read(ann, PAGES[0])


def test_the_leaderboard_lists_active_public_players_from_five_games_the_established_first(
    client, user
):
    rated("Second", days_ago=59)
    rated("First", mu=30)
    rated("Lucky", mu=40, sigma=7, games=5)
    rated("Provisional", sigma=6.1)
    rated("New", mu=40, sigma=7.5, games=4)
    rated("Lapsed", days_ago=61)
    rated("Deleted", is_active=False)
    make_private(rated("Private"))
    client.force_login(user)
    page = client.get("/leaderboard/")
    names = [row.user.username for row in page.context["leaders"]]
    assert names == ["First", "Second", "Lucky", "Provisional"]
    assert page.text.count(", provisional") == 2


def test_the_leaderboard_says_why_you_are_not_on_it(read, db):
    assert "Play 2 more" in read(rated("New", sigma=7.5, games=3), "/leaderboard/")
    make_private(hidden := rated("Hidden"))
    assert "Your profile is private" in read(hidden, "/leaderboard/")


def test_an_empty_leaderboard_says_how_to_get_on_it(read, user):
    page = read(user, "/leaderboard/")
    assert "The top spot is free" in page
    assert "last 60 days" in page


@pytest.mark.parametrize("games", [1, 6])
def test_query_counts_do_not_grow(client, ann, games, django_assert_num_queries):
    for number in range(games):
        beats(ann, rated(f"Rival{number}"))
    client.force_login(ann)
    for address, queries in zip(PAGES, (11, 6, 5), strict=True):
        with django_assert_num_queries(queries):
            client.get(address)


def test_a_rated_table_gets_the_usual_clock_and_is_remembered(client, user):
    client.force_login(user)
    client.post("/games/new/", RATED_TABLE)
    assert Game.objects.values_list("rated", "counts", "turn_seconds").get() == (True, True, 30)
    assert client.get("/games/new/").context["form"]["rated"].value()


@pytest.mark.parametrize(
    ("choice", "refusal"),
    [
        ({"turn_seconds": 0}, "needs a turn clock"),
        ({"preset": "quick"}, "needs the standard rules"),
        ({"size": 10}, "9 seats at most"),
        ({"size": 99}, "2 to 12 seats"),
    ],
)
def test_a_table_that_cannot_be_rated_is_refused_with_the_reason(client, user, choice, refusal):
    client.force_login(user)
    assert refusal in client.post("/games/new/", RATED_TABLE | choice).text
    assert not Game.objects.exists()


def test_rated_is_shown_in_lobby_room_and_table(read, ann, user):
    room = read(ann, waiting_room(ann, public=True, **RATED).get_absolute_url())
    assert "Rated" in room
    assert "Add a bot" not in buttons(room)
    assert "· Rated ·" in read(user, "/")
    game = started(HIGH, LOW, players=[ann, user], **RATED)
    assert "Round 1 · Rated" in read(ann, game.get_absolute_url())


def test_a_deleted_opponent_is_listed_only_for_the_player_who_met_them(read, ann, user):
    rival = UserFactory()
    beats(ann, rival)
    delete_account(rival)
    assert "Deleted player" in read(ann, PAGES[1])
    assert "Deleted player" not in read(user, PAGES[1])


def test_a_download_finds_its_player_in_any_case(client, ann):
    client.force_login(ann)
    assert client.get("/players/ANN/games.csv").status_code == 200


def test_a_head_to_head_count_leads_to_those_games_with_the_filters_named(read, ann):
    met, other = beats(ann, UserFactory(username="Rival")), beats(ann, UserFactory())
    address = "/players/Ann/?opponent=Rival&bots=no&stats=people"
    assert address.replace("&", "&amp;") in read(ann, PAGES[0])
    below_the_panel = read(ann, address).split("</datalist>")[1].split("</details>")[1]
    for text in met.id, "Against Rival", "People only", "Clear", "marks a provisional rating":
        assert text in below_the_panel
    assert other.id not in below_the_panel


def test_a_private_opponent_is_suggested_only_to_the_player_who_met_them(read, ann, user):
    rival = UserFactory(username="Rival")
    beats(ann, rival, public=True)
    make_private(rival)
    assert '<option value="Rival">' in read(ann, PAGES[0])
    assert '<option value="Rival">' not in read(user, PAGES[0])


def test_games_against_bots_alone_have_no_head_to_head(read, ann):
    played_out([ann, BOT])
    assert "Head to head" not in read(ann, PAGES[0])

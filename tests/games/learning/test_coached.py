import pytest

from accounts.models import User
from core.jobs.running import run_due
from games.display import coach
from games.history.verify import disagreements
from games.learning import coached
from games.models import Game, Mistake, Stats
from games.services import absence, seating
from tests.factories import UserFactory
from tests.games.learning.playing import hasty, play_through
from tests.games.tables import load, waiting_room


def test_doing_as_the_coach_says_meets_all_five_things_and_wins(user):
    titles = []

    def obedient(view, rng):
        tip = coach.tip(view, "Ada")
        titles.append(tip.title)
        return tip.action

    table = play_through(coached.play(user), obedient)
    assert list(dict.fromkeys(titles)) == [
        *("Collect one suit", "Take from the pile", "Knock", "Survive a knock", "Make 31")
    ]
    assert len(titles) == 11
    assert (table.state.places, table.state.lives, table.state.stopped) == (
        (1, 2),
        (3, None),
        False,
    )
    assert table.state.round.showdown.ending == "thirty_one"


@pytest.mark.parametrize("seed", range(6))
def test_any_legal_moves_get_advice_that_is_legal_and_the_game_ends_in_three_rounds(user, seed):
    def wayward(view, rng):
        assert coach.tip(view, "Ada").action in view.legal
        rng.seed(f"{seed}{view}")
        return rng.choice(view.legal)

    game = coached.play(user)
    table = play_through(game, wayward)
    assert table.finished
    assert table.round_number <= 3
    assert disagreements(game.id) == []


def test_it_counts_for_no_stats_and_leaves_no_mistakes_to_practise(user):
    play_through(coached.play(user), hasty)
    run_due()
    assert user.seats.get().accuracy < 90
    assert not Stats.objects.exists()
    assert not Mistake.objects.exists()


def test_a_visitor_is_taught_after_one_tap_and_a_second_tap_finds_the_same_game(client):
    first, second = (client.post("/learn/first-game/").url for _ in range(2))
    assert first == second
    assert User.objects.get().guest
    page = client.get(first).text
    assert "Only cards of one suit add up, so you hold 17" in page
    assert 'data-point="stock"' in page
    assert 'id="hint"' not in page


def test_skipping_closes_it_and_it_is_not_pressed_on_them_again(client, me):
    assert "Your first game" in client.get("/learn/").text
    game = coached.play(me)
    for _ in range(2):
        assert client.post("/learn/first-game/leave/", {"game": game.id}).url == "/learn/"
    assert "left unfinished" in client.get(game.get_absolute_url()).text
    page = client.get("/learn/").text
    assert "Your first game" not in page
    assert "Play the coached game" in page


def test_skip_on_an_old_page_leaves_a_newer_lesson_alone(client, me):
    old = play_through(coached.play(me)).game
    new = coached.play(me)
    client.post("/learn/first-game/leave/", {"game": old.id})
    assert load(new).playing
    assert load(old).finished


def test_resigning_ends_it_at_once(user):
    game = coached.play(user)
    absence.resign(game.id, user.pk, 1)
    assert load(game).state.places == (2, 1)


@pytest.mark.parametrize("finished", [False, True])
def test_in_a_friends_room_it_is_offered_and_the_start_calls_them_back(
    client, me, finished, time_machine
):
    host = UserFactory()
    room = waiting_room(host, me)
    assert "Teach me" in client.get(room.get_absolute_url()).text
    lesson = client.post("/learn/first-game/", {"room": room.id}).url
    time_machine.shift(1)
    if finished:
        play_through(Game.objects.get(lesson="coached"))
    revision = Game.objects.get(lesson="coached").revision
    assert "has started" not in client.get(lesson).text
    seating.start(room.id, host.pk)
    coached.tell_of_the_start(load(room), seating=True)  # which follows the commit
    assert Game.objects.get(lesson="coached").revision > revision
    assert "Your friends’ game has started" in client.get(lesson).text
    assert (
        client.post("/learn/first-game/leave/", {"game": lesson.split("/")[2]}).url
        == room.get_absolute_url()
    )


def test_it_is_not_offered_at_a_rated_table_or_to_someone_who_has_played(client, me):
    rated = waiting_room(UserFactory(), me, rated=True, turn_seconds=30)
    assert "Teach me" not in client.get(rated.get_absolute_url()).text
    play_through(coached.play(me))
    assert "Teach me" not in client.get(waiting_room(UserFactory(), me).get_absolute_url()).text


@pytest.mark.parametrize("room", ["nosuchroom", "\0", "x" * 500])
def test_a_room_that_does_not_exist_is_ignored(client, me, room):
    client.post("/learn/first-game/", {"room": room})
    assert Game.objects.get().lesson_key == ""

import re

import pytest

from accounts.deletion import delete_account
from accounts.models import Profile
from core.jobs.running import run_due
from games.history.rebuild import rebuild
from games.models import Game, Seat, Turn
from games.services import absence
from tests.factories import UserFactory
from tests.games.tables import HIGH, LOW, buttons, finished, play, player, started

pytestmark = pytest.mark.django_db
ONE_LIFE = {"lives": 1, "free_ride": False}
MARK = "Inaccuracy|Mistake|Blunder"


def passed_up_31(other_hand=HIGH, **options):
    """Seat 0 knocks on 21 with the queen that makes 31 on the pile."""
    game = started("AH KH 2C", other_hand, upcard="QH", house_rules=ONE_LIFE, **options)
    play(game, "knock", "stand")
    return game


def took_31(**options):
    game = started("AH KH 2C", HIGH, upcard="QH", house_rules=ONE_LIFE, **options)
    play(game, "pile", "discard 2C")
    return game


def read(client, game, page="review/", **query):
    client.force_login(player(game, 0))
    return client.get(f"/games/{game.id}/{page}", query)


def accuracy_of(client, game):
    """As the profile fetches it: again, once the job that it asked for has run."""
    address = f"/players/{player(game, 0).username}/accuracy/"
    client.get(address)
    run_due()
    return client.get(address)


@pytest.mark.parametrize("page", ["review/", "review/again/1/"])
def test_a_game_is_reviewed_by_its_players_alone_until_it_is_shared(client, user, page):
    game = passed_up_31()
    address = f"/games/{game.id}/{page}"
    assert client.get(address).url.startswith("/accounts/login/")
    client.force_login(user)
    assert client.get(address).status_code == 403
    client.force_login(player(game, 1))
    assert client.get(address).status_code == 200
    client.logout()
    Game.objects.update(shared=True)
    assert client.get(address).status_code == 200


@pytest.mark.parametrize("page", ["review/", "review/again/1/"])
def test_a_running_game_has_no_review(client, page):
    assert read(client, started(LOW, HIGH), page).status_code == 403


@pytest.mark.parametrize("page", ["", "summary/", "replay/"])
def test_a_finished_games_pages_lead_to_its_review(client, page):
    game = finished()
    assert f'href="/games/{game.id}/review/' in read(client, game, page).text


def test_passing_up_31_is_the_costliest_moment_with_its_reason(client):
    game = passed_up_31()
    page = read(client, game)
    assert [moment["played"] for moment in page.context["costliest"]] == ["knocked"]
    assert "Taking the queen of hearts makes 31" in page.text
    assert f"/games/{game.id}/replay/1/1/?seat=0" in page.text
    assert "You began with a chance of 50% and did not win." in page.text


def test_the_best_move_every_time_scores_100(client):
    page = read(client, took_31())
    assert page.context["accuracy"] == 100
    assert "every decision was the best or close to it" in page.text


@pytest.mark.parametrize(("asked", "shown"), [("", 1), ("0", 0), ("9", 1), ("²", 1)])
def test_the_seat_is_your_own_unless_you_ask_for_another(client, asked, shown):
    game = finished()
    client.force_login(player(game, 1))
    assert client.get(f"/games/{game.id}/review/", {"seat": asked}).context["seat"].number == shown


def test_the_stand_ins_turns_are_left_out(client):
    game = passed_up_31()
    Turn.objects.filter(number=1).update(stand_in=True)
    page = read(client, game)
    assert "The stand-in played 1 turn for you" in page.text
    assert "made no decisions" in page.text
    assert "makes 31" not in read(client, game, "replay/1/1/").text


def test_only_a_standard_game_is_not_called_approximate(client):
    standard = started(LOW, HIGH)
    play(standard, "knock", "stand")
    absence.resign(standard.id, player(standard, 0).pk, 1)
    assert "approximate" not in read(client, standard).text
    assert "This review is approximate" in read(client, finished()).text


def test_the_replay_marks_a_move_only_if_that_hand_is_on_show(client):
    game = passed_up_31()
    for query in ({"seat": 0}, {"seat": 1, "cards": "all"}):
        page = read(client, game, "replay/1/1/", **query).text
        assert re.search(MARK, page)
        assert "makes 31" in page
    page = read(client, game, "replay/1/1/", seat=1).text
    assert not re.search(MARK, page)
    assert "makes 31" not in page


def test_a_puzzle_is_answered_with_the_tables_buttons(client):
    game = passed_up_31()
    offered = buttons(read(client, game, "review/again/1/").text)
    assert set(offered) == {"Draw from the stock", "Take the queen of hearts", "Knock"}
    right = read(client, game, "review/again/1/", command=offered["Take the queen of hearts"])
    wrong = read(client, game, "review/again/1/", command=offered["Knock"])
    assert ">Right<" in right.text
    assert ">Not the best<" in wrong.text
    assert "makes 31" in wrong.text
    assert re.search(r"You knocked\. In the game, \S+ did the same\.", wrong.text)


def test_a_puzzle_is_the_same_whatever_the_hidden_cards_were(client):
    players = UserFactory.create_batch(2)
    games = [passed_up_31(hand, players=players) for hand in (HIGH, "KD QD 8D")]
    pages = {read(client, game, "review/again/1/").text.replace(game.id, "") for game in games}
    assert len(pages) == 1


@pytest.mark.parametrize("command", ["stand", "move:1:discard ZZ", "discard 2C", "\0"])
def test_an_impossible_answer_asks_again(client, command):
    assert "not a move" in read(client, passed_up_31(), "review/again/1/", command=command).text


@pytest.mark.parametrize("number", [0, 2])
def test_there_is_no_puzzle_beyond_the_mistakes(client, number):
    assert read(client, passed_up_31(), f"review/again/{number}/").status_code == 404


def test_a_faultless_game_has_nothing_to_try_again(client):
    assert "Nothing to try again" in read(client, took_31(), "review/again/1/").text


def test_accuracy_is_worked_out_after_the_profile_and_kept_until_a_rebuild(client):
    game = took_31()
    client.force_login(player(game, 0))
    assert "/accuracy/" in client.get(f"/players/{player(game, 0).username}/").text
    assert not Seat.objects.exclude(accuracy=None).exists()
    assert ">100%<" in accuracy_of(client, game).text
    assert game.seats.get(number=0).accuracy == 100
    rebuild(lambda *_: None)
    assert not Seat.objects.exclude(accuracy=None).exists()


def test_accuracy_leaves_out_unshared_games_and_private_profiles(client, user):
    game = took_31()
    assert accuracy_of(client, game).status_code == 302
    client.force_login(user)
    assert "100%" not in accuracy_of(client, game).text
    Game.objects.update(shared=True)
    assert "100%" in accuracy_of(client, game).text
    profile = player(game, 0).profile
    profile.private = True
    profile.save()
    assert "100%" not in accuracy_of(client, game).text


def make_private(game, seat):
    Profile.objects.filter(user=player(game, seat)).update(private=True)


@pytest.mark.parametrize("viewer", ["visitor", "member", "opponent"])
@pytest.mark.parametrize("how", ["private", "deleted", "erased"])
def test_a_private_players_play_is_judged_for_nobody_else(client, user, viewer, how):
    game = passed_up_31(public=True)
    make_private(game, 0)
    if how == "deleted":
        delete_account(player(game, 0))
    elif how == "erased":
        player(game, 0).delete()
    if viewer != "visitor":
        client.force_login(user if viewer == "member" else player(game, 1))
    for address in "review/", "review/again/1/", "replay/1/1/":
        page = client.get(f"/games/{game.id}/{address}?seat=0&cards=all", follow=True)
        assert page.status_code == 200
        assert not re.search(f"{MARK}|makes 31|Accuracy|best move|review/\\?seat=0", page.text)
    page = client.get(f"/games/{game.id}/review/")
    assert (page.context["seat"].number, page.context["others"]) == (1, [])


def test_a_private_player_still_reviews_their_own_game_and_a_bots(client):
    game = passed_up_31()
    make_private(game, 0)
    game.seats.filter(number=1).update(user=None, bot="steady")
    assert "Blunder" in read(client, game, "replay/1/1/").text
    assert "Find the best move" in read(client, game, "review/again/1/").text
    assert all("Accuracy" in read(client, game, seat=seat).text for seat in (0, 1))


def test_with_every_player_private_the_review_says_so(client):
    game = passed_up_31(public=True)
    Profile.objects.update(private=True)
    assert "This review is private" in client.get(f"/games/{game.id}/review/").text

import re

import pytest

from core import limits
from games.models import Game, Turn
from games.services import absence
from tests.factories import UserFactory
from tests.games.results import deal
from tests.games.tables import HIGH, LOW, finished, idle, play, player, started

pytestmark = pytest.mark.django_db
ONE_LIFE = {"lives": 1, "free_ride": False}


def two_turns_and_a_knock(other_hand=HIGH, **options):
    game = started(LOW, other_hand, house_rules=ONE_LIFE, **options)
    play(game, "stock", "discard 5D", "stock", f"discard {other_hand[-2:]}", "knock", "stand")
    return game


def at(game, move, query=""):
    return f"/games/{game.id}/replay/1/{move}/{query}"


def link(page, name):
    found = re.search(rf'<a id="{name}"[^>]*href="([^"]*)"', page.text)
    return found and found[1].replace("&amp;", "&")


def test_a_game_by_link_is_replayed_by_its_players_alone_until_it_is_shared(client, user):
    game = finished()
    assert client.get(at(game, 0)).url.startswith("/accounts/login/")
    client.force_login(user)
    assert client.get(at(game, 0)).status_code == 403
    client.force_login(player(game, 0))
    assert client.get(at(game, 0)).status_code == 200
    client.logout()
    Game.objects.update(shared=True)
    assert "king of spades" in client.get(at(game, 0)).text.lower()


def test_a_running_game_has_no_replay_even_for_its_players(client):
    game = started(LOW, HIGH, spectators=True)
    client.force_login(player(game, 0))
    assert client.get(at(game, 0, "?cards=all")).status_code == 403


def test_as_i_saw_it_is_the_same_whatever_the_hidden_cards_were(client):
    players = UserFactory.create_batch(2)
    one = two_turns_and_a_knock("KS QS 9S", players=players, stock="5D 6D")
    other = two_turns_and_a_knock("AH JH 9S", players=players, stock="5D 8C")
    client.force_login(players[0])

    def seen(game, move, query=""):
        page = client.get(at(game, move, query)).text.replace(game.id, "")
        return re.sub(r'name="csrfmiddlewaretoken" value="\w+"', "", page)

    assert [seen(one, move) == seen(other, move) for move in range(7)] == [True] * 6 + [False]
    assert seen(one, 0, "?cards=all") != seen(other, 0, "?cards=all")
    assert seen(one, 0, "?seat=1") != seen(other, 0, "?seat=1")


@pytest.mark.parametrize(
    ("query", "moves"), [("?seat=0", [1, 2, 4, 5, 6]), ("?seat=0&cards=all", [1, 2, 3, 4, 5, 6])]
)
def test_next_turn_stops_at_a_draw_only_if_the_cards_are_on_show(client, query, moves):
    game = two_turns_and_a_knock(public=True)
    visited = [at(game, 0, query)]
    while following := link(client.get(visited[-1]), "next-turn"):
        visited.append(following)
    assert visited[1:] == [at(game, move, query) for move in moves]
    assert " wins</b>" in client.get(visited[-1]).text


def test_the_round_buttons_lead_to_deals(client):
    game = started(LOW, HIGH, public=True)
    play(game, "knock", "stand")
    deal(game, LOW, HIGH)
    idle(game, 1)
    absence.resign(game.id, player(game, 1).pk, 2)
    page = client.get(at(game, 2, "?seat=0"))
    assert link(page, "previous-round") == at(game, 0, "?seat=0")
    assert link(page, "next-round") == f"/games/{game.id}/replay/2/0/?seat=0"


def test_a_resignation_that_ends_the_game_is_its_last_position(client):
    game = started(LOW, HIGH, public=True)
    idle(game, 1)
    absence.resign(game.id, player(game, 0).pk, 1)
    assert f"{player(game, 0).name} resigned" in client.get(at(game, 3)).text


def test_the_stand_ins_turns_are_marked(client):
    game = two_turns_and_a_knock(public=True)
    Turn.objects.filter(number=2).update(stand_in=True)
    marked = [move for move in range(7) if ">Stand-in<" in client.get(at(game, move)).text]
    assert marked == [3, 4]
    assert f"{player(game, 1).name}’s stand-in drew" in client.get(at(game, 5)).text


@pytest.mark.parametrize(("slid_to", "move"), [("2", 2), ("3", 0), ("²", 0), ("9" * 5000, 0)])
def test_the_slider_leads_to_a_positions_own_address(client, slid_to, move):
    game = finished(public=True)
    response = client.get(f"/games/{game.id}/replay/", {"at": slid_to, "seat": "1"})
    assert response.url == at(game, move, "?seat=1")


def test_a_position_that_never_was_is_not_found(client):
    assert client.get(at(finished(public=True), 3)).status_code == 404


def test_a_step_does_not_read_the_whole_game_again(client, django_assert_num_queries):
    game = finished(public=True)
    client.get(at(game, 0))
    with django_assert_num_queries(4):  # the game, its seats, who is private, the stand-in's turns
        client.get(at(game, 1))


def test_stepping_is_limited_in_rate(client, monkeypatch):
    monkeypatch.setattr(limits.REPLAY_STEPS, "rate", (1, 60))
    game = finished(public=True)
    assert [client.get(at(game, 0)).status_code for _ in range(2)] == [200, 429]


def test_the_last_position_headlines_the_winner_and_links_to_the_summary(client):
    game = finished(public=True)
    page = client.get(at(game, 2)).text
    assert f'<p class="prompt"><b>{player(game, 1).name} wins</b>' in page
    assert f'<a href="/games/{game.id}/summary/">See the summary' in page
    assert "See the summary" not in client.get(at(game, 1)).text


def test_only_all_cards_shows_another_hands_value_before_the_showdown(client):
    game = two_turns_and_a_knock("KS QS 9S", public=True)
    assert '"points">29</b>' in client.get(at(game, 0, "?seat=0&cards=all")).text
    assert '"points">29</b>' not in client.get(at(game, 0, "?seat=0")).text


def test_the_near_hand_is_named_for_its_owner(client):
    game = finished()
    client.force_login(player(game, 0))
    assert 'aria-label="Your hand"' in client.get(at(game, 0)).text
    assert f'aria-label="{player(game, 1).name}’s hand"' in client.get(at(game, 0, "?seat=1")).text

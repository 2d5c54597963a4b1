"""What the summary, replay and review say of a game that did not run its course."""

import re

import pytest

from games.engine import stop
from games.engine.steps import Step
from games.services import moves, records
from games.services.change import changing
from tests.games.results import deal, resign
from tests.games.tables import HIGH, LOW, MIDDLE, idle, load, play, player, started

pytestmark = pytest.mark.django_db


def leading():
    """Seat 0 has won round 1, and the hands are on show."""
    game = started(HIGH, LOW, public=True)
    play(game, "knock", "stand")
    return game


def get(client, game, page, seat=0):
    client.force_login(player(game, seat))
    return client.get(f"/games/{game.id}/{page}", follow=True)


def test_the_round_dealt_for_a_resignation_is_in_the_record_and_nowhere_else(client):
    game = leading()
    resign(game, 0)
    assert [each.get("resigned") for each in records.record_of(load(game))["rounds"]] == [None, [0]]
    summary, replay, review = (
        get(client, game, page) for page in ("summary/", "replay/1/3/", "review/")
    )
    assert "· 1 round ·" in summary.text
    assert summary.context["lives"] == [
        (player(game, 0).name, [3, None]),
        (player(game, 1).name, [3, 2]),
    ]
    assert "Round 1 of 1" in replay.text
    assert f"{player(game, 1).name} wins" in replay.text
    assert [row for _, row in review.context["chances"]] == [[50, 64, 0], [50, 36, 100]]
    assert review.context["moments"] == ["Round 1", "End"]
    assert " is out" not in replay.text
    for page in summary, replay:
        assert f"{player(game, 0).name} resigned." in page.text
    for page in summary, replay, review:
        assert not re.search("[Rr]ound 2|replay/2/", page.text)


def test_an_address_of_that_round_leads_to_the_end(client):
    game = leading()
    resign(game, 0)
    assert get(client, game, "replay/2/0/").redirect_chain[0][0].endswith("/replay/1/3/?seat=0")
    assert get(client, game, "replay/2/1/").status_code == 404


def test_a_round_with_a_turn_in_it_still_counts(client):
    game = leading()
    deal(game, HIGH, LOW)
    idle(game, 1)
    resign(game, 0)
    assert "· 2 rounds ·" in get(client, game, "summary/").text


@pytest.mark.parametrize("turns", [None, 1])
def test_resigning_while_leading_is_not_bad_luck(client, turns):
    game = leading()
    if turns:
        deal(game, HIGH, LOW)
        idle(game, turns)
    resign(game, 0)
    loser, winner = (get(client, game, "review/", seat).context["luck"] for seat in (0, 1))
    ahead = int(re.search(r"did not win\. You resigned when your chance stood at (\d+)%", loser)[1])
    assert 60 < ahead < 70
    assert "was on your side" in loser
    assert f"won. The last opponent resigned when your chance stood at {100 - ahead}%" in winner
    assert "was not on your side" in winner


def test_resigning_at_once_is_told_as_that(client):
    game = started(HIGH, LOW)
    resign(game, 0)
    assert f"{player(game, 0).name} resigned." in get(client, game, "replay/").text
    assert (
        "You resigned before any hands were shown" in get(client, game, "review/").context["luck"]
    )


def test_a_resignation_that_does_not_end_the_game_is_told_too(client):
    game = started(HIGH, LOW, MIDDLE, house_rules={"lives": 1, "free_ride": False})
    resign(game, 2)
    with changing(game.id) as table:
        moves.finish(table)
    name = player(game, 2).name
    assert f"{name} resigned, and will be out when" in get(client, game, "replay/").text
    assert f"{name} resigned." in get(client, game, "summary/").text
    assert "You resigned" in get(client, game, "review/", 2).context["luck"]
    assert "You resigned" not in get(client, game, "review/", 0).context["luck"]


def test_time_being_called_is_not_luck(client):
    game = leading()
    with changing(game.id) as table:
        moves.take(table, Step(stop(table.state)))
    story = get(client, game, "review/").context["luck"]
    assert re.search(r"and won\. Time was called when your chance stood at 6\d%", story)

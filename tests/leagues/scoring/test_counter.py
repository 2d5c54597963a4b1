from html import unescape

import pytest

from games.engine import Rules
from leagues.scoring.counter import count

ON_ITS_OWN = "/lives/?names=Ann,Bob,Cy&lives=3&failed_knock=2&free_ride=on"


def after(*rounds, **rules):
    """Each round is "lowest-knocker-31" for players 1, 2 and 3."""
    return count([1, 2, 3], rounds, Rules(**rules))


@pytest.mark.parametrize(
    ("taps", "lives"),
    [
        ("1-2-", (2, 3, 3)),
        ("1.2-3-", (2, 2, 3)),
        ("1-1-", (1, 3, 3)),
        ("1.2-1-", (3, 2, 3)),
        ("-1-3", (2, 2, 3)),
    ],
    ids=["lowest", "tie", "failed knock", "knocker tied is safe", "thirty-one"],
)
def test_a_round_costs_what_the_rules_say(taps, lives):
    assert after(taps).lives == lives


def test_house_rules_apply():
    assert after("1-1-", failed_knock=1, lives=5).lives == (4, 5, 5)


def test_the_free_ride_comes_before_going_out():
    assert after("1--", lives=1).lives[0] == 0
    assert after("1--", "1--", lives=1).lives[0] is None


def test_players_who_go_out_together_share_a_place():
    assert after("--2", lives=1, free_ride=False).ranking() == {1: 2, 2: 1, 3: 2}


def test_a_round_that_would_put_everyone_out_costs_nothing():
    spared = after("1.2.3--", lives=1, free_ride=False)
    assert spared.spared
    assert spared.lives == (1, 1, 1)


def test_a_round_lost_by_someone_who_left_costs_the_others_nothing():
    assert after("9-1-").lives == (3, 3, 3)


def test_the_counter_on_its_own_needs_no_account_and_survives_a_reload(client, db):
    address = client.get(f"{ON_ITS_OWN}&do=round&lowest=0&knocker=0").url
    assert [row.lives for row in client.get(address).context["rows"]] == [1, 3, 3]
    assert [row.lives for row in client.get(address).context["rows"]] == [1, 3, 3]
    undone = client.get(f"{address}&do=undo", follow=True)
    assert [row.lives for row in undone.context["rows"]] == [3, 3, 3]


@pytest.mark.parametrize(
    ("extra", "sentence"),
    [
        ("do=round", "Tap who had the lowest hand"),
        ("do=round&lowest=7", "Only players who are still in"),
        ("do=round&lowest=0&knocker=1&knocker=2", "Only one player can knock"),
        ("do=round&lowest=0&thirty_one=0", "both 31 and the lowest"),
        ("r=nonsense", "could not be read"),
        ("names=Ann", "Write 2 to 12 names"),
    ],
)
def test_the_counter_on_its_own_explains_bad_input(client, db, extra, sentence):
    assert sentence in unescape(client.get(f"{ON_ITS_OWN}&{extra}").text)

"""No test here asks for the database, so touching it would fail."""

import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games.bots.selfplay import wilson_interval
from games.engine.record import complete
from tests.games.records import without_outcomes


def simulate(*options):
    out, err = StringIO(), StringIO()
    usual = ["--bots=steady,steady", "--games=10", "--seed=1"]
    call_command("simulate", *usual, *options, stdout=out, stderr=err)
    return out.getvalue().splitlines(), err.getvalue().splitlines()


def records(*options):
    return [json.loads(line) for line in simulate("--records", *options)[0]]


def test_each_seat_gets_its_win_rate_and_wilson_interval():
    (_, *rows), _ = simulate()
    assert len(rows) == 2
    for seat, row in enumerate(rows):
        wins = sum(record["places"][seat] == 1 for record in records())
        low, high = wilson_interval(wins, 10)
        assert (
            row.split() == f"{seat} steady {wins} {wins / 10:.1%} {low:.1%} to {high:.1%}".split()
        )


def test_progress_goes_to_standard_error():
    assert simulate()[1][-1] == "Played 10 of 10"
    assert simulate("--verbosity=0")[1] == []


def test_records_name_the_bots_and_replay_to_the_same_outcomes():
    games = records("--bots=steady,steady,steady", '--rules={"lives": 1, "decks": 2}')
    assert len(games) == 10
    for record in games:
        assert (record["seats"], record["rules"]) == (["steady"] * 3, {"lives": 1, "decks": 2})
        assert complete(without_outcomes(record)) == record


def test_a_seed_repeats_exactly_and_another_does_not():
    assert records() == records() != records("--seed=-1")


def test_the_first_dealer_is_random():
    assert {record["rounds"][0]["dealer"] for record in records()} == {0, 1}


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ("--bots=steady", "A game seats 2 to 9"),
        ("--bots=steady,wobbly", "No bot is called 'wobbly'. Choose from: .*steady"),
        ("--games=0", "--games must be a whole number from 1 to 10,000,000"),
        ("--games=many", "--games must be a whole number"),
        ("--seed=" + "9" * 5000, "--seed must be a whole number"),
        ("--rules=lives", "--rules must be a JSON object"),
        ("--rules=" + "[" * 1000, "--rules must be a JSON object"),
        ("--rules=" + " " * 1001, "at most 1,000 characters"),
        ('--rules={"lives": NaN}', "lives must be a whole number from 1 to 9"),
        ('--rules={"jokers": 1}', "Unknown house rule 'jokers'"),
    ],
    ids=lambda text: text[:24],
)
def test_a_wrong_option_gets_a_sentence(option, message):
    with pytest.raises(CommandError, match=message):
        simulate(option)

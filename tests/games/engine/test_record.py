import pytest

from games.engine import KNOCK, STOCK, discard
from games.engine.record import RecordError, complete, record_of, steps_of
from games.engine.steps import move_step
from tests.games.records import one_round, sample, without_outcomes
from tests.games.stacking import stacked_deck

LOW, MIDDLE, HIGH, BLITZ = "9C 8C KD", "QD JD 4D", "KC QC JC", "AS KS QS"
# Two players throw every card of the stock, leaving these under the top of the pile.
*UNDER, TOP = stacked_deck(LOW, HIGH)[6:]
EMPTY_THE_STOCK = [f"stock {card}" for card in (*UNDER[1:], TOP)]


def refusal(record):
    with pytest.raises(RecordError) as caught:
        complete(record)
    return str(caught.value)


def test_outcomes_are_filled_in_on_a_copy():
    record = without_outcomes(sample())
    assert complete(record) == sample()
    assert record == without_outcomes(sample())


def test_a_replayed_game_is_written_as_it_was_read():
    assert record_of(steps_of(sample()), sample()["seats"]) == sample()


def test_the_steps_are_the_deal_and_each_half_of_a_turn():
    deal, *moves = steps_of(one_round(LOW, HIGH, turns=["stock KD", "knock"]))
    assert deal.deck == stacked_deck(LOW, HIGH)
    assert [(s.seat, s.action) for s in moves] == [(0, STOCK), (0, discard("KD")), (1, KNOCK)]


def test_unknown_keys_are_kept():
    record = sample() | {"event": {"club": "Tuesdays"}}
    record["rounds"][1]["note"] = ["lucky"]
    assert complete(without_outcomes(record)) == record


def test_an_unfinished_round_and_game_have_no_outcome_keys():
    record = one_round(LOW, HIGH, turns=["knock"])
    assert complete(record) == record


def test_handicaps_set_the_lives():
    record = one_round(BLITZ, LOW) | {"rules": {}, "start_lives": [1, 5]}
    assert complete(record)["rounds"][0]["lives"] == [1, 4]
    assert record_of(steps_of(record), "AB") == complete(record)


def test_a_restock_is_drawn_from_top_first():
    turns = [*EMPTY_THE_STOCK, f"stock {UNDER[-1]}"]
    record = one_round(LOW, HIGH, turns=turns, restocks=[" ".join(UNDER[::-1])])
    assert record_of(steps_of(record), "AB")["rounds"] == record["rounds"]


def test_a_half_played_turn_and_its_restock_are_not_written():
    record = one_round(LOW, HIGH, turns=EMPTY_THE_STOCK)
    steps = list(steps_of(record))
    steps.append(move_step(steps[-1].state, 1, STOCK, UNDER))
    assert record_of(steps, "AB")["rounds"] == record["rounds"]


@pytest.mark.parametrize("restocks", [[], [""], [" ".join([*UNDER, TOP])], ["ZZ"]])
def test_a_missing_or_impossible_restock_names_its_turn(restocks):
    record = one_round(LOW, HIGH, turns=[*EMPTY_THE_STOCK, "stock KC"], restocks=restocks)
    assert refusal(record).startswith("Round 1, turn 46: ")


def test_a_seat_that_resigned_is_out_after_the_round():
    record = one_round(HIGH, MIDDLE, LOW, turns=["knock", "stand", "stand"], resigned=[0])
    assert complete(record)["rounds"][0]["lives"] == [None, 3, 2]


def test_a_resignation_that_ends_the_game_comes_after_the_turns():
    record = one_round(HIGH, LOW, turns=["knock"], resigned=[0])
    assert complete(record) == record | {"places": [2, 1]}
    assert [step.action for step in steps_of(record)] == [None, KNOCK, None]


def test_a_dealt_31_does_not_come_before_a_resignation():
    record = one_round(BLITZ, LOW, resigned=[0])
    assert complete(record) == record | {"places": [2, 1]}


def test_a_game_ended_by_resignation_cannot_also_finish_its_round():
    assert "mid-round" in refusal(one_round(HIGH, LOW, turns=["knock", "stand"], resigned=[0]))


def test_a_stopped_game_ranks_by_lives():
    record = without_outcomes(sample()) | {"stopped": True}
    del record["rounds"][2]["turns"][3:], record["rounds"][3]
    assert complete(record)["places"] == [1, 3, 2]
    assert "lives" not in complete(record)["rounds"][2]


def test_a_game_stopped_before_its_first_deal_is_a_tie():
    assert complete(one_round(LOW, HIGH) | {"rounds": [], "stopped": True})["places"] == [1, 1]


@pytest.mark.parametrize(
    ("number", "change", "message"),
    [
        (1, {"turns": ["knock", "stock AS"]}, "Round 1, turn 2: You do not hold"),
        (1, {"turns": ["knock", "knock"]}, "Round 1, turn 2: Someone has knocked"),
        (1, {"turns": ["knock", "stock"]}, "Round 1, turn 2: A turn is written"),
        (1, {"turns": [7]}, "Round 1, turn 1: A turn is written"),
        (1, {"turns": ["knock"]}, "Round 1, turn 2: This turn is missing"),
        (2, {"turns": ["stock 4D", "stand"]}, "Round 2, turn 2: The round is over"),
        (2, {"turns": "knock"}, 'Round 2: "turns" must be a list'),
        (2, {"dealer": 0}, "Round 2: The dealer must be seat 2"),
        (1, {"dealer": -1}, "Round 1: The dealer must be one of the seats"),
        (1, {"dealer": True}, 'Round 1: "dealer" must be a whole number'),
        (3, {"deck": "AS " * 52}, "Round 3: The deck must be 52 cards"),
        (3, {"deck": "10H"}, "Round 3: '10H' is not a card"),
        (3, {"restocks": ["AS"]}, 'Round 3: "restocks" holds a new stock that no turn'),
        (3, {"resigned": [1]}, "Round 3: Only a player who is still in"),
        (3, {"resigned": [0, 2]}, "Round 3: The last player in cannot resign"),
        (1, {"resigned": [0, 0]}, 'Round 1: "resigned" names a seat twice'),
        (1, {"values": [24, 11, 28]}, 'Round 1: "values" disagrees with the play: [24, 11, 27]'),
        (1, {"lives": [True, False, True]}, 'Round 1: "lives" disagrees'),
        (4, {"turns": []}, 'Round 4: "values" is stated, but'),
    ],
)
def test_a_wrong_round_is_named_with_its_turn(number, change, message):
    record = sample()
    record["rounds"][number - 1] |= change
    assert refusal(record).startswith(message)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": "thirtyone/2"}, '"format" must be'),
        ({"rules": {"jokers": 2}}, "Unknown house rule 'jokers'"),
        ({"rules": []}, '"rules" must be an object'),
        ({"seats": ["Rosa"]}, "A game seats 2 to 9"),
        ({"seats": [1, 2, 3]}, '"seats" must be a list of texts'),
        ({"start_lives": [1, 1]}, "Each seat starts with"),
        ({"stopped": 1}, '"stopped" must be true or false'),
        ({"stopped": True}, '"stopped" is true, but the game had already ended'),
        ({"places": [1, 2, 3]}, '"places" disagrees'),
        ({"rounds": []}, '"places" is stated, but'),
        ({"rounds": [None]}, "Round 1: A round must be"),
        ({"rounds": [{}]}, 'Round 1: "dealer" is missing'),
        ({"rounds": sample()["rounds"] * 2}, "Round 5: The game is over"),
    ],
)
def test_a_wrong_record_says_what_is_wrong(change, message):
    assert refusal(sample() | change).startswith(message)

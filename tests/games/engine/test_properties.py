"""What holds in every game, under any house rules, however badly it is played."""

import json
from contextlib import suppress
from io import BytesIO
from random import Random

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from games import engine
from games.engine import KNOCK, PILE, STAND, STOCK, IllegalMove, Malformed, Rules, snapshot
from games.engine.record import RecordError, complete, record_of, steps_of
from games.engine.record_file import read_records
from games.engine.rules import CHOICES
from games.engine.steps import Step, shuffle_and_deal, shuffle_and_move
from tests.games.records import sample, without_outcomes

quick = settings(
    max_examples=60,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
EVERY_ACTION = (STOCK, PILE, KNOCK, STAND, *map(engine.discard, engine.full_deck()))


@st.composite
def games(draw, longest=300):
    """The steps of a game that may be cut short, stopped, or resigned from at any moment."""
    rules = Rules(**{key: draw(st.sampled_from(choices)) for key, choices in CHOICES.items()})
    seats = draw(st.integers(2, rules.max_seats))
    handicaps = draw(st.none() | st.lists(st.integers(1, 2), min_size=seats, max_size=seats))
    rng = Random(draw(st.integers(0, 2**32)))
    resigning = draw(st.sampled_from([0, 0.01, 0.1]))
    knocking = draw(st.sampled_from([0.01, 1]))
    steps = [shuffle_and_deal(engine.new_game(rules, seats, handicaps), rng)]
    for _ in range(rng.randrange(longest)):
        if not steps[-1].state.over:
            steps.append(random_step(steps[-1].state, rng, resigning, knocking))
    if not steps[-1].state.over and draw(st.booleans()):
        steps.append(Step(engine.stop(steps[-1].state)))
    return steps


def random_step(state, rng, resigning, knocking):
    resigned = [rng.choice(state.seats_in)] if rng.random() < resigning else []
    if state.to_play is None:
        return shuffle_and_deal(state, rng, resigned)
    if resigned:
        return Step(engine.resign(state, *resigned))
    legal = engine.legal_actions(state, state.to_play)
    weights = [{KNOCK: knocking, STOCK: 3}.get(action, 1) for action in legal]
    return shuffle_and_move(state, state.to_play, rng.choices(legal, weights)[0], rng)


def with_hidden_cards_shuffled(state, viewer, rng):
    round_ = state.round
    secret = [] if round_.showdown else [s for s in range(len(round_.hands)) if s != viewer]
    hidden = [*round_.stock, *(card for seat in secret for card in round_.hands[seat])]
    rng.shuffle(hidden)
    hands = tuple(
        tuple(hidden.pop() for _ in hand) if seat in secret else hand
        for seat, hand in enumerate(round_.hands)
    )
    return state._replace(round=round_._replace(hands=hands, stock=tuple(hidden)))


@quick
@given(games())
def test_no_card_is_ever_lost_or_doubled(steps):
    deck = sorted(engine.full_deck(steps[0].state.rules.decks))
    for round_ in (step.state.round for step in steps):
        assert sorted(sum(round_.hands, round_.stock + round_.pile)) == deck


@quick
@given(games())
def test_a_place_is_one_more_than_the_number_of_seats_ahead(steps):
    state = steps[-1].state
    places = (state if state.over else engine.stop(state)).places
    assert all(place == 1 + sum(other < place for other in places) for place in places)


@quick
@given(games())
def test_the_legal_actions_are_exactly_those_that_can_be_played(steps):
    for state in (step.state for step in steps[-6:]):
        for seat in {0, state.round.to_play}:
            accepted = []
            for action in EVERY_ACTION:
                with suppress(IllegalMove):
                    accepted.append(shuffle_and_move(state, seat, action, Random(0)).action)
            assert sorted(accepted) == sorted(engine.legal_actions(state, seat))


@quick
@given(games())
def test_a_view_does_not_depend_on_cards_the_viewer_may_not_know(steps):
    rng = Random(0)
    for state in (step.state for step in steps[-6:]):
        for viewer in (None, *range(len(state.lives))):
            other = with_hidden_cards_shuffled(state, viewer, rng)
            assert engine.view_for(other, viewer) == engine.view_for(state, viewer)


@quick
@given(games())
def test_a_snapshot_survives_json_with_its_types(steps):
    for state in (step.state for step in steps[::-20]):
        assert repr(snapshot.load(json.loads(json.dumps(snapshot.dump(state))))) == repr(state)


@settings(quick, max_examples=150)
@given(games())
def test_a_record_replays_to_the_same_outcomes(steps):
    state = steps[-1].state
    names = [f"Seat {seat}" for seat in range(len(state.lives))]
    record = json.loads(json.dumps(record_of(steps, names)))
    replayed = list(steps_of(without_outcomes(record)))
    assert (replayed[-1].state.lives, replayed[-1].state.places) == (state.lives, state.places)
    assert complete(without_outcomes(record)) == record == record_of(replayed, names)


any_json = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 3) | st.floats() | st.text("AS7H knoc", max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from([*CHOICES]), inner),
    max_leaves=4,
)
TOP_KEYS = [*sample(), "start_lives", "stopped"]
ROUND_KEYS = [*sample()["rounds"][0], "restocks", "resigned"]


@settings(quick, max_examples=300)
@given(st.sampled_from(TOP_KEYS + ROUND_KEYS), st.integers(0, 3), any_json)
def test_any_value_under_any_key_is_played_or_refused_in_a_sentence(key, index, value):
    record = sample()
    (record if key in TOP_KEYS else record["rounds"][index])[key] = value
    try:
        outcome = complete(record)["places"]
    except RecordError as error:
        outcome = str(error)
    assert outcome == [1, 3, 2] or outcome.endswith(".")


@settings(quick, max_examples=200)
@given(st.binary(max_size=20) | st.text('{}[]",:1e-\\u\n', max_size=20).map(str.encode))
def test_any_bytes_are_refused_in_a_sentence_or_hold_no_record(data):
    try:
        outcome = [complete(record) for record in read_records(BytesIO(data))]
    except (Malformed, RecordError) as error:
        outcome = str(error)
    assert outcome == [] or outcome.endswith(".")

"""Whatever the record reader is given, it replays it or refuses it with a sentence."""

import json
from io import BytesIO

from hypothesis import event, given
from hypothesis import strategies as st

from games.engine import Malformed
from games.engine.record import RecordError, complete
from games.engine.record_file import read_records
from tests.games.records import SAMPLE, sample, without_outcomes
from tests.guards.mutations import JSON, altered, examples, spliced

KEYS = """format rules seats start_lives rounds stopped places dealer deck turns restocks resigned
    values lives decks free_ride knock_minimum"""
TURNS = st.sampled_from(["knock", "stand", "stock 7D", "pile 2C", "stock", "discard 7H", "7H 7H"])
VALUES = JSON | TURNS | st.lists(st.integers(-1, 3) | TURNS, max_size=4)


def replay_or_refuse(data):
    try:
        replayed = [json.dumps(complete(record)) for record in read_records(BytesIO(data))]
    except (Malformed, RecordError) as refusal:
        sentence = str(refusal)
        assert sentence.isprintable()
        assert 10 < len(sentence) < 500
        event("refused")
    else:
        assert [json.dumps(complete(json.loads(each))) for each in replayed] == replayed
        event("replayed")


@examples(100)
@given(st.binary() | spliced(SAMPLE.read_bytes(), st.binary(max_size=4)))
def test_any_bytes(data):
    replay_or_refuse(data)


@examples(200)
@given(
    st.sampled_from([sample(), without_outcomes(sample())]).flatmap(
        lambda record: altered(record, st.sampled_from(KEYS.split()), VALUES)
    )
)
def test_a_record_that_is_nearly_right(record):
    replay_or_refuse(json.dumps(record).encode())

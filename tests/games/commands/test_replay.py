"""No test here asks for the database, so touching it would fail."""

import json
import os
import subprocess
import sys
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from tests.games.records import SAMPLE, one_round, sample, without_outcomes

MANAGE = Path(__file__).parents[3] / "manage.py"


@pytest.fixture
def replay(tmp_path):
    def run(text):
        path, out = tmp_path / "games.json", StringIO()
        path.write_text(text, encoding="utf-8")
        call_command("replay", path, stdout=out)
        return [json.loads(line) for line in out.getvalue().splitlines()]

    return run


def replay_in_a_shell(tmp_path, data, stdout=subprocess.PIPE):
    return subprocess.run(
        [sys.executable, MANAGE, "replay", "-"],
        input=data,
        stdout=stdout,
        stderr=subprocess.PIPE,
        env=os.environ | {"THIRTYONE_DATA_DIR": str(tmp_path)},
    )


def test_each_record_is_printed_on_one_line_with_its_outcomes(replay):
    unfinished = one_round("9C 8C KD", "QD JD 4D", turns=["knock"]) | {"club": "Zoë's \ud83c"}
    text = json.dumps(without_outcomes(sample()), indent=2) + " " + json.dumps(unfinished)
    assert replay(text) == [sample(), unfinished]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "the input is empty"),
        (" \r\n", "the input is empty"),
        ("[]", "Record 1: A record must be a JSON object"),
        ("7", "Record 1: A record must be a JSON object"),
        ("knock", "Record 1: Line 1 is not JSON"),
    ],
)
def test_input_that_holds_no_record_gets_a_sentence(replay, text, message):
    with pytest.raises(CommandError, match=message):
        replay(text)


@pytest.mark.parametrize("name", ["missing.json", "."])
def test_a_file_that_cannot_be_read_gets_a_sentence(tmp_path, name):
    with pytest.raises(CommandError, match="Cannot read"):
        call_command("replay", tmp_path / name)


def test_a_bad_record_exits_1_naming_round_and_turn_after_the_good_ones_are_printed(tmp_path):
    good = SAMPLE.read_bytes()
    result = replay_in_a_shell(tmp_path, good + good.replace(b"pile 6D", b"pile AS"))
    assert (result.returncode, json.loads(result.stdout)) == (1, sample())
    assert result.stderr.decode().splitlines() == [
        "CommandError: Record 2, round 3, turn 3: You do not hold that card."
    ]


def test_a_closed_pipe_gets_a_sentence(tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    result = replay_in_a_shell(tmp_path, SAMPLE.read_bytes(), stdout=writer)
    os.close(writer)
    [line] = result.stderr.decode().splitlines()
    assert result.returncode == 1
    assert line.startswith("CommandError: The output could not be written")

"""Warnings and refusals say only what is true of the sheet, and what to do about it."""

import pytest

from leagues.sheets.roster import NO_HEADER
from tests.leagues.sheets.reading import SAMPLES, doubts, read

LETTER = "Dear all,\nThe next night is on Tuesday, bring biscuits.\nThanks"
TWO_TABLES = "Date,Table,Player,Place\n2026-01-13,1,Dave,1\n,,Ann,2\n,2,Dave,1\n,,Bob,2"


def said(sheet, **choices):
    reading = read(sheet, **choices)
    return reading.problem or " ".join(reading.sheet.warnings)


def test_totals_of_the_best_nights_are_one_remark_and_no_fault():
    assert said("Player,Points,Week 1,Week 2\nAnn,12,12,4\nBob,6,0,6\nCy,3,,3\nDi,8,2,8") == (
        "The totals match each player’s best 1 of 2 nights. "
        "All the nights are read, and the totals are left out."
    )


def test_a_total_that_no_one_rule_explains_is_named_without_saying_what_will_count():
    assert said("Player,Points,Week 1,Week 2\nAnn,12,12,4\nBob,9,3,6") == (
        "Row 2: the total for Ann is “12”, but the nights add up to 16. "
        "The nights are read, and the total is left out."
    )
    adjusted = said("Player,Total,Adjustment,Week 1\nAnn,9,-1,12")
    assert "the nights and the adjustment add up to 11" in adjusted


@pytest.mark.parametrize(
    "text", [LETTER, "Hi\nSee you there!", "Name\nAnn\nPlease bring your own cards"]
)
def test_prose_is_not_a_roster_without_a_question(text):
    reading = read(text)
    assert doubts(reading) == ["header_row"]
    settled = read(text, header_row=reading.choices.header_row)
    assert (settled.doubts, settled.sheet.warnings) == ([], [reading.doubts[0].sentence])


def test_long_and_shortened_names_are_not_prose():
    names = "María de los Ángeles de la Cruz\nSam Davis jr.\nDave K.\nann marie smith\nLee, Ann"
    assert (said(names), doubts(read(names))) == ("", [])


@pytest.mark.parametrize(
    "sheet",
    [
        "Date,Player,Place\n2026-01-13,Dave,1\n2026-01-13,Dave,2",
        "Name\nKim\nKim",
        "Player,Week 1\nKim,4\nKim,6",
        "Date,1st,2nd\n3 Mar,Kim,Kim",
        "Date,Kim,Bob,Kim\n3 Mar,6,4,2",
        TWO_TABLES,
    ],
)
def test_a_name_that_comes_twice_is_told_how_to_be_two_people(sheet):
    assert "If they are two people, write each differently" in said(sheet)


def test_a_table_in_another_language_is_not_spoken_of_as_names():
    assert said("Pryd,Pwy,Safle\n2026-01-13,Ann,1\n2026-01-13,Bob,2") == NO_HEADER
    assert said("Ann\nBob\n42\nCy").startswith("This looks like a list of names, but row 3 holds")


@pytest.mark.parametrize(
    ("sheet", "choices"),
    [
        ((SAMPLES / "grid-with-rank.csv").read_bytes(), {"layout": "games"}),
        ("1st,2nd\nAnn,Bob\nCy,", {}),
        ("1st,2nd,3rd\nAnn,Bob,Cy\nCy,,Ann", {}),
        ("Ann,Bob\n1,2\n1,", {"layout": "turned", "header_row": 1, "values": "places"}),
        ("Date,Player,Place\n2026-01-13,Ann,1", {}),
    ],
    ids=range(5),
)
def test_a_refusal_names_no_table_or_game_that_the_sheet_lacks(sheet, choices):
    problem = read(sheet, **choices).problem
    assert problem.startswith("Row ")
    assert "table" not in problem
    assert "Game 1" not in problem
    assert "Game 2" not in problem

import csv

import pytest

from core.spreadsheets import csv_line


def read_back(*cells):
    [row] = csv.reader([csv_line(cells)])
    return row


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "\r=1", " =1", "'=1"])
def test_text_that_could_run_as_a_formula_stays_text(text):
    assert read_back(text) == [f"'{text}"]


def test_numbers_stay_numbers_and_none_is_an_empty_cell():
    assert csv_line([-12, 30.5, None]) == "-12,30.5,\r\n"


def test_commas_quotes_and_line_breaks_stay_in_their_cell():
    cells = ["Bo, Cy", 'Zoë "31"', "two\nlines", "O'Neil-Smith"]
    assert read_back(*cells) == cells

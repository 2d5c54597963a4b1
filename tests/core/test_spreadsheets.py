import csv
import io
from datetime import date, datetime

import openpyxl
import pytest

from core.spreadsheets import csv_line, xlsx_file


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


def cells_of(*row):
    page = openpyxl.load_workbook(io.BytesIO(xlsx_file("Page", [row]))).active
    return [(cell.value, cell.data_type) for cell in page[1]]


@pytest.mark.parametrize("text", ["=1+1", "#N/A", "007", "<b>&amp;", "Zoë 🂡"])
def test_text_in_a_workbook_stays_text(text):
    assert cells_of(text) == [(text, "s")]


@pytest.mark.parametrize("code", [0, 8, 0xB, 0x1F, 0xD800, 0xFFFE, 0xFFFF])
def test_a_character_that_xml_cannot_hold_is_left_out(code):
    assert cells_of(f"A{chr(code)}nn") == [("Ann", "s")]


def test_a_workbook_keeps_numbers_dates_and_gaps():
    midnight = datetime.fromisoformat("2026-01-13")
    assert cells_of(-1.5, None, date(2026, 1, 13)) == [(-1.5, "n"), (None, "n"), (midnight, "d")]

"""The top of a sheet as a grid, with a control for each choice about how it is read.

The form carries what its page showed, so a post says in full how the sheet is to be read. An old
page or a second tap therefore gives just what that page asked for.
"""

import json
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from django import forms

from core.refusal import Refusal
from leagues.imports.services.uploads import choices_of
from leagues.models import Upload
from leagues.sheets.book import Book
from leagues.sheets.choices import (
    IGNORE,
    LAYOUTS,
    NO_HEADER_ROW,
    REPEATABLE,
    VALUES,
    Choices,
    Reading,
    meanings_for,
)
from leagues.sheets.files import ENCODINGS
from leagues.sheets.sheet import Line, column_letters

ROWS_SHOWN = 6  # below the header
HEADER_ROWS_OFFERED = 30
COLUMNS_SHOWN = 450  # more than a season has nights
WORKSHEETS_OFFERED = 100
ORDERS = {"day": "Day first", "month": "Month first"}
JOINING = {"no": "Members", "yes": "Former members"}
UNSET = ("", "Choose…")


class ColumnControl(NamedTuple):
    letter: str
    meaning: forms.BoundField


class Row(NamedTuple):
    number: int
    cells: list[tuple[str, bool]]  # the text, and whether it is read
    is_header: bool


class Question(NamedTuple):
    code: str  # of its doubt
    sentence: str
    answers: dict[str, str]  # labels by the value of the `settle` button


class PointingForm(forms.Form):
    """Only for drawing. `pointed_in` reads what it sends."""

    def __init__(self, upload: Upload, book: Book, reading: Reading) -> None:
        super().__init__()
        self.reading, self.pointed, self.book = reading, choices_of(upload), book
        self.upload = upload
        self.lines = _first_lines(reading)
        self.width = max(len(reading.headings), *(len(line.cells) for line in self.lines), 0)
        self._add_settings()
        self.settings = list(self)
        self._add(
            "former", "New people come in as", JOINING.items(), "yes" if upload.former else "no"
        )
        self.fields["former"].widget.attrs["form"] = "pointing"  # it is drawn beside their names
        self.columns = [self._column(at) for at in range(min(self.width, COLUMNS_SHOWN))]

    def _add_settings(self) -> None:
        read, book = self.reading.choices, self.book
        titles = [title for title, lines in book.pages.items() if lines][:WORKSHEETS_OFFERED]
        if len(titles) > 1:
            self._add("worksheet", "Worksheet", zip(titles, titles, strict=True), read.worksheet)
        # With nothing recognised the layout is a mere guess, which must be open to choosing too.
        lost = self.reading.problem and read.header_row == NO_HEADER_ROW
        self._add("layout", "Layout", LAYOUTS.items(), self.pointed.layout if lost else read.layout)
        self._add("header_row", "Header row", self._header_rows(), read.header_row)
        asked = any(question.code == "values" for question in self.questions())
        if read.layout in ("grid", "turned") and not asked:
            self._add("values", "The numbers are", VALUES.items(), read.values)
        sheet, day_first = self.reading.sheet, self.pointed.day_first
        if sheet and sheet.unclear_date and day_first is not None:  # until then it is a question
            order = "day" if day_first else "month"
            self._add("dates", "Dates", ORDERS.items(), order)
        if book.encoding and not bytes(self.upload.data).isascii():
            self._add("encoding", "Saved as", ENCODINGS.items(), book.encoding)

    def _add(self, name: str, label: str, options: Iterable[tuple[Any, str]], now: Any) -> None:
        initial, offered = "" if now is None else str(now), [(str(a), b) for a, b in options]
        if initial not in dict(offered):
            initial, offered = "", [UNSET, *offered]
        self.fields[name] = forms.ChoiceField(
            label=label, choices=offered, initial=initial, required=False
        )

    def _header_rows(self) -> list[tuple[int, str]]:
        header = self.reading.choices.header_row
        rows = [
            (line.number, f"Row {line.number}: {_cut(', '.join(filter(None, line.cells[:9])))}")
            for at, line in enumerate(self.reading.lines)
            if at < HEADER_ROWS_OFFERED or line.number == header
        ]
        return [*rows, (NO_HEADER_ROW, "There is none")]

    def _column(self, at: int) -> ColumnControl:
        read, name, letter = self.reading.choices, f"column-{at}", column_letters(at)
        meanings = meanings_for(read.layout).items()
        self._add(name, f"Column {letter}", meanings, read.columns.get(at, IGNORE))
        return ColumnControl(letter, self[name])

    def rows(self) -> list[Row]:
        read = self.reading.choices
        header = read.header_row or NO_HEADER_ROW
        used = [read.columns.get(at, IGNORE) != IGNORE for at in range(len(self.columns))]
        return [
            Row(
                line.number,
                [(_cut(line.cell(at)), on and line.number >= header) for at, on in enumerate(used)],
                line.number == header,
            )
            for line in self.lines
        ]

    def questions(self) -> list[Question]:
        """The doubts about the sheet's shape. Dates and names are asked about afterwards."""
        return [
            Question(code, sentence, VALUES if code == "values" else {code: "That is right"})
            for code, sentence in self.reading.doubts
            if code != "day_first" and self.reading.sheet
        ]

    def changed(self) -> bool:
        return self.pointed != Choices() or bool(self.upload.encoding)

    def shown(self) -> str:
        return json.dumps(
            {
                "pointed": self.pointed.to_json(),
                "read": self.reading.choices.to_json(),
                "doubted": [doubt.code for doubt in self.reading.doubts],
                "encoding": self.upload.encoding,
                "former": self["former"].initial,
                "settings": {each.name: each.initial for each in self.settings},
            }
        )


def _first_lines(reading: Reading) -> list[Line]:
    header = reading.choices.header_row or NO_HEADER_ROW
    above = sum(line.number <= header for line in reading.lines)
    return reading.lines[max(above - HEADER_ROWS_OFFERED, 0) : above + ROWS_SHOWN]


def _cut(text: str) -> str:
    return f"{text[:40]}…" if len(text) > 40 else text


def pointed_in(posted: Mapping[str, Any]) -> tuple[Choices, str, bool]:
    """The choices, the encoding, and whether new people are former members."""
    try:
        shown = json.loads(posted["shown"])
        pointed, read = Choices.from_json(shown["pointed"]), Choices.from_json(shown["read"])
        changed = {
            name: posted[name]
            for name, was in shown["settings"].items()
            if posted.get(name, was) != was
        }
        encoding, doubted = str(changed.get("encoding", shown["encoding"])), set(shown["doubted"])
        former = posted.get("former", shown["former"]) == "yes"
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise Refusal("That did not come from this page. Reload it.", "bad_form") from None
    choices = _with_changes(pointed, read, changed, _changed_columns(posted, read), doubted)
    if (settled := posted.get("settle", "")) in VALUES:
        choices = replace(choices, values=settled)
    elif settled in doubted & vars(read).keys() and choices == pointed:
        choices = replace(choices, **{settled: getattr(read, settled)})
    return choices, encoding if encoding in ENCODINGS else "", former


def _changed_columns(posted: Mapping[str, Any], read: Choices) -> dict[int, str]:
    meanings = meanings_for(read.layout)
    sent = {at: posted.get(f"column-{at}") for at in range(COLUMNS_SHOWN)}
    changed = {
        at: code
        for at, code in sent.items()
        if code and code in meanings and code != read.columns.get(at, IGNORE)
    }
    taken = set(changed.values()) - REPEATABLE
    return {at: IGNORE for at, code in read.columns.items() if code in taken} | changed


def _with_changes(
    pointed: Choices,
    read: Choices,
    changed: Mapping[str, str],
    columns: Mapping[int, str],
    doubted: set[str],
) -> Choices:
    """A change drops the choices that rested on the old one, and fixes those that it rests on."""
    row = changed.get("header_row", "")
    new = Choices.from_json({**changed, "header_row": int(row) if _is_number(row) else None})
    if changed.get("dates") in ORDERS:
        pointed = replace(pointed, day_first=changed["dates"] == "day")
    if new.worksheet is not None:
        return Choices(new.worksheet, day_first=pointed.day_first)
    if new.values:
        pointed = replace(pointed, values=new.values)
    if new.header_row is not None:
        pointed = replace(pointed, header_row=new.header_row)
    if new.layout:
        pointed = replace(pointed, layout=new.layout, columns={}, values=new.values)
    elif columns:
        layout = None if "layout" in doubted else read.layout
        pointed = replace(pointed, layout=layout, columns={**pointed.columns, **columns})
    if (new != Choices() or columns) and "worksheet" not in doubted:
        pointed = replace(pointed, worksheet=read.worksheet)
    return pointed


def _is_number(text: str) -> bool:
    return text.isdecimal() and len(text) < 9

"""The files that `benchmarks.sheets` opens: honest ones first, and then hostile ones."""

from collections.abc import Callable
from pathlib import Path

from core.spreadsheets import csv_file, xlsx_file
from tests.leagues.sheets.workbooks import ods, row, xlsx

SAMPLES = Path(__file__).parent.parent / "tests" / "samples" / "saved"
TEN_ROWS = row("Player", "Week 1") + "".join(row(f"Player {n}", n) for n in range(9))
SHARED = '<c t="s"><v>0</v></c>'
ENTITIES = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))


def results(rows: int) -> list[list[object]]:
    head: list[object] = ["Date", "Game", "Table", "Player", "Place", "Points", "Counts as"]
    return [head] + [
        [
            f"2026-01-{n // 2000 + 1:02}",
            1,
            n % 2000 // 4 + 1,
            f"Zoë {n % 2000}",
            n % 4 + 1,
            4.8,
            "game",
        ]
        for n in range(rows - 1)
    ]


def styles(count: int) -> str:
    style = '<xf numFmtId="0" fontId="0" fillId="0" borderId="0"/>'
    return f"<cellXfs>{style * count}</cellXfs>"


def repeated(rows: int, columns: int) -> bytes:
    return ods(
        f'<table:table-row table:number-rows-repeated="{rows}"><table:table-cell '
        f'table:number-columns-repeated="{columns}" office:value-type="float" office:value="1"/>'
        "</table:table-row>"
    )


def far(address: str) -> str:
    return f'<row r="1048576"><c r="{address}"><v>1</v></c></row>'


FILES: dict[str, Callable[[], bytes]] = {
    "a club's .xlsx": (SAMPLES / "club.xlsx").read_bytes,
    "a club's .xls": (SAMPLES / "club.xls").read_bytes,
    "a club's .ods": (SAMPLES / "club.ods").read_bytes,
    "an empty last row, two sheets": lambda: xlsx(
        TEN_ROWS + '<row r="1048576"><c r="XFD1048576" s="0"/></row>', row("Notes")
    ),
    "50,000 results, .csv": lambda: csv_file(results(50_000)),
    "50,000 results, .xlsx": lambda: xlsx_file("Results", results(50_000)),
    "2,000 by 400 points, .csv": lambda: csv_file([f"P{n}", *[4.8] * 400] for n in range(2000)),
    "60,000 styles": lambda: xlsx(TEN_ROWS, styles=styles(60_000)),
    "a million empty rows": lambda: xlsx(TEN_ROWS + '<row ht="12"/>' * 1_000_000),
    "ten million empty cells": lambda: xlsx(TEN_ROWS + f"<row>{'<c/>' * 10_000_000}</row>"),
    "a 30 MB cell": lambda: xlsx(row("a " * 15_000_000)),
    "45 MB of styles": lambda: xlsx(TEN_ROWS, styles=styles(850_000)),
    "45 MB of tiny styles": lambda: xlsx(
        TEN_ROWS, styles=f"<cellXfs>{'<xf/>' * 9_000_000}</cellXfs>"
    ),
    "three million strings": lambda: xlsx(TEN_ROWS, strings="<si><t>a</t></si>" * 3_000_000),
    "a long string used often": lambda: xlsx(
        row(*[SHARED] * 100) * 10_000, strings=f"<si><t>{'a' * 30_000}</t></si>"
    ),
    "a value in the last cell": lambda: xlsx(TEN_ROWS + far("XFD1048576")),
    "a value in the last row": lambda: xlsx(TEN_ROWS + far("BA1048576")),
    "100,000 merges of everything": lambda: xlsx(TEN_ROWS, merged=["A1:XFD1048576"] * 100_000),
    "a million unsaved formulas": lambda: xlsx(row(*["<c><f>1</f></c>"] * 100) * 10_000),
    "entities that multiply": lambda: xlsx(
        row("&e9;", "<c><f>1</f></c>"), prologue=f'<!DOCTYPE x [<!ENTITY e0 "ha">{ENTITIES}]>'
    ),
    "five million nested tags": lambda: xlsx("<a>" * 5_000_000 + "<c><f>1</f></c>"),
    "10,000 worksheets": lambda: xlsx(*[TEN_ROWS] * 10_000),
    "200 MB unzipped": lambda: xlsx(" " * 200_000_000),
    "an .ods cell, a billion times": lambda: repeated(1_000_000, 1000),
    "an .ods cell, 2 million times": lambda: repeated(50_000, 40),
    "5 MB of commas": lambda: b"," * 5_000_000,
    "5 MB of line ends": lambda: b"\n" * 5_000_000,
    "5 MB of short cells": lambda: (b"ab," * 33 + b"\n") * 50_000,
    "5 MB of different cells": lambda: csv_file(
        [f"{n * 17 + at:x}" for at in range(17)] for n in range(50_000)
    ),
    "5 MB in an open quotation": lambda: b'"' + b"a\n" * 2_500_000,
    "5 MB of stacked accents": lambda: ("a" + "\u0301\u0316" * 16_000 + "\n").encode() * 80,
    "32 KB of stacked accents": lambda: ("a" + "\u0301" * 8000 + "\u0316" * 8000).encode(),
    "32 KB of headings": lambda: (b"1," * 400 + b"\n") * 40,
}

"""The files that `benchmarks.sheets` opens: honest ones first, and then hostile ones."""

from collections.abc import Callable
from datetime import date, timedelta
from pathlib import Path

from core.spreadsheets import csv_file, xlsx_file
from tests.leagues.sheets.workbooks import STRICT, ods, row, xlsx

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


def night(n: int) -> date:
    return date(2025, 1, 1) + timedelta(n)


def games(rows: int, seats: int) -> list[list[object]]:
    head: list[object] = ["Date", *(f"Place {place + 1}" for place in range(seats))]
    return [head] + [
        [night(n // 125), *(f"Zoë {(n * seats + at) % 2000}" for at in range(seats))]
        for n in range(rows - 1)
    ]


def grid(cell: Callable[[int, int], object]) -> list[list[object]]:
    """The most players by the most nights."""
    head: list[object] = ["Player", *map(night, range(400))]
    return [head] + [[f"Zoë {n}", *(cell(n, at) for at in range(400))] for n in range(2000)]


def points(player: int, at: int) -> object:
    """Everyone comes one night in eight, which makes the most results. No two are alike."""
    return (player * 400 + at) / 100 if (player + at) % 8 == 0 else ""


def turned(rows: int, players: int, cell: Callable[[int, int], object]) -> list[list[object]]:
    head: list[object] = ["Date", *(f"Zoë {at}" for at in range(players))]
    return [head] + [
        [night(n * 400 // rows), *(cell(at, n) for at in range(players))] for n in range(rows - 1)
    ]


def people(rows: int, heading: str, cell: str) -> list[list[object]]:
    return [["Name", heading], *([f"Zoë {n % 2000}", cell] for n in range(rows - 1))]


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
    "an empty last row, two sheets": (SAMPLES / "empty-last-row.xlsx").read_bytes,
    "Strict Open XML, with _x000D_": lambda: xlsx(
        TEN_ROWS + row("Ann_x000D_\nLee", 12), spaces=STRICT
    ),
    "50,000 results, .csv": lambda: csv_file(results(50_000)),
    "50,000 results, .xlsx": lambda: xlsx_file("Results", results(50_000)),
    "12,500 games of eight, .csv": lambda: csv_file(games(12_501, 8)),
    "12,500 games of eight, .xlsx": lambda: xlsx_file("Games", games(12_501, 8)),
    "50,000 games of nine": lambda: csv_file(games(50_000, 9)),
    "2,000 by 400 points, .csv": lambda: csv_file(grid(points)),
    "2,000 by 400 points, .xlsx": lambda: xlsx_file("Points", grid(points)),
    "2,000 by 400, every night": lambda: csv_file(grid(lambda *_: 4.8)),
    "400 by 2,000 points, turned": lambda: csv_file(turned(401, 2000, points)),
    "12,500 by 8 places, turned": lambda: csv_file(turned(12_501, 8, lambda at, _: at + 1)),
    "2,000 totals": lambda: csv_file(people(2001, "Total", "48")),
    "a roster of 50,000 lines": lambda: csv_file(people(50_000, "E-mail", "zoe@example.org")),
    "30 worksheets, 60 by 60": lambda: xlsx(
        *(
            "".join(row(*(f"{page} {n} {at}" for at in range(60))) for n in range(60))
            for page in range(30)
        )
    ),
    "60 by 60 long accented cells": lambda: xlsx(
        "".join(row(*(f"{n} {at} {'é' * 2700}" for at in range(60))) for n in range(60))
    ),
    "950 by 2,100 points": lambda: csv_file(
        [["Player", *(f"W{at % 400 + 1}" for at in range(2099))]]
        + [[f"Zoë {n}", *[n % 10] * 2099] for n in range(949)]
    ),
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

"""What calamine does not tell: errors, formulas with no saved value, and an .ods file's merges.

It reads the first two as blank, which in a grid would mean absent.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element, iterparse, parse
from zipfile import ZipFile

from leagues.sheets.sheet import column_letters

Area = tuple[tuple[int, int], tuple[int, int]]  # the first and last cell, as row and column from 0

# Parsing is slow, so a part is first searched for any sign of these. An error or a formula that is
# not followed by its value; a merge, an error or a formula's cell with nothing in it.
XLSX_SIGNS = (
    rb"""t=["']e["']""",
    rb"f>(?<=[/:]f>)(?!<v>[^<])",
    rb"f(?<=[<:]f)(?: [^<>]*)?/>(?!<v>[^<])",
)
ODS_SIGNS = (rb"-spanned=", rb'value-type="error"', rb":formula=[^<>]*(?:/>|></)")
TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"


@dataclass
class Extras:
    errors: dict[int, dict[int, str]] = field(default_factory=dict)  # by row and column
    unsaved: list[str] = field(default_factory=list)  # such as "C2"
    merged: list[Area] = field(default_factory=list)


def extras_in(archive: ZipFile) -> dict[str, Extras]:
    """By worksheet."""
    parts = {name.lower().replace("\\", "/"): name for name in archive.namelist()}
    if "content.xml" in parts and _shows(archive, parts["content.xml"], ODS_SIGNS):
        return dict(_ods(archive, parts["content.xml"]))
    if "xl/workbook.xml" not in parts:
        return {}
    return {
        title: _xlsx(archive, parts[part])
        for title, part in _worksheets(archive, parts)
        if part in parts and _shows(archive, parts[part], XLSX_SIGNS)
    }


def _shows(archive: ZipFile, part: str, signs: tuple[bytes, ...]) -> bool:
    with archive.open(part) as file:
        xml = file.read(archive.getinfo(part).file_size)
    return any(re.search(sign, xml) for sign in signs)


def _worksheets(archive: ZipFile, parts: dict[str, str]) -> Iterator[tuple[str, str]]:
    links = parse(archive.open(parts["xl/_rels/workbook.xml.rels"])).getroot()
    targets = {link.get("Id"): link.get("Target", "").lower() for link in links}
    for page in parse(archive.open(parts["xl/workbook.xml"])).iterfind("{*}sheets/{*}sheet"):
        link = next((value for name, value in page.items() if name.endswith("}id")), "")
        if page.get("state", "visible") == "visible":
            part = targets.get(link, "").lstrip("/").removeprefix("xl/")
            yield page.get("name", ""), f"xl/{part}"


def _xlsx(archive: ZipFile, part: str) -> Extras:
    extras, row = Extras(), -1
    for _, element in iterparse(archive.open(part)):
        if not element.tag.endswith("}row"):
            continue
        space = element.tag.removesuffix("row")  # Strict Open XML has its own
        row = int(element.get("r", row + 2)) - 1
        for at, cell in enumerate(element):
            kind, value = cell.get("t"), cell.findtext(f"{space}v")
            if kind == "e" and value:
                extras.errors.setdefault(row, {})[_column(element, at)] = value
            # A formula that gives "" is saved too, as an empty "str".
            elif not value and kind != "str" and cell.find(f"{space}f") is not None:
                extras.unsaved.append(cell.get("r") or _address(row, _column(element, at)))
        element.clear()
    return extras


def _column(row: Element, at: int) -> int:
    """A cell with no address follows the one before it."""
    known = next((before for before in range(at, -1, -1) if row[before].get("r")), 0)
    number = 0
    for letter in row[known].get("r", "A").upper().rstrip("0123456789"):
        number = number * 26 + ord(letter) - ord("A") + 1
    return number - 1 + at - known


def _address(row: int, column: int) -> str:
    return f"{column_letters(column)}{row + 1}"


def _ods(archive: ZipFile, part: str) -> Iterator[tuple[str, Extras]]:
    extras, row = Extras(), 0
    for _, element in iterparse(archive.open(part)):
        if element.tag == f"{TABLE}table":
            yield element.get(f"{TABLE}name", ""), extras
            extras, row = Extras(), 0
        elif element.tag == f"{TABLE}table-row":
            rows, column = range(row, row + _count(element, "rows-repeated")), 0
            for cell in element:
                columns = range(column, column + _count(cell, "columns-repeated"))
                _note_ods_cell(cell, rows, columns, extras)
                column = columns.stop
            row = rows.stop
            element.clear()


def _note_ods_cell(cell: Element, rows: range, columns: range, extras: Extras) -> None:
    down, across = _count(cell, "rows-spanned") - 1, _count(cell, "columns-spanned") - 1
    if down or across:
        extras.merged += [((row, columns[0]), (row + down, columns[0] + across)) for row in rows]
    if cell.get(f"{CALC}value-type") == "error":
        for row in rows:
            shown = dict.fromkeys(columns, "".join(cell.itertext()))
            extras.errors.setdefault(row, {}).update(shown)
    elif cell.get(f"{TABLE}formula") and not len(cell) and not cell.get(f"{OFFICE}value-type"):
        extras.unsaved.append(_address(rows[0], columns[0]))


def _count(element: Element, what: str) -> int:
    return int(element.get(f"{TABLE}number-{what}", 1))

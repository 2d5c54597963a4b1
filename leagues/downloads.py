"""Rows as a spreadsheet to download."""

from collections.abc import Sequence

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from core.spreadsheets import CONTENT_TYPES, csv_file, xlsx_file


def spreadsheet(
    whose: str, title: str, rows: Sequence[Sequence[object]], kind: str
) -> HttpResponse:
    """`kind` is "csv" or "xlsx". The file is named for whose it is, and its title."""
    body = xlsx_file(title, rows) if kind == "xlsx" else csv_file(rows)
    name = f"{slugify(f'{whose} {title}')}.{kind}"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(body, content_type=CONTENT_TYPES[kind], headers=headers)

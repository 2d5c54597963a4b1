"""The backup file: gzipped lines of JSON. docs/backups.md describes them."""

import base64
import gzip
import json
import os
import tempfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from datetime import datetime
from pathlib import Path
from typing import IO, Any

from django.conf import settings
from django.core.serializers.json import DjangoJSONEncoder

MARK = b"Thirty-One backup, format "
FORMAT = 1
MAX_LINE = 64 * 1024 * 1024
BATCH_BYTES = 256 * 1024

Row = list[Any]


class Unusable(Exception):
    """The message is a sentence about the file."""


class Damaged(Unusable):
    def __init__(self) -> None:
        super().__init__("This backup is damaged or incomplete. Copy it again, or use another.")


class TooNew(Unusable):
    def __init__(self) -> None:
        super().__init__("This backup is from a newer release of Thirty-One. Upgrade first.")


@dataclass
class Header:
    taken_at: str
    secret_key: str
    migrations: list[list[str]]


@dataclass
class Heading:
    """The rows that follow belong to this table."""

    table: str
    columns: list[str]


class _Encoder(DjangoJSONEncoder):
    def default(self, value: Any) -> Any:
        if isinstance(value, datetime):
            return value.isoformat()  # Django's own drops the microseconds
        if isinstance(value, bytes | memoryview):
            return base64.b64encode(value).decode()
        return super().default(value)


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """A private file that takes this name only once all of it is on the disk."""
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=".thirtyone-", suffix=".part")
    try:
        with os.fdopen(descriptor, "wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)


def write(path: Path, header: Header, tables: Iterable[tuple[Heading, Iterable[Any]]]) -> int:
    """Returns the number of rows."""
    encode = _Encoder(separators=(",", ":")).encode
    count = 0
    with (
        replacing(path) as file,
        gzip.open(file, "wt", compresslevel=6, encoding="ascii", newline="\n") as lines,
    ):
        lines.write(f"{MARK.decode()}{FORMAT}\n{encode(asdict(header))}\n")
        for heading, rows in tables:
            lines.write(f"{encode(asdict(heading))}\n")
            for row in rows:
                lines.write(f"{encode(row)}\n")
                count += 1
        lines.write(f"{encode({'rows': count})}\n")
    return count


def is_backup(path: Path) -> bool:
    """Whether it begins as one. It may be damaged further on."""
    try:
        with gzip.open(path) as file:
            return file.read(len(MARK)) == MARK
    except (gzip.BadGzipFile, EOFError, zlib.error):
        return False


def check(path: Path) -> Header:
    """Reads to the end, where the checksum is, so that nothing acts on a damaged file."""
    if not is_backup(path):
        raise Unusable(f"{path} is not a Thirty-One backup. Give the file as `backup` wrote it.")
    with _opened(path) as file:
        while file.read(BATCH_BYTES):
            pass
        file.seek(0)
        return _header(file)


def batches(path: Path) -> Iterator[tuple[Heading, list[Row]]]:
    """Every row, a few at a time. Each table comes at least once, even if it is empty."""
    with _opened(path) as file:
        _header(file)
        heading, count = Heading(**json.loads(file.readline(MAX_LINE))), 0
        rows: list[Row] = []
        size = 0
        while line := file.readline(MAX_LINE):
            entry = json.loads(line)
            if isinstance(entry, list):
                rows.append(entry)
                size += len(line)
                if size < BATCH_BYTES:
                    continue
            yield heading, rows
            count += len(rows)
            rows, size = [], 0
            if entry == {"rows": count} and not file.read(1):
                return
            if not isinstance(entry, list):
                heading = Heading(**entry)
    raise Damaged


@contextmanager
def _opened(path: Path) -> Iterator[gzip.GzipFile]:
    try:
        with gzip.open(path) as file:
            yield file
    except (gzip.BadGzipFile, EOFError, zlib.error, ValueError, TypeError, RecursionError) as error:
        raise Damaged from error


def _header(file: gzip.GzipFile) -> Header:
    if int(file.readline(100).removeprefix(MARK)) > FORMAT:
        raise TooNew
    header = Header(**json.loads(file.readline(MAX_LINE)))
    datetime.fromisoformat(header.taken_at)
    header.migrations = [[str(app), str(name)] for app, name in header.migrations]
    key = header.secret_key
    if not (header.migrations and isinstance(key, str) and len(key) >= settings.SHORTEST_KEY):
        raise Damaged
    return header

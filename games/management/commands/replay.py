import json
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import Any, BinaryIO

from django.core.management.base import CommandError, CommandParser

from core.commands import OfflineCommand
from games.engine import Malformed
from games.engine.record import RecordError, complete
from games.engine.record_file import MAX_CHARACTERS, read_records


class Command(OfflineCommand):
    help = (
        "Play game records through the rules and print each on one line, outcomes filled in. "
        f"A record may be up to {MAX_CHARACTERS:,} characters long."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="whitespace-separated records; - for standard input")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        if file == "-" and sys.stdin is None:
            raise CommandError("Standard input is closed.")
        try:
            with nullcontext(sys.stdin.buffer) if file == "-" else Path(file).open("rb") as source:
                self.print_all(_replayed(source))
        except OSError as error:
            raise CommandError(f"Cannot read {file[:200]!r}: {error.strerror}.") from None


def _replayed(source: BinaryIO) -> Iterator[str]:
    number = 1
    try:
        for record in read_records(source):
            yield json.dumps(complete(record))
            number += 1
    except RecordError as error:
        where = ", ".join((f"Record {number}", *error.where))
        raise CommandError(f"{where}: {error.reason}") from None
    except Malformed as error:
        raise CommandError(f"Record {number}: {error}") from None
    if number == 1:
        raise CommandError("There is no record to replay: the input is empty.")

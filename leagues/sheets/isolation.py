"""Reading a file in a process of its own, so that no file can hold up or bring down the site."""

import logging
import subprocess
import sys
import threading
from pathlib import Path
from time import monotonic

from leagues.sheets.book import Book
from leagues.sheets.sheet import Unreadable

SECONDS = 2.0  # with any wait for a turn. The rest of three is for understanding the rows
LONGEST_WAIT = 1.0
REFUSED = 65  # the exit status when the output is a sentence, and not a Book
WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # how they start
COMMAND = [sys.executable, "-m", "leagues.sheets.child_process"]
SMALLER = "Copy just the cells you need into a new workbook, or paste them."
BUSY = "Another spreadsheet is being read just now. Try again in a moment."
TOO_SLOW = f"That file took too long to read. {SMALLER}"
TOO_HEAVY = f"That file needs too much memory to read, or is damaged. {SMALLER}"

log = logging.getLogger(__name__)
_turn = threading.Lock()  # a small host has memory for one


def read_isolated(data: bytes, encoding: str, since: float | None = None) -> Book:
    deadline = (monotonic() if since is None else since) + SECONDS
    waited = _turn.locked()
    if not _turn.acquire(timeout=LONGEST_WAIT):
        raise Unreadable(BUSY)
    try:
        return _read(data, encoding, deadline - monotonic())
    except subprocess.TimeoutExpired:
        raise Unreadable(BUSY if waited else TOO_SLOW) from None
    finally:
        _turn.release()


def _read(data: bytes, encoding: str, seconds: float) -> Book:
    done = subprocess.run(
        [*COMMAND, encoding],
        input=data,
        capture_output=True,
        timeout=seconds,
        cwd=Path(__file__).parents[2],
    )
    if done.returncode == REFUSED:
        raise Unreadable(done.stdout.decode())
    if done.returncode:
        log.warning("The spreadsheet reader ended with %s: %r", done.returncode, done.stderr[-300:])
        raise Unreadable(TOO_HEAVY)
    return Book.load(done.stdout)

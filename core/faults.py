"""Logging a failure without giving away a card."""

import logging
import traceback
from collections.abc import Iterator
from contextlib import contextmanager

logger = logging.getLogger(__name__)


def log_fault(what: str, error: BaseException) -> None:
    """The kind of error and where it arose, but not its text, which may quote a hidden card."""
    where = "".join(traceback.format_tb(error.__traceback__))
    logger.error("%s: %s\n%s", what, type(error).__name__, where)


@contextmanager
def contained(what: str) -> Iterator[None]:
    """Log a failure and go on, so that one table's trouble stays at that table."""
    try:
        yield
    except Exception as error:
        log_fault(what, error)

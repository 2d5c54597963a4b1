"""Logging a failure without giving away a card."""

import logging
import traceback

logger = logging.getLogger("games")


def log_fault(what: str, error: BaseException) -> None:
    """The kind of error and where it arose, but not its text, which may quote a hidden card."""
    where = "".join(traceback.format_tb(error.__traceback__))
    logger.error("%s: %s\n%s", what, type(error).__name__, where)

"""Saying no."""

from collections.abc import Callable

NOT_SAVED = "That could not be saved, so nothing changed. Please try again."


class Refusal(Exception):
    """Nothing changed. The sentence is for the person who asked, and the code is for programs."""

    def __init__(self, sentence: str = "", code: str = "refused") -> None:
        super().__init__(sentence)
        self.code = code


def why_not(check: Callable[..., object], *arguments: object) -> str:
    """What a service's check would say, if anything, for a page to show in place of its button."""
    try:
        check(*arguments)
    except Refusal as refusal:
        return str(refusal)
    return ""

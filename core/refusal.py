"""Saying no."""

NOT_SAVED = "That could not be saved, so nothing changed. Please try again."


class Refusal(Exception):
    """Nothing changed. The sentence is for the person who asked, and the code is for programs."""

    def __init__(self, sentence: str = "", code: str = "refused") -> None:
        super().__init__(sentence)
        self.code = code

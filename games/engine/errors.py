"""Every message here is a sentence that a player can be shown."""


class EngineError(ValueError):
    """The engine refused, and nothing changed."""


class Malformed(EngineError):
    """Not a card, an action, a deck or a house rule at all."""


class IllegalMove(EngineError):
    """Well formed, but the rules forbid it now."""

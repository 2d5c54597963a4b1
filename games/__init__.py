import core.moved  # noqa: F401

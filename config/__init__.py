import core.moved  # noqa: F401

__version__ = "1.1.0"

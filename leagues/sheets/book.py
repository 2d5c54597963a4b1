"""A file as rows of text, before anything is made of them."""

import json
import zlib
from dataclasses import dataclass, field

from leagues.sheets.sheet import Line


@dataclass
class Book:
    # The rows that hold anything, by visible worksheet. Text has one page, named "".
    pages: dict[str, list[Line]]
    notes: list[str] = field(default_factory=list)
    encoding: str = ""  # a key of ENCODINGS, or "" for a workbook
    guessed: bool = False  # whether the encoding was

    def dump(self) -> bytes:
        """For `load`, so that an upload is parsed only once."""
        return zlib.compress(json.dumps(vars(self), ensure_ascii=False).encode(), 1)

    @classmethod
    def load(cls, dumped: bytes) -> "Book":
        book = cls(**json.loads(zlib.decompress(dumped)))
        book.pages = {title: list(map(Line._make, rows)) for title, rows in book.pages.items()}
        return book

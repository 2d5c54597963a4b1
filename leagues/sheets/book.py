"""A file as rows of text, before anything is made of them."""

import io
import json
import zlib
from dataclasses import dataclass, field
from functools import lru_cache

from leagues.sheets.sheet import Line

BETWEEN = "\t"  # a tidy cell holds no tab or line end


@dataclass
class Book:
    # The rows that hold anything, by visible worksheet. Text has one page, named "".
    pages: dict[str, list[Line]]
    notes: list[str] = field(default_factory=list)
    encoding: str = ""  # a key of ENCODINGS, or "" for a workbook
    guessed: bool = False  # whether the encoding was

    def dump(self) -> bytes:
        """For `load`, so that an upload is parsed only once.

        Both go row by row, because one long call would keep every other thread waiting.
        """
        sizes = {title: len(lines) for title, lines in self.pages.items()}
        out = io.BytesIO()
        out.write(f"{json.dumps(vars(self) | {'pages': sizes})}\n".encode())
        for lines in self.pages.values():
            out.writelines(f"{BETWEEN.join([str(n), *cells])}\n".encode() for n, cells in lines)
        return zlib.compress(out.getbuffer(), 1)

    @classmethod
    def load(cls, dumped: bytes) -> "Book":
        rows = io.BytesIO(zlib.decompress(dumped))
        shared = lru_cache(10_000)(str)  # most cells repeat, and one copy of each is enough

        def line() -> Line:
            number, *cells = next(rows)[:-1].decode().split(BETWEEN)
            return Line(int(number), list(map(shared, cells)))

        about = json.loads(next(rows))
        sizes = about.pop("pages")
        return cls({title: [line() for _ in range(n)] for title, n in sizes.items()}, **about)

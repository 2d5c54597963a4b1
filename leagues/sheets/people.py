"""Telling who is who in a sheet."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher

from leagues.limits import MAX_MEMBERS, MAX_NAME
from leagues.sheets.headings import Header
from leagues.sheets.sheet import Line, Person, Unreadable, quoted
from leagues.sheets.values import plain

PUNCTUATION = str.maketrans("’\u2018`\xb4\u02bc\u2010\u2011–“”", "'''''---\"\"")
STROKED = str.maketrans("øłđħ\u0131", "oldhi")  # Unicode does not take these apart
MAX_COMPARED = 60  # for each name, so that a long roster of like names stays quick
NAMESAKES = (
    "If they are two people, write each differently: add an initial, or the site’s mark for a "
    "member, such as “(no. 5)”."
)


def folded(name: str) -> str:
    """The same for names that differ only in case, spacing or Unicode form."""
    return "".join(unicodedata.normalize("NFKC", name.translate(PUNCTUATION)).casefold().split())


def unaccented(name: str) -> str:
    return plain(name.translate(PUNCTUATION)).translate(STROKED)


class People:
    """Gives each person a key: their member id if the sheet has one, or else their name."""

    def __init__(self, header: Header, body: list[Line]) -> None:
        self.header = header
        self.found: dict[str, Person] = {}
        self.spellings: dict[str, Counter[str]] = defaultdict(Counter)
        self.ids: dict[str, set[str]] = defaultdict(set)
        self.keys: dict[tuple[str, str, str], str] = {}
        for line in body if "id" in header.columns else ():
            if member_id := header.read(line, "id"):
                self.ids[folded(header.name(line))].add(member_id)

    def key(self, line: Line, told_apart_by: str = "") -> str:
        name, member_id = self.header.name(line), self.header.read(line, "id")
        written = name, member_id, told_apart_by
        if (key := self.keys.get(written)) is None:
            key = self.keys[written] = self._enter(line, *written)
        self._spelt(key, name)
        if division := self.header.read(line, "division"):
            self.found[key].division = division[:MAX_NAME]
        return key

    def _enter(self, line: Line, name: str, member_id: str, told_apart_by: str) -> str:
        _check_name(line, name)
        if not member_id and (ids := self.ids.get(folded(name))):
            if len(ids) > 1:
                raise line.wrong(f"more than one player is called {name}. Add the member id.")
            (member_id,) = ids
        key = f"id {member_id}" if member_id else f"name {folded(name)} {told_apart_by}"
        self.found.setdefault(key, Person(name, member_id))
        if len(self.found) > MAX_MEMBERS:
            raise Unreadable(f"That has over {MAX_MEMBERS:,} names, the most a club can have.")
        return key

    def _spelt(self, key: str, name: str) -> None:
        """A person goes by the commonest spelling."""
        person, counts = self.found[key], self.spellings[key]
        counts[name] += 1
        if name != person.name:
            person.name = max(person.name, name, key=lambda way: (counts[way], way.istitle()))

    def one_to_a_row(self, body: list[Line]) -> Iterator[tuple[str, Line]]:
        rows: dict[str, int] = {}
        for line in body:
            key = self.key(line)
            if rows.setdefault(key, line.number) != line.number:
                raise line.wrong(
                    f"{self.header.name(line)} is also in row {rows[key]}. {NAMESAKES}"
                )
            yield key, line


class Names(People):
    """For a layout with several names on a row, and nothing else about them."""

    def __init__(self) -> None:
        super().__init__(Header(Line(0, []), {"player": 0}, []), [])

    def key_of(self, line: Line, name: str) -> str:
        return self.key(Line(line.number, [name]))


def _check_name(line: Line, name: str) -> None:
    if not name:
        raise line.wrong("the name is missing.")
    if len(name) > MAX_NAME:
        raise line.wrong(f"{quoted(name)} is too long for a name: the most is {MAX_NAME} letters.")
    if name.upper() in ("#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "N/A"):
        raise line.wrong(f"{quoted(name)} is not a name.")


class Likenesses:
    """Finds the names that could be another way to write one."""

    def __init__(self) -> None:
        self.by_start: dict[str, dict[str, list[str]]] = defaultdict(dict)

    def add(self, key: str, name: str) -> None:
        words = _words(name)
        for word in words:
            self.by_start[word[:3]][key] = words

    def like(self, name: str) -> list[str]:
        words = _words(name)
        near: dict[str, list[str]] = {}
        for group in sorted((self.by_start[word[:3]] for word in words), key=len):
            near |= dict(list(group.items())[: MAX_COMPARED - len(near)])
        return [key for key, other in near.items() if _alike(words, other)]


def _words(name: str) -> list[str]:
    return re.findall(r"\w+", unaccented(name).replace("'", ""))


def _alike(one: list[str], other: list[str]) -> bool:
    if _digits(one) != _digits(other):
        return False
    shortened = all(a.startswith(b) or b.startswith(a) for a, b in zip(one, other, strict=False))
    if shortened or sorted(one) == sorted(other):
        return True
    match = SequenceMatcher(None, " ".join(one), " ".join(other))
    return match.quick_ratio() >= 0.85 and match.ratio() >= 0.85


def _digits(words: Iterable[str]) -> list[str]:
    return re.findall(r"\d+", " ".join(words))

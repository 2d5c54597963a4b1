"""The lives counter: what people tap at a real table, scored by the engine's own rules."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from games.engine.rules import Rules
from games.engine.scoring import THIRTY_ONE, Lives, Places, lose, losers, put_out, rank_by_lives
from leagues.scoring.extras import Figures

MAX_ROUNDS = 200
_IDS = r"((?:[0-9]{1,18}(?:\.[0-9]{1,18})*)?)"
_WRITTEN = re.compile(rf"{_IDS}-([0-9]{{0,18}})-{_IDS}")


class Taps(NamedTuple):
    """One round. Players go by id, so that a change of seats leaves the others' lives alone."""

    lowest: frozenset[int] = frozenset()
    knocker: int | None = None
    thirty_one: frozenset[int] = frozenset()

    def __str__(self) -> str:
        knocker = "" if self.knocker is None else self.knocker
        return f"{_write(self.lowest)}-{knocker}-{_write(self.thirty_one)}"

    @classmethod
    def parse(cls, text: str) -> "Taps":
        if not (match := _WRITTEN.fullmatch(text)):
            raise ValueError("That is not a round.")
        return cls(_read(match[1]), int(match[2]) if match[2] else None, _read(match[3]))

    def renamed(self, ids: Mapping[int, int]) -> "Taps":
        return Taps(
            frozenset(ids.get(each, each) for each in self.lowest),
            self.knocker and ids.get(self.knocker, self.knocker),
            frozenset(ids.get(each, each) for each in self.thirty_one),
        )

    def value(self, player: int) -> int:
        """A hand that would have led to these taps."""
        return THIRTY_ONE if player in self.thirty_one else int(player not in self.lowest)


def _write(players: Iterable[int]) -> str:
    return ".".join(map(str, sorted(players)))


def _read(text: str) -> frozenset[int]:
    return frozenset(int(player) for player in text.split(".") if player)


class Count(NamedTuple):
    players: tuple[int, ...]
    lives: Lives
    places: Places
    lost: tuple[int, ...]  # in the last round
    spared: bool = False  # that round would have put everyone out, so nobody lost
    survived: tuple[int, ...] = ()  # rounds
    thirty_ones: tuple[int, ...] = ()

    @property
    def over(self) -> bool:
        return None not in self.places

    @property
    def still_in(self) -> list[int]:
        lives = zip(self.players, self.lives, strict=True)
        return [player for player, left in lives if left is not None]

    def ranking(self) -> dict[int, int]:
        """Places by player; those still in rank by their lives."""
        places = rank_by_lives(self.places, self.lives)
        return {player: place or 1 for player, place in zip(self.players, places, strict=True)}

    def figures(self) -> dict[int, Figures]:
        seats = zip(self.players, self.lives, self.survived, self.thirty_ones, strict=True)
        return {player: Figures(lives or 0, rounds, hits) for player, lives, rounds, hits in seats}


def count(players: Sequence[int], rounds: Iterable[str], rules: Rules) -> Count:
    size = len(players)
    so_far = Count(tuple(players), (rules.lives,) * size, (None,) * size, (0,) * size)
    survived: Counter[int] = Counter()
    thirty_ones: Counter[int] = Counter()
    for taps in list(map(Taps.parse, rounds)):
        if so_far.over:
            break
        thirty_ones.update(taps.thirty_one.intersection(so_far.still_in))
        # A round lost by someone who has since left the table costs the others nothing.
        if (taps.lowest | taps.thirty_one) & set(so_far.still_in):
            so_far = _score(so_far, taps, rules)
        survived.update(so_far.still_in)
    return so_far._replace(
        survived=tuple(survived[player] for player in players),
        thirty_ones=tuple(thirty_ones[player] for player in players),
    )


def _score(before: Count, taps: Taps, rules: Rules) -> Count:
    players, lives, lost = before.players, list(before.lives), [0] * len(before.players)
    values = [taps.value(player) if player in before.still_in else None for player in players]
    knocker = players.index(taps.knocker) if taps.knocker in players else None
    losing = losers(values, knocker)
    for seat, why in losing.items():
        lost[seat], lives[seat] = lose(lives[seat] or 0, why, rules)
    if all(left is None for left in lives):
        return before._replace(lost=(0,) * len(players), spared=True)
    out = [seat for seat in losing if lives[seat] is None]
    return Count(players, tuple(lives), put_out(before.places, out), tuple(lost))

"""A knock-out cup: how many go through, who they are, and where the seeds sit."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from leagues.seating.history import History, Seating, Teams
from leagues.seating.sizes import fewest_at_a_table, table_sizes


class Finish(NamedTuple):
    """One player's result in a round."""

    player: int
    place: int
    points: Fraction = Fraction()  # from this game
    earlier: Fraction = Fraction()  # from the rounds before it


class Stage(NamedTuple):
    """A round in numbers. One with a single table is the final."""

    sizes: list[int]
    through: int  # by their place alone
    runners_up: int


class Cut(NamedTuple):
    table_size: int
    top: int  # who go through from each table

    def places_at(self, size: int) -> int:
        """Never a whole table, so that every round brings the final nearer."""
        return max(1, min(self.top, size - 1))

    def has_runner_up(self, size: int) -> bool:
        return self.places_at(size) + 1 < size

    def stage(self, sizes: Sequence[int], excused: int = 0) -> Stage:
        """Runners-up fill the next round's tables, if there are enough of them to do it.

        `excused` is how many go on without a result.
        """
        through = sum(map(self.places_at, sizes))
        going, to_hand = through + excused, sum(map(self.has_runner_up, sizes))
        wanted = -going % self.table_size
        if wanted > to_hand:
            wanted = min(to_hand, max(0, fewest_at_a_table(self.table_size) - going))
        return Stage(list(sizes), through, wanted)

    def plan(self, players: int) -> list[Stage]:
        """Every round to the final, if nobody drops out."""
        stages = []
        while len(sizes := table_sizes(players, self.table_size)) > 1:
            stages.append(stage := self.stage(sizes))
            players = stage.through + stage.runners_up
        return [*stages, Stage(sizes, 1, 0)] if sizes else []

    def split(
        self, finishes: Sequence[Finish], size: int, seeds: Mapping[int, int]
    ) -> tuple[list[int], Finish | None]:
        """Who goes through from a table, and its runner-up. A tie goes to the better seed."""
        order = sorted(finishes, key=lambda each: (each.place, seeds[each.player]))
        places = self.places_at(size)
        has_one = self.has_runner_up(size) and len(order) > places
        return [each.player for each in order[:places]], order[places] if has_one else None


def best_first(runners_up: Sequence[Finish], seeds: Mapping[int, int]) -> list[int]:
    order = sorted(runners_up, key=lambda each: (-each.points, -each.earlier, seeds[each.player]))
    return [each.player for each in order]


def spread(
    by_seed: Sequence[int], sizes: Sequence[int], history: History, apart: Teams = ()
) -> Seating:
    """Deal the seeds out and back, one to each table, so that the best meet last.

    The top seeds get any short tables. Within a deal, players avoid those they have met.
    """
    room = sorted(sizes)
    tables: Seating = [[] for _ in room]
    waiting = iter(by_seed)
    for deal in range(room[-1]):
        free = [table for table, size in zip(tables, room, strict=True) if len(table) < size]
        if deal % 2:
            free.reverse()
        while free:
            player = next(waiting)
            met = [sum(history.met(player, other) for other in table) for table in free]
            free.pop(met.index(min(met))).append(player)
    _part_team_mates(tables, by_seed, apart)
    return tables


def _part_team_mates(tables: Seating, by_seed: Sequence[int], apart: Teams) -> None:
    """The lower seed of two swaps with the nearest seed whose move leaves fewer together."""
    team = {player: at for at, mates in enumerate(apart) for player in mates}
    seat = {player: table for table in tables for player in table}
    seed = {player: at for at, player in enumerate(by_seed)}

    def mates(player: int, table: list[int], leaving: int) -> int:
        if player not in team:
            return 0
        return sum(team.get(each) == team[player] for each in table if each != leaving)

    def helps(a: int, b: int) -> bool:
        before = mates(a, seat[a], a) + mates(b, seat[b], b)
        return seat[a] is not seat[b] and mates(a, seat[b], b) + mates(b, seat[a], a) < before

    parted = True
    while parted:
        parted = False
        for a in reversed(by_seed):
            if mates(a, seat[a], a) and (others := [b for b in by_seed if helps(a, b)]):
                _, b = min((abs(seed[each] - seed[a]), each) for each in others)
                seat[a][seat[a].index(a)], seat[b][seat[b].index(b)] = b, a
                seat[a], seat[b], parted = seat[b], seat[a], True

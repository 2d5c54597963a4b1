"""A cup as it stands, worked out afresh from its tables and their results."""

from collections import defaultdict
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction

from leagues.formats.services import rounds
from leagues.models import Attendance, Chair, Season, Table
from leagues.models.tournament import tournament_of
from leagues.scoring.standings import Score
from leagues.seating.cup import Cut, Finish, Stage, best_first
from leagues.standings.services.standings import Books, books_of


class Fate(StrEnum):
    PLAYING = "playing"
    WON = "won"
    THROUGH = "through"
    RUNNER_UP = "runner_up"  # and through as one of the best
    HOPING = "hoping"  # a runner-up, while other tables play
    EXCUSED = "excused"  # the table is void, which knocks nobody out
    OUT = "out"
    MISSED = "missed"  # had a seat, and is not in the result


GOING_ON = (Fate.THROUGH, Fate.RUNNER_UP, Fate.EXCUSED)
STILL_IN = (*GOING_ON, Fate.PLAYING, Fate.HOPING, Fate.WON)


@dataclass
class Line:
    member: int
    place: int | None = None
    fate: Fate = Fate.PLAYING
    by_seed: bool = False  # level at the cut, where the seeds decided


@dataclass
class Heat:
    """One table of a round."""

    table: Table
    lines: list[Line]
    done: bool
    void: bool

    @property
    def members(self) -> list[int]:
        return [line.member for line in self.lines]


@dataclass
class Round:
    heats: list[Heat]
    stage: Stage
    final: bool

    @property
    def key(self) -> tuple[int, int]:
        return self.heats[0].table.night_id, self.heats[0].table.game_number

    @property
    def finished(self) -> bool:
        return all(heat.done for heat in self.heats)

    @property
    def lines(self) -> list[Line]:
        return [line for heat in self.heats for line in heat.lines]

    def those(self, *fates: Fate) -> set[int]:
        """With no fate named, everyone in it."""
        return {line.member for line in self.lines if not fates or line.fate in fates}


@dataclass
class Cup:
    season: Season
    seeds: dict[int, int]  # by member; anyone seated without one comes after the rest
    listed: set[int]  # by an organiser, before the first draw
    gone: set[int]  # withdrawn, or no longer in the club
    away: set[int]  # dropped from a tournament. In a club, they may be back next week
    rounds: list[Round] = field(default_factory=list)

    @property
    def cut(self) -> Cut:
        return Cut(self.season.table_size, self.season.through)

    @property
    def left_in(self) -> set[int]:
        """Before the first round, those listed."""
        if not self.rounds:
            return self.listed - self.gone
        last = self.rounds[-1]
        return (last.those(*STILL_IN) - self.gone) | last.those(Fate.WON)

    @property
    def decided(self) -> bool:
        return bool(self.rounds and self.rounds[-1].final and self.rounds[-1].finished)

    @property
    def winners(self) -> set[int]:
        """Of the final, where a dead heat shares the cup; or the only one left to play it."""
        if self.decided:
            return self.left_in
        able = self.left_in - self.away
        return able if self.rounds and self.rounds[-1].finished and len(able) == 1 else set()

    def due_in(self, night_id: int, game_number: int) -> set[int] | None:
        """Who has earned a seat in this game, drawn or still to be. None is anyone."""
        keys = [each.key for each in self.rounds]
        at = keys.index((night_id, game_number)) if (night_id, game_number) in keys else len(keys)
        if at:
            return self.rounds[at - 1].those(*GOING_ON) - self.gone
        return self.listed - self.gone if self.listed else None


def cup_of(season: Season, books: Books | None = None, corrected: int | None = None) -> Cup:
    """To see what it would be, give the books as they would be and the corrected table's id."""
    entries = list(season.entries.values_list("member", "seed", "listed", "withdrawn"))
    left = season.club.members.filter(active=False).values_list("pk", flat=True)
    cup = Cup(
        season,
        seeds={member: seed for member, seed, _, _ in entries if seed},
        listed={member for member, _, listed, _ in entries if listed},
        gone={member for member, _, _, withdrawn in entries if withdrawn} | set(left),
        away=on_the_last_night(season, Attendance.Way.ABSENT)
        if tournament_of(season.club)
        else set(),
    )
    _read_rounds(cup, books or books_of(season), corrected)
    return cup


def on_the_last_night(season: Season, *ways: str) -> set[int]:
    """Those checked in one of these ways."""
    night = season.nights.filter(cancelled=False).last()
    rows = Attendance.objects.filter(night=night, checked_in__in=ways, member__active=True)
    return set(rows.values_list("member", flat=True))


def _games(
    season: Season, scores: dict[int, list[Score]], corrected: int | None
) -> list[list[Heat]]:
    """In the order they were drawn. One in which every table is void does not count."""
    published = rounds.tables_of(season)
    seated: defaultdict[int, list[int]] = defaultdict(list)
    for pk, member in Chair.objects.filter(table__in=published).values_list("table", "member"):
        seated[pk].append(member)
    games: defaultdict[tuple[int, int], list[Heat]] = defaultdict(list)
    for table in published.select_related("night__season__club").defer("counter"):
        placed = [each.member for each in scores[table.pk]]
        done = bool(table.result_id) or table.pk == corrected
        if members := dict.fromkeys([*seated[table.pk], *placed]):
            heat = Heat(table, [*map(Line, members)], done, void=done and not placed)
            games[table.night_id, table.game_number].append(heat)
    played = [heats for heats in games.values() if not all(heat.void for heat in heats)]
    return sorted(played, key=lambda heats: min(heat.table.pk for heat in heats if not heat.void))


def _read_rounds(cup: Cup, books: Books, corrected: int | None) -> None:
    scores: defaultdict[int, list[Score]] = defaultdict(list)
    for score in books.scores:
        scores[score.table].append(score)
    games = _games(cup.season, scores, corrected)
    everyone = {line.member for heats in games for heat in heats for line in heat.lines}
    unseeded = sorted(everyone - cup.seeds.keys())
    cup.seeds |= {pk: at for at, pk in enumerate(unseeded, max(cup.seeds.values(), default=0) + 1)}
    earlier: defaultdict[int, Fraction] = defaultdict(Fraction)
    for heats in games:
        finishes = [_finishes(scores[heat.table.pk], earlier) for heat in heats]
        cup.rounds.append(
            _judge(cup, heats, finishes, final=len(heats) == 1 and heats is games[-1])
        )
        for each in (each for table in finishes for each in table):
            earlier[each.player] += each.points


def _finishes(scores: list[Score], earlier: dict[int, Fraction]) -> list[Finish]:
    """Where only points were given, they are the order."""
    return [
        Finish(
            each.member,
            each.place or 1 + sum(other.points > each.points for other in scores),
            each.points,
            earlier[each.member],
        )
        for each in scores
    ]


def _judge(cup: Cup, heats: list[Heat], finishes: list[list[Finish]], *, final: bool) -> Round:
    sizes = [len(heat.lines) for heat in heats if not heat.void]
    excused = sum(len(heat.lines) for heat in heats if heat.void)
    judged = Round(heats, Stage(sizes, 1, 0) if final else cup.cut.stage(sizes, excused), final)
    runners_up = []
    for heat, at_table in zip(heats, finishes, strict=True):
        through, runner_up = cup.cut.split(at_table, len(heat.lines), cup.seeds)
        runners_up += [runner_up] if runner_up else []
        _mark(heat, {each.player: each.place for each in at_table}, through, final=final)
        heat.lines.sort(key=lambda line: (not line.place, line.place, cup.seeds[line.member]))
    # One who is not among the best so far can only fall further, and so is out already.
    best = best_first(runners_up, cup.seeds)[: judged.stage.runners_up]
    for line in judged.lines:
        if line.member in best:
            line.fate = Fate.RUNNER_UP if judged.finished else Fate.HOPING
    return judged


def _mark(heat: Heat, places: dict[int, int], through: list[int], *, final: bool) -> None:
    if not heat.done:
        return
    beaten = {place for member, place in places.items() if member not in through}
    for line in heat.lines:
        line.place = places.get(line.member)
        if line.place is None:
            line.fate = Fate.EXCUSED if heat.void else Fate.MISSED
        elif final:
            line.fate = Fate.WON if line.place == min(places.values()) else Fate.OUT
        elif line.member in through:
            line.fate, line.by_seed = Fate.THROUGH, line.place in beaten
        else:
            line.fate = Fate.OUT

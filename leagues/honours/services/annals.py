"""A club's whole history: its titles, and what each member has done."""

from collections import defaultdict
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from leagues.honours.services.summaries import Finish, summaries
from leagues.models import Club, Member, Season

LEAGUE, CUP, TEAM = "league", "cup", "team"
KINDS = {LEAGUE: "Champion", CUP: "Cup winner", TEAM: "Top team"}


class Winner(NamedTuple):
    name: str
    member: int | None = None
    honour: int | None = None  # its id, if it was typed in


class Title(NamedTuple):
    year: int
    kind: str
    name: str  # of the season or the trophy, if it has one
    winners: list[Winner]
    season: Season | None = None
    team: str = ""

    @property
    def label(self) -> str:
        return KINDS[self.kind]


@dataclass
class Career:
    name: str
    member: int | None  # None for someone who is only a name on the board
    honours: list[Title] = field(default_factory=list)
    seasons: list[tuple[Season, Finish]] = field(default_factory=list)

    @property
    def titles(self) -> int:
        return sum(title.kind == LEAGUE for title in self.honours)

    @property
    def cups(self) -> int:
        return sum(title.kind == CUP for title in self.honours)

    @property
    def played(self) -> int:
        return sum(finish.played for _, finish in self.seasons)

    @property
    def wins(self) -> int:
        return sum(finish.wins for _, finish in self.seasons)

    @cached_property
    def points(self) -> Fraction:
        """A cup is not played for points."""
        scored = (Fraction(finish.points) for season, finish in self.seasons if not season.is_cup)
        return sum(scored, Fraction())


class Annals:
    def __init__(self, club: Club) -> None:
        self.club = club
        self.summaries = summaries(club)
        merged = Member.with_deleted.filter(club=club).exclude(merged_into=None)
        self.merged = {pk: into for pk, into in merged.values_list("pk", "merged_into") if into}

    def person(self, member_id: int) -> int:
        """A closed season keeps a record that was since merged into another. They count as one."""
        seen = set()
        while member_id in self.merged and member_id not in seen:
            seen.add(member_id)
            member_id = self.merged[member_id]
        return member_id

    def winner(self, member_id: int, honour: int | None = None) -> Winner:
        person = self.person(member_id)
        return Winner(self.club.labels_by_id[person], person, honour)

    @cached_property
    def titles(self) -> list[Title]:
        """Newest first."""
        return sorted([*self._won_here(), *self._typed_in()], key=lambda title: -title.year)

    def _won_here(self) -> list[Title]:
        titles = []
        for season, summary in self.summaries.items():
            if winners := [*dict.fromkeys(map(self.winner, summary.winners))]:
                kind = CUP if season.is_cup else LEAGUE
                titles.append(Title(summary.year, kind, season.name, winners, season))
            for team in summary.top_teams:
                players = [*dict.fromkeys(map(self.winner, team.members))]
                titles.append(Title(summary.year, TEAM, season.name, players, season, team.name))
        return titles

    def _typed_in(self) -> list[Title]:
        shared = defaultdict(list)
        for each in self.club.honours.order_by("cup", "pk"):
            shared[each.year, CUP if each.cup else LEAGUE, each.title].append(
                self.winner(each.member_id, each.pk)
                if each.member_id
                else Winner(each.name, honour=each.pk)
            )
        return [Title(*title, winners) for title, winners in shared.items()]

    @cached_property
    def careers(self) -> dict[int | str, Career]:
        """By member id, or by name for those who are not members."""
        careers: dict[int | str, Career] = {}

        def of(who: Winner) -> Career:
            key = who.member or who.name.casefold()
            return careers.setdefault(key, Career(who.name, who.member))

        for title in self.titles:
            for career in {id(each): each for each in map(of, title.winners)}.values():
                career.honours.append(title)
        for season, summary in self.summaries.items():
            for finish in summary.finishes:
                of(self.winner(finish.member)).seasons.append((season, finish))
        return careers

"""A night in words. Nothing is stored, so a correction changes the report."""

from collections.abc import Iterable
from functools import cached_property

from django.contrib.humanize.templatetags.humanize import ordinal
from django.db.models import Count, Exists, OuterRef, QuerySet

from core.alphabet import alphabetical
from games.display.words.lists import some_of
from leagues.formats.services.bracket import GOING_ON, Cup, Round, cup_of
from leagues.models import Night, Placing, Table
from leagues.scoring.points import show
from leagues.seasons.services.finals import final_winners
from leagues.standings.services.by_night import ByNight
from leagues.standings.services.night_summary import Summary

IN_A_HEADLINE = 2
IN_A_SENTENCE = 16
TOP = 5  # of each division


def with_results(nights: QuerySet[Night]) -> QuerySet[Night]:
    standing = Table.objects.filter(night=OuterRef("pk"), published=True, result__void=False)
    return nights.filter(Exists(standing), cancelled=False)


def listed(names: list[str]) -> str:
    return some_of(names, IN_A_SENTENCE + 1)


class Reporter:
    """What the reports of one season share, read once however many are shown."""

    def __init__(self, progress: ByNight) -> None:
        self.progress, self.season = progress, progress.season

    def report(self, night: Night, summary: Summary | None = None) -> "Report":
        """Of a night that is `with_results`."""
        sort = CupReport if self.season.is_cup else FinalReport if night.final else PointsReport
        return sort(self, summary or Summary(self.progress, night))

    def names(self, members: Iterable[int]) -> list[str]:
        return sorted((self.progress.books.labels[pk] for pk in members), key=alphabetical)

    @cached_property
    def cup(self) -> Cup:
        return cup_of(self.season, self.progress.books)

    @cached_property
    def waiting(self) -> dict[int, int]:
        """How many tables have no result, by night."""
        tables = Table.objects.filter(night__season=self.season, published=True, result=None)
        return dict(tables.order_by().values_list("night").annotate(Count("pk")))


class Report:
    by_points = False

    def __init__(self, reporter: Reporter, summary: Summary) -> None:
        self.reporter, self.summary = reporter, summary
        self.night, self.season = summary.night, reporter.season

    @property
    def headline(self) -> str:
        raise NotImplementedError

    @property
    def sentences(self) -> list[str]:
        raise NotImplementedError

    @property
    def waiting(self) -> int:
        return self.reporter.waiting.get(self.night.pk, 0)

    @property
    def caveats(self) -> list[str]:
        if self.waiting == 1:
            return ["One table has no result yet."]
        return [f"{self.waiting} tables have no result yet."] if self.waiting else []

    @property
    def standings(self) -> list[list[str]]:
        """A heading and its lines, for each division."""
        return []

    def for_chat(self, link: str) -> str:
        """Plain text, since every chat app marks up differently."""
        top = [f"{self.season.club}: {self.season}, {self.night}", self.headline]
        parts = [top, self.sentences, *self.standings, [link]]
        return "\n\n".join("\n".join(lines) for lines in parts if lines)


class PointsReport(Report):
    """A night of a league or a Swiss."""

    by_points = True

    @property
    def headline(self) -> str:
        best = self.summary.best
        if self.waiting or not (self.night.closed or self.season.closed_at):
            one, few, many = "{} leads so far", "{} lead so far", "{} players lead so far"
        else:
            one, few = "{} takes the night", "{} share the night"
            many = "{} players share the night"
        if len(best) > IN_A_HEADLINE:
            return many.format(len(best))
        return (one if len(best) == 1 else few).format(listed(best))

    @property
    def lede(self) -> str:
        most = show(self.summary.most)
        points = "1 point" if most == "1" else f"{most} points"
        return f"Best of the night: {listed(self.summary.best)}, with {points}."

    @property
    def sentences(self) -> list[str]:
        climbs = [
            f"{move.row.name} is up {move.steps} to {ordinal(move.row.rank)}."
            for move in self.summary.climbers
        ]
        played = f"{len(self.summary.taken)} played."
        return [played, self.lede, *climbs, *self._title(), *self.caveats]

    @property
    def standings(self) -> list[list[str]]:
        return [
            [f"Top of {name} afterwards" if name else "Top of the standings afterwards"]
            + [
                f"{row.rank}{'=' if len(row.sharing) > 1 else '.'} {row.name}, {show(row.points)}"
                for row, _ in moves[:TOP]
            ]
            for name, moves in self.summary.divisions
            if moves
        ]

    def _title(self) -> list[str]:
        """Of a season that ended with this night, and had no final."""
        season = self.season
        if not season.closed_at or self.night != self.summary.progress.nights[-1]:
            return []
        if with_results(season.nights.filter(final=True)).exists():
            return []
        champions = self.reporter.names(season.champions.values_list("pk", flat=True))
        if len(champions) > 1:
            return [f"{listed(champions)} share the title."]
        return [f"{name} wins the title." for name in champions]


class FinalReport(Report):
    @cached_property
    def headline(self) -> str:
        more_to_come = not (self.night.closed or self.season.closed_at) and not (
            self.night.tables.filter(published=True, game_number=self.night.games).exists()
        )
        winners = self.reporter.names(final_winners(self.season))
        if self.waiting or more_to_come or not winners:
            return "The final is not decided yet"
        if len(winners) == 1:
            return f"{winners[0]} wins the final"
        return f"{listed(winners)} share the final"

    @cached_property
    def lede(self) -> str:
        placed = Placing.objects.filter(result__stands_at__night=self.night, result__void=False)
        finalists = self.reporter.names(set(placed.values_list("member", flat=True)))
        return f"The finalists: {listed(finalists)}."

    @property
    def sentences(self) -> list[str]:
        return [self.lede, *self.caveats]


class CupReport(Report):
    """Of the last round played that night. Points decide nothing in a cup, so none are told."""

    @cached_property
    def last(self) -> Round | None:
        rounds = [each for each in self.reporter.cup.rounds if each.key[0] == self.night.pk]
        return rounds[-1] if rounds else None

    @property
    def winners(self) -> list[str]:
        cup = self.reporter.cup
        ended_here = self.last is not None and self.last is cup.rounds[-1]
        return self.reporter.names(cup.winners) if ended_here else []

    @property
    def through(self) -> list[str]:
        return self.reporter.names(self.last.those(*GOING_ON)) if self.last else []

    @property
    def headline(self) -> str:
        if len(self.winners) == 1:
            return f"{self.winners[0]} wins the cup"
        if self.winners:
            return f"{listed(self.winners)} share the cup"
        if not self.last:
            return "A night of the cup"
        number = self.reporter.cup.rounds.index(self.last) + 1
        if not self.last.finished:
            return "The final is not decided yet" if self.last.final else f"Round {number} so far"
        if self.last.final:
            return "The final has been played"
        if len(self.through) == 1:
            return f"{self.through[0]} goes through from round {number}"
        return f"{len(self.through)} go through from round {number}"

    @property
    def lede(self) -> str:
        if self.last and self.last.final:
            return f"The finalists: {listed(self.reporter.names(self.last.those()))}."
        if not self.last or not self.through:
            return ""
        if self.winners:
            return f"Only {self.winners[0]} is left in, so there is no final."
        if self.last.finished:
            return f"Through: {listed(self.through)}."
        return f"Through so far: {listed(self.through)}."

    @property
    def sentences(self) -> list[str]:
        return [*filter(None, [self.lede]), *self.caveats]

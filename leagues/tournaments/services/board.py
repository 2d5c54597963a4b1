"""A tournament as its page shows it. Each part is read only if the page asks for it."""

from collections import defaultdict
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from django.utils.crypto import salted_hmac

from games.models import Game, Seat
from leagues.formats.services import progress
from leagues.formats.services.bracket import Cup, cup_of
from leagues.models import Attendance, Chair, Member, Table
from leagues.models.club import name_order
from leagues.models.tournament import Tournament
from leagues.standings.services.standings import Books, books_of
from leagues.tournaments.services import entries, running

State, Way = Tournament.State, Attendance.Way


class Person(NamedTuple):
    member: Member
    name: str
    place: int | None = None
    away: bool = False  # from a table that went ahead


class Standing(NamedTuple):
    rank: int
    member: Member
    name: str
    places: list[int | None]  # round by round
    points: Fraction
    left: bool


class Seated(NamedTuple):
    table: Table
    people: list[Person]
    mine: bool


def stamp_of(tournament: Tournament) -> str:
    """Different whenever the page would be."""
    night = tournament.night
    facts = (
        (tournament.state, tournament.round, tournament.due_at, tournament.weekly),
        (tournament.club.name, tournament.club.about, night.moves),
        list(night.attendance.order_by("pk").values_list("member", "coming", "checked_in")),
        list(night.tables.order_by("pk").values_list("result", "game__status")),
    )
    return salted_hmac(__name__, repr(facts), algorithm="sha256").hexdigest()[:16]


def open_games(tournament: Tournament) -> dict[int, Game]:
    """By user's id, the game that waits for them or that they are still playing."""
    seats = Seat.objects.filter(
        game__league_table__night=tournament.night_id, game__status__in=Game.UNFINISHED
    )
    seats = seats.filter(resigned=False).select_related("game").defer("game__snapshot")
    return {seat.user_id: seat.game for seat in seats if seat.user_id}


class Board:
    def __init__(self, tournament: Tournament, user_id: int | None) -> None:
        self.tournament, self.user_id = tournament, user_id
        self.stamp = stamp_of(tournament)  # first, so that it is never newer than the rest
        self.entry = entries.entry_of(tournament, user_id)
        self.me = self.entry.member if self.entry else None

    @property
    def entered(self) -> bool:
        return bool(self.entry and self.entry.coming == Way.ONLINE)

    @cached_property
    def in_next_draw(self) -> bool:
        if not (self.entry and self.entry.checked_in == Way.ONLINE):
            return False
        return not (self.cup and self.cup.rounds) or self.entry.member_id in self.cup.left_in

    @cached_property
    def my_game(self) -> Game | None:
        return open_games(self.tournament).get(self.user_id or 0) if self.entry else None

    @cached_property
    def my_rank(self) -> int | None:
        return next((rank for rank, pk in self._ranking if self.me and pk == self.me.pk), None)

    @property
    def players(self) -> int:
        return len(self._ranking)

    @cached_property
    def cup(self) -> Cup | None:
        return cup_of(self.tournament.season, self._books) if self.tournament.is_cup else None

    @cached_property
    def entrants(self) -> list[Person]:
        ids = entries.entrants(self.tournament).values_list("member", flat=True)
        people = (self._people[pk] for pk in ids if pk in self._people)
        return sorted(people, key=lambda person: name_order(person.member))

    @cached_property
    def podium(self) -> list[Person]:
        places = running.podium(self.tournament, self._ranking)
        return [self._people[pk]._replace(place=place) for place, pk in places]

    @property
    def rounds(self) -> range:
        return range(1, self.tournament.round + 1)

    @cached_property
    def standings(self) -> list[Standing]:
        """Of a Swiss."""
        round_of = {table.pk: table.game_number for table in self._tables}
        out = self.tournament.night.attendance.filter(checked_in=Way.ABSENT)
        left = set(out.values_list("member", flat=True)) if self.tournament.under_way else set()
        standings = []
        for row in self._books.divisions()[0].rows:
            places = {round_of.get(score.table): score.place for score in row.scores}
            member, name, *_ = self._people[row.member]
            by_round = [places.get(number) for number in self.rounds]
            standings.append(
                Standing(row.rank, member, name, by_round, row.points, row.member in left)
            )
        return standings

    @cached_property
    def by_round(self) -> list[tuple[int, list[Seated]]]:
        """The latest first. In each, the viewer's table and then those still playing."""
        places = {(score.table, score.member): score.place for score in self._books.scores}
        people = defaultdict(list)
        by_id = {table.pk: table for table in self._tables}
        chairs = Chair.objects.filter(table__in=by_id)
        for table, pk in chairs.values_list("table", "member"):
            if pk in self._people:
                person, place = self._people[pk], places.get((table, pk))
                away = not place and self._went_without(by_id[table], person.member)
                people[table].append(person._replace(place=place, away=away))
        rounds = defaultdict(list)
        for each in self._tables:
            ranked = sorted(people[each.pk], key=lambda person: (not person.place, person.place))
            mine = any(person.member == self.me for person in ranked)
            rounds[each.game_number].append(Seated(each, ranked, mine))
        for seated in rounds.values():
            seated.sort(key=lambda each: (not each.mine, bool(each.table.result_id)))
        return sorted(rounds.items(), reverse=True)

    @property
    def unfinished(self) -> int:
        return sum(not table.result_id for table in self._tables)

    @property
    def sitting_down(self) -> bool:
        return self._any_game(Game.Status.WAITING)

    @property
    def can_watch(self) -> bool:
        return self._any_game(Game.Status.PLAYING)

    @property
    def awaits_result(self) -> bool:
        """The viewer was drawn to a table that has not finished."""
        latest = self.by_round[0][1] if self.by_round else []
        return any(each.mine and not each.table.result_id for each in latest)

    def _any_game(self, status: str) -> bool:
        return any(table.game and table.game.status == status for table in self._tables)

    def _went_without(self, table: Table, member: Member) -> bool:
        if table.result_id:
            return True
        playing = table.game and table.game.status == Game.Status.PLAYING
        return bool(playing and member.user_id and member.user_id not in self._dealt_in)

    @cached_property
    def _dealt_in(self) -> set[int | None]:
        """Users' ids, at the tables without a result."""
        games = [table.game_id for table in self._tables if not table.result_id]
        return set(Seat.objects.filter(game__in=games).values_list("user", flat=True))

    @cached_property
    def _tables(self) -> list[Table]:
        tables = self.tournament.night.tables.filter(published=True)
        return list(tables.select_related("game").defer("game__snapshot"))

    @cached_property
    def _books(self) -> Books:
        return books_of(self.tournament.season)

    @cached_property
    def _ranking(self) -> list[tuple[int, int]]:
        if self.cup:
            return progress.how_far(self.cup)
        return [(each.rank, each.member.pk) for each in self.standings]

    @cached_property
    def _people(self) -> dict[int, Person]:
        return {each.pk: Person(each, name) for each, name in self.tournament.club.labels.items()}

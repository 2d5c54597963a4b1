"""One game's tables while they are being rearranged: changed in memory, then saved together."""

from collections.abc import Mapping
from typing import Any

from django.db.models import QuerySet

from core.refusal import Refusal, why_not
from games.models import Game
from leagues.models import Chair, Member, Night, Result, Table
from leagues.nights.services import online
from leagues.nights.services.check_in import need_account
from leagues.standings.services import lineup, results


class SeatingPlan:
    def __init__(
        self,
        tables: list[Table],
        started: set[Table],
        players: Mapping[int, list[Member]] | None = None,
    ) -> None:
        """`players` is by table id, if they have been read already."""
        players = (
            _players_at(Chair.objects.filter(table__in=tables)) if players is None else players
        )
        self.players = {table: players.get(table.pk, []) for table in tables}
        self.started = started
        self._saved = {table: list(at) for table, at in self.players.items()}

    @property
    def open_tables(self) -> list[Table]:
        return [table for table, at in self.players.items() if at and table not in self.started]

    def seated(self) -> set[Member]:
        """For asking about many members, since `table_of` looks at every table."""
        return {member for at in self.players.values() for member in at}

    def table_of(self, member: Member) -> Table | None:
        return next((table for table, at in self.players.items() if member in at), None)

    def numbered(self, number: int) -> Table | None:
        return next((table for table in self.players if table.number == number), None)

    def open_table_of(self, member: Member) -> Table | None:
        table = self.table_of(member)
        return None if table in self.started else table

    def replace(
        self, table: Table, old: Member, new: Member | None, by: Member | None
    ) -> list[str]:
        """At a table that has started it is saved at once, and says what followed."""
        players = self.players[table]
        at = players.index(old)
        players[at : at + 1] = [new] if new else []
        if table not in self.started:
            return []
        self._write_now(table)
        return lineup.replace(table, {old.pk: new.pk if new else None}, by)

    def add(self, table: Table, member: Member) -> list[str]:
        """Likewise."""
        self.players[table].append(member)
        if table not in self.started:
            return []
        self._write_now(table)
        if table.result_id:
            raise Refusal(f"{table} has its result. Correct that to add a player.", "result_stands")
        _check_size(table, self.players[table])
        return lineup.add(table, member)

    def _write_now(self, table: Table) -> None:
        if is_dealt(table):
            raise Refusal(
                f"{table} has started online, so its seats stay as they are until it ends.",
                "table_started",
            )
        self._saved[table] = list(self.players[table])

    def add_table(self, is_online: bool, players: list[Member]) -> Table:
        last = max(self.players, key=lambda table: table.number)
        table = last.night.tables.create(
            game_number=last.game_number,
            number=last.number + 1,
            online=is_online,
            published=last.published,
        )
        self.players[table] = players
        return table

    def save(self) -> None:
        for table, players in self.players.items():
            if players != self._saved.get(table):
                self.need_open(table)
                _seat(table, players)
                self._saved[table] = list(players)

    def need_open(self, table: Table) -> None:
        if table in self.started:
            raise Refusal(f"{table} has started, so its seats stay as they are.", "table_started")


def is_dealt(table: Table) -> bool:
    """Online, with no result yet."""
    return bool(not table.result_id and table.game and table.game.status != Game.Status.WAITING)


def plans_of(night: Night, game_number: int | None = None) -> dict[int, SeatingPlan]:
    """By game number: all of them, or the one asked for."""
    tables = night.tables.filter(game_number=game_number) if game_number else night.tables.all()
    players = _players_at(Chair.objects.filter(table__in=tables))
    entries = Result.objects.filter(table__night=night, confirmed_at=None)
    with_entries = set(entries.values_list("table", flat=True))
    dealt = set(
        tables.exclude(game=None)
        .exclude(game__status=Game.Status.WAITING)
        .values_list("pk", flat=True)
    )
    games: dict[int, list[Table]] = {}
    started: set[Table] = set()
    for table in tables.prefetch_related("game"):
        games.setdefault(table.game_number, []).append(table)
        if table.result_id or table.pk in dealt or table.counter or table.pk in with_entries:
            started.add(table)
    return {number: SeatingPlan(game, started, players) for number, game in games.items()}


def _players_at(chairs: QuerySet[Chair]) -> dict[int, list[Member]]:
    """By table id. Each member is read once, however many games they play."""
    seats = list(chairs.values_list("table", "member"))
    members = Member.objects.in_bulk({member for _, member in seats})
    players: dict[int, list[Member]] = {}
    for table, member in seats:
        if member in members:  # unless merged away between the two reads
            players.setdefault(table, []).append(members[member])
    return players


def _seat(table: Table, players: list[Member]) -> None:
    if not players:
        if table.game_id:
            online.drop_game(table)
        if table.results.exists():  # one that was undone, which the history still shows
            table.chairs.all().delete()
            results.void(table, Result.Source.CORRECTED, None, reason="")
        else:
            Table.objects.filter(pk=table.pk).delete()
        return
    _check_size(table, players)
    if table.online:
        for member in players:
            need_account(member)
    Chair.objects.filter(table=table).delete()
    Chair.objects.bulk_create(Chair(table=table, member=member) for member in players)
    if table.online and table.published:
        online.sync_game(Table.objects.get(pk=table.pk))  # not the chairs fetched before


def _check_size(table: Table, players: list[Member]) -> None:
    if len(players) > (most := table.night.season.rules.max_seats):
        raise Refusal(f"A table seats at most {most}.", "table_full")


def follow_chairs(table: Table, **_: Any) -> None:
    """A waiting room loses whoever played elsewhere, and closes if it cannot go on without."""
    if table.online and table.published:
        if why_not(online.check_playable, table, results.members_at(table)):
            online.drop_game(table)
        else:
            online.sync_game(table)

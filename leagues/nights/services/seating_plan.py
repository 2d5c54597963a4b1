"""One game's tables while they are being rearranged: changed in memory, then saved together."""

from django.db.models import Count

from core.refusal import Refusal
from games.models import Game
from leagues.models import Chair, Member, Night, Table
from leagues.nights.services import online
from leagues.nights.services.check_in import need_account


class SeatingPlan:
    def __init__(self, tables: list[Table], started: set[Table]) -> None:
        self.players = {table: [chair.member for chair in table.chairs.all()] for table in tables}
        self.started = started
        self._saved = {table: list(players) for table, players in self.players.items()}

    @property
    def open_tables(self) -> list[Table]:
        return [table for table, at in self.players.items() if at and table not in self.started]

    def table_of(self, member: Member) -> Table | None:
        return next((table for table, at in self.players.items() if member in at), None)

    def open_table_of(self, member: Member) -> Table | None:
        table = self.table_of(member)
        return None if table in self.started else table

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

    def need_open(self, table: Table) -> None:
        if table in self.started:
            raise Refusal(f"{table} has started, so its seats stay as they are.", "table_started")


def plans_of(night: Night) -> dict[int, SeatingPlan]:
    """By game number."""
    tables = night.tables.select_related("game").prefetch_related("chairs__member")
    games: dict[int, list[Table]] = {}
    started: set[Table] = set()
    for table in tables.annotate(entries=Count("results")).order_by("game_number", "number"):
        games.setdefault(table.game_number, []).append(table)
        dealt = table.game is not None and table.game.status != Game.Status.WAITING
        if dealt or table.counter or table.entries:
            started.add(table)
    return {number: SeatingPlan(game, started) for number, game in games.items()}


def _seat(table: Table, players: list[Member]) -> None:
    if not players:
        if table.game_id:
            online.drop_game(table)
        Table.objects.filter(pk=table.pk).delete()
        return
    most = table.night.season.rules.max_seats
    if len(players) > most:
        raise Refusal(f"A table seats at most {most}.", "table_full")
    if table.online:
        for member in players:
            need_account(member)
    Chair.objects.filter(table=table).delete()
    Chair.objects.bulk_create(Chair(table=table, member=member) for member in players)
    if table.online and table.published:
        online.sync_game(Table.objects.get(pk=table.pk))  # not the chairs fetched before

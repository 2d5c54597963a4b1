"""Where a night's seating disagrees with the club's list or with the check-in."""

from collections.abc import Mapping
from typing import NamedTuple

from leagues.models import Member, Night, Table
from leagues.models.club import by_name
from leagues.nights.services import decisions
from leagues.nights.services.reseat import games_in_words
from leagues.nights.services.seating_plan import SeatingPlan


class WrongSeats(NamedTuple):
    member: Member
    why: str  # how they are checked in, or "removed"
    tables: list[Table]

    @property
    def games(self) -> list[int]:
        return [table.game_number for table in self.tables]

    @property
    def words(self) -> str:
        return games_in_words(self.games)

    @property
    def query(self) -> str:
        return "&".join(f"in_games={game}" for game in self.games)


def wrong_seats(night: Night, plans: Mapping[int, SeatingPlan]) -> list[WrongSeats]:
    """At tables that have yet to start."""
    odd = {(seat.member, seat.table): seat.way for seat in decisions.odd_seats(night)}
    found: dict[Member, WrongSeats] = {}
    for plan in plans.values():
        for table in plan.open_tables:
            for member in plan.players[table]:
                if why := odd.get((member.pk, table.pk)) if member.active else "removed":
                    found.setdefault(member, WrongSeats(member, why, [])).tables.append(table)
    return [found[member] for member in by_name(found)]

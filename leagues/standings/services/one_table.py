"""Nobody scores twice in a game: what a result at one table means for the game's others."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from django.db.models import Count, QuerySet
from django.utils.text import get_text_list

from core.refusal import Refusal
from leagues.models import Attendance, Chair, Member, Placing, Table
from leagues.standings.services import lineup


class Elsewhere(StrEnum):
    """What to do with the result that a player already has at another table."""

    SWAP = "swap"  # whoever they replace here takes their place there
    REMOVE = "remove"


@dataclass(frozen=True)
class WhoPlayed:
    """An organiser's word on how the players differ from those listed."""

    instead: Mapping[int, int] = field(default_factory=dict)  # by who played: in whose seat
    elsewhere: str = ""


AS_LISTED = WhoPlayed()


class PlacedTwice(Refusal):
    def __init__(self, table: Table, placed: Mapping[int, Table]) -> None:
        names = table.night.season.club.labels_by_id
        sentences = (
            f"{names[member]} has a result at table {other.number} in this game."
            for member, other in placed.items()
        )
        super().__init__(f"{' '.join(sentences)} Nobody scores twice in a game.", "placed_twice")
        self.placed = placed


def _others(table: Table) -> QuerySet[Table]:
    return table.night.tables.filter(game_number=table.game_number).exclude(pk=table.pk)


def _with_tables(table: Table, pairs: Iterable[tuple[int, int]]) -> list[tuple[int, Table]]:
    found = list(pairs)
    tables = _others(table).in_bulk({pk for _, pk in found})
    return [(member, tables[pk]) for member, pk in found]


def placed_elsewhere(table: Table, members: Collection[int]) -> dict[int, Table]:
    """Not those who score here already, so that a double from an older release can be corrected."""
    here = Placing.objects.filter(result__stands_at=table).values("member")
    placings = Placing.objects.filter(result__stands_at__in=_others(table), member__in=members)
    pairs = placings.exclude(member__in=here).values_list("member", "result__table")
    return dict(_with_tables(table, pairs))


def check_once(table: Table, members: Collection[Member]) -> None:
    """After a change to several results of one game, which the refusal rolls back."""
    game = table.night.tables.filter(game_number=table.game_number)
    placings = Placing.objects.filter(result__stands_at__in=game, member__in=members).order_by()
    if twice := placings.values("member").annotate(times=Count("pk")).filter(times__gt=1)[:1]:
        name = table.night.season.club.labels_by_id[twice[0]["member"]]
        raise Refusal(f"That would score {name} twice in one game.", "placed_twice")


def seats_taken(table: Table, members: Collection[int], who: WhoPlayed) -> dict[int, int]:
    """By who played: whose seat they took. One who comes as one goes has taken that one's."""
    listed = lineup.lines_of(table.result) if table.result else {}
    seated = set(listed or table.chairs.values_list("member", flat=True))
    came, went = set(members) - seated, seated - set(members)
    said = {new: old for new, old in who.instead.items() if new in came and old in went}
    came, went = came - said.keys(), went - set(said.values())
    if len(came) == len(went) == 1:
        said[came.pop()] = went.pop()
    return said


def _free_to_swap(table: Table, members: Collection[int], who: WhoPlayed) -> dict[int, int]:
    taken = seats_taken(table, members, who)
    busy = Chair.objects.filter(table__in=_others(table), member__in=taken.values())
    placed = Placing.objects.filter(result__stands_at__in=_others(table), member__in=taken.values())
    held = {*busy.values_list("member", flat=True), *placed.values_list("member", flat=True)}
    return {new: old for new, old in taken.items() if old not in held}


def swaps_on_offer(table: Table, members: Collection[int], who: WhoPlayed) -> dict[int, int]:
    """By each who has a result elsewhere: who could take it over."""
    placed = placed_elsewhere(table, members)
    return {new: old for new, old in _free_to_swap(table, members, who).items() if new in placed}


def result_changes(
    table: Table, members: Collection[int], who: WhoPlayed
) -> dict[Table, dict[int, int | None]]:
    """Who would come off the game's other results, and for whom, if these members played here."""
    if not (placed := placed_elsewhere(table, members)):
        return {}
    if who.elsewhere not in set(Elsewhere):
        raise PlacedTwice(table, placed)
    swaps = _free_to_swap(table, members, who) if who.elsewhere == Elsewhere.SWAP else {}
    changes: dict[Table, dict[int, int | None]] = {}
    for member, other in placed.items():
        changes.setdefault(other, {})[member] = swaps.get(member)
    return changes


def make_room(
    table: Table, members: Collection[int], by: Member | None, who: WhoPlayed
) -> list[str]:
    """These members played here, so they come off the game's other tables."""
    chairs = Chair.objects.filter(table__in=_others(table), member__in=members)
    # An online game's end takes no lock but its table's, so wait for any that is ending.
    dealt = Table.objects.filter(
        pk__in=chairs.exclude(table__game__started_at=None).values("table")
    )
    list(dealt.select_for_update())
    changes, news = result_changes(table, members, who), []
    names = table.night.season.club.labels_by_id
    swaps = _free_to_swap(table, members, who) if chairs.exists() else {}
    for member, other in _with_tables(table, chairs.values_list("member", "table")):
        if lineup.is_being_played_online(other):
            news.append(
                f"{names[member]} also has a seat in the online game at {other.in_a_sentence}, "
                "and will not score there."
            )
        elif not (other.result and member in lineup.lines_of(other.result)):
            heir = swaps.get(member)
            changes.setdefault(other, {})[member] = heir if _can_sit(heir, other) else None
    for other, replacements in changes.items():
        news += [
            f"{names[new]} takes the seat of {names[old]} at {other.in_a_sentence}."
            if new
            else f"{names[old]} is taken off {other.in_a_sentence}."
            for old, new in replacements.items()
        ]
        news += lineup.replace(other, replacements, by)
    return news + _left_out(table, members, changes.values())


def _can_sit(member: int | None, table: Table) -> bool:
    """Whether they may well have sat there: it is in the room, and they have not gone home."""
    gone = table.night.attendance.filter(member=member, checked_in=Attendance.Way.ABSENT)
    return bool(member) and not (table.online or table.result_id or gone.exists())


def _left_out(
    table: Table, members: Collection[int], changes: Iterable[lineup.Replacements]
) -> list[str]:
    moved = {new for each in changes for new in each.values()}
    names = table.night.season.club.labels_by_id
    out = table.chairs.exclude(member__in=members).values_list("member", flat=True)
    if left := [names[member] for member in out if member not in moved]:
        return [f"No longer at {table.in_a_sentence}: {get_text_list(list(left), 'and')}."]
    return []

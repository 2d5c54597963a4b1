"""How far a cup or a Swiss has got, and who is still in it."""

from leagues.formats.services import rounds
from leagues.formats.services.bracket import GOING_ON, Cup, Fate, cup_of, on_the_last_night
from leagues.models import Attendance, Chair, Season
from leagues.standings.services.standings import books_of

Way = Attendance.Way


def is_over(season: Season) -> bool:
    """A cup is decided, or the last round has left too few for another."""
    tables = rounds.tables_of(season)
    if not tables.exists() or tables.filter(result=None).exists():
        return False
    return len(still_in(season)) < 2 or (season.is_cup and cup_of(season).decided)


def still_in(season: Season) -> set[int]:
    """Members' ids. Of a cup that is decided, its winner."""
    if season.is_cup:
        cup = cup_of(season)
        if cup.rounds or cup.listed:
            return cup.winners or cup.left_in - cup.away
    chairs = Chair.objects.filter(table__in=rounds.tables_of(season), member__active=True)
    seated = set(chairs.values_list("member", flat=True))
    here = on_the_last_night(season, Way.ROOM, Way.ONLINE)
    return (seated | here) - on_the_last_night(season, Way.ABSENT)


def ranking(season: Season) -> list[tuple[int, int]]:
    """Each rank with its member's id, best first. Those who are level share a rank."""
    if season.is_cup:
        return how_far(cup_of(season))
    return [(row.rank, row.member) for each in books_of(season).divisions() for row in each.rows]


def how_far(cup: Cup) -> list[tuple[int, int]]:
    """By the round that each reached, and then by their place in it."""
    alive = cup.winners or cup.left_in - cup.away
    reached: dict[int, tuple[int, ...]] = {}  # the least is the best
    for number, each in enumerate(cup.rounds):
        for line in each.lines:
            if line.member in alive:
                reached[line.member] = (0,)
            elif line.fate in (Fate.EXCUSED, Fate.MISSED) or line.place is None:
                reached[line.member] = (1, -number, 1, 0)
            else:
                reached[line.member] = (1, -number, 0, 0 if line.fate in GOING_ON else line.place)
    order = sorted(reached, key=lambda member: (reached[member], cup.seeds[member]))
    ranks: dict[tuple[int, ...], int] = {}
    return [(ranks.setdefault(reached[pk], at), pk) for at, pk in enumerate(order, 1)]

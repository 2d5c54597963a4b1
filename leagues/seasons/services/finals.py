"""Who plays the final, and who takes the title."""

from collections import defaultdict
from fractions import Fraction

from django.db.models import QuerySet

from core.refusal import Refusal
from leagues.change import changing_season
from leagues.formats.services.bracket import cup_of
from leagues.journal import recorded
from leagues.models import Kind, Member, Season, Table
from leagues.models.club import by_name
from leagues.scoring.standings import Row
from leagues.standings.services.figures import points_in_final
from leagues.standings.services.standings import books_of, eligible, making_the_cut


def contenders(season: Season) -> list[Row]:
    """The top division, less those who have left or not played enough."""
    active = set(season.club.members.filter(active=True).values_list("pk", flat=True))
    return eligible(books_of(season).divisions()[0].rows, active)


def finalists(season: Season) -> list[Member]:
    """Those an organiser picked, or else those who make the cut, best first."""
    if picked := by_name(season.finalists.filter(active=True)):
        return picked
    ids = [row.member for row in making_the_cut(season, contenders(season))]
    members = Member.objects.in_bulk(ids)
    return [members[pk] for pk in ids]


def pick_finalists(season_id: int, member_ids: list[int]) -> None:
    """Picking nobody goes back to following the standings."""
    with changing_season(season_id) as season:
        members = list(season.club.members.filter(pk__in=member_ids, active=True))
        most = season.rules.max_seats
        if members and not 2 <= len(members) <= most:
            raise Refusal(f"A final seats 2 to {most} players.", "final_size")
        check_not_seated(season)
        picks = Season.finalists.through.objects.filter(season=season)
        with recorded(Kind.FINALISTS, season, [picks]):
            season.finalists.set(members)


def check_not_seated(season: Season) -> None:
    if _tables_of_the_final(season).filter(published=True).exists():
        raise Refusal(
            "The final is already seated. Change its players on its own page.", "final_seated"
        )


def _tables_of_the_final(season: Season) -> QuerySet[Table]:
    return Table.objects.filter(night__season=season, night__final=True, night__cancelled=False)


def final_winners(season: Season) -> list[int]:
    """By the points of all the final's games. Empty if none was played."""
    if season.is_cup:
        return sorted(cup_of(season).winners)
    totals: dict[int, Fraction] = defaultdict(Fraction)
    tables = _tables_of_the_final(season).filter(result__void=False)
    for table in tables:
        assert table.result is not None
        places = {each.member_id: each.place for each in table.result.placings.all() if each.place}
        worth = points_in_final(table, season)
        for member_id, points in zip(places, worth, strict=True):
            totals[member_id] += points
    return [member_id for member_id, total in totals.items() if total == max(totals.values())]


def champions(season: Season) -> list[Member]:
    """The final's winner, or else the top of the top division. A dead heat shares the title."""
    if season.is_cup:
        return by_name(Member.objects.filter(pk__in=final_winners(season)))
    rows = books_of(season).divisions()[0].rows
    ids = final_winners(season) or [row.member for row in rows if row.rank == 1 and row.played]
    return by_name(Member.objects.filter(pk__in=ids))

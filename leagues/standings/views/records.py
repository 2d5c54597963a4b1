"""How a night went."""

from collections import defaultdict
from fractions import Fraction

from django.http import HttpResponse

from core.alphabet import alphabetical
from leagues.clubs.access import Level, Visit, club_view
from leagues.models import Placing
from leagues.standings.services.by_night import ByNight
from leagues.standings.services.results import with_members

NAMED = 3


@club_view(Level.VISITOR)
def night_summary(visit: Visit, pk: int) -> HttpResponse:
    night = visit.night(pk)
    progress = ByNight(night.season)
    scored = night in progress.nights
    divisions = progress.moves(progress.nights.index(night) + 1) if scored else []
    worth: dict[tuple[int, int], Fraction] = {}
    taken: dict[int, Fraction] = defaultdict(Fraction)
    for score in progress.books.scores:
        if score.night == night.pk:
            worth[score.table, score.member] = score.points
            taken[score.member] += score.points
    most = max(taken.values(), default=0)
    climbers = [move for _, moves in divisions for move in moves if move.climb > 0]
    tables = night.tables.filter(published=True).select_related("result", "game")
    return visit.page(
        "standings/summary",
        season=night.season,
        night=night,
        players=len(taken),
        most=most,
        best=sorted(
            (progress.books.labels[member] for member in taken if taken[member] == most),
            key=alphabetical,
        ),
        climbers=sorted(climbers, key=lambda move: -move.climb)[:NAMED],
        leaders=[(name, [m.row for m in moves if m.row.rank == 1]) for name, moves in divisions],
        tables=[
            (
                table,
                [(p, worth.get((table.pk, p.member_id))) for p in table.result.placings.all()]
                if table.result
                else [],
            )
            for table in tables.prefetch_related(with_members("result__placings", Placing))
        ],
    )

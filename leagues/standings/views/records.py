"""How a night went."""

from django.http import HttpResponse

from leagues.clubs.access import Level, Visit, club_view
from leagues.models import Placing, Season
from leagues.standings.services.by_night import ByNight
from leagues.standings.services.night_summary import Summary
from leagues.standings.services.results import with_members


@club_view(Level.VISITOR)
def night_summary(visit: Visit, pk: int) -> HttpResponse:
    night = visit.night(pk)
    summary = Summary(ByNight(night.season), night)
    worth = {(score.table, score.member): score.points for score in summary.scores}
    tables = night.tables.filter(published=True).select_related("result", "game")
    return visit.page(
        "standings/summary",
        season=night.season,
        night=night,
        summary=summary,
        with_points=not night.final and night.season.format != Season.Format.CUP,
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

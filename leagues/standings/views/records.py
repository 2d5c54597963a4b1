"""What happened: a night's summary, and the season's history."""

from collections import defaultdict
from fractions import Fraction

from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef
from django.http import HttpResponse

from core.alphabet import alphabetical
from leagues.clubs.access import Level, Visit, club_view
from leagues.models import Adjustment, Placing, Result
from leagues.standings.services.by_night import ByNight
from leagues.standings.services.results import with_members

PAGE = 30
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


@club_view(Level.MEMBER)
def season_history(visit: Visit, pk: int) -> HttpResponse:
    """Every result that has stood and every adjustment, newest first."""
    season, query = visit.season(pk), visit.request.GET
    stood = Result.objects.exclude(confirmed_at=None)
    results = stood.filter(table__night__season=season)
    if "changes" in query:
        earlier = stood.filter(table=OuterRef("table"), confirmed_at__lt=OuterRef("confirmed_at"))
        results = results.filter(Exists(earlier)) | results.filter(void=True)
    events = [(at, False, pk) for at, pk in results.values_list("confirmed_at", "pk")]
    events += [(at, True, pk) for at, pk in season.adjustments.values_list("entered_at", "pk")]
    page = Paginator(sorted(events, reverse=True), PAGE).get_page(query.get("page"))
    shown = (
        results.select_related("table__night__season__club", "entered_by", "confirmed_by")
        .prefetch_related(with_members("placings", Placing))
        .in_bulk([pk for _, adjustment, pk in page if not adjustment])
    )
    adjustments = Adjustment.objects.select_related("member", "entered_by").in_bulk(
        [pk for _, adjustment, pk in page if adjustment]
    )
    versions = stood.filter(table__in={result.table_id for result in shown.values()})
    replaced: dict[int, Result | None] = {}
    last: dict[int, Result] = {}
    for version in versions.order_by("confirmed_at", "pk").prefetch_related(
        with_members("placings", Placing)
    ):
        replaced[version.pk] = last.get(version.table_id)
        last[version.table_id] = version
    entries = [
        {"at": at, "adjustment": adjustments[pk]}
        if adjustment
        else {"at": at, "result": shown[pk], "replaced": replaced[pk]}
        for at, adjustment, pk in page
    ]
    return visit.page(
        "standings/history", season=season, page=page, entries=entries, changes="changes" in query
    )

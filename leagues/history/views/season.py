"""A season's history, for its members: results, adjustments and organisers' steps."""

from typing import Any

from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpResponse

from leagues.clubs.access import Level, Visit, club_view
from leagues.history.services import words
from leagues.history.views.steps import PAGE
from leagues.models import Adjustment, Kind, Placing, Result, Season, Step
from leagues.standings.services.results import with_members

# Steps of the whole club that show in a season's standings.
OF_THE_CLUB = (Kind.MERGED, Kind.REMOVED, Kind.BROUGHT_BACK)
# A night's seating is in its own list of changes, since a draft is for organisers alone.
OF_A_NIGHT = (
    Kind.NIGHT_CHANGED,
    Kind.CANCELLED,
    Kind.BACK_ON,
    Kind.NIGHT_CLOSED,
    Kind.NIGHT_REOPENED,
)


@club_view(Level.MEMBER)
def season_history(visit: Visit, pk: int) -> HttpResponse:
    season, query = visit.season(pk), visit.request.GET
    stood = Result.objects.exclude(confirmed_at=None)
    results = stood.filter(table__night__season=season)
    if "changes" in query:
        earlier = stood.filter(table=OuterRef("table"), confirmed_at__lt=OuterRef("confirmed_at"))
        results = results.filter(Exists(earlier) | Q(void=True))
    events = [
        *((at, "result", pk) for at, pk in results.values_list("confirmed_at", "pk")),
        *((at, "adjustment", pk) for at, pk in season.adjustments.values_list("entered_at", "pk")),
        *((at, "step", pk) for at, pk in _steps(season).values_list("at", "pk")),
    ]
    page = Paginator(sorted(events, reverse=True), PAGE).get_page(query.get("page"))
    readers = {"result": _results, "adjustment": _adjustments, "step": _told}
    found = {
        sort: read(visit, [pk for _, each, pk in page if each == sort])
        for sort, read in readers.items()
    }
    return visit.page(
        "history/season",
        season=season,
        page=page,
        entries=[{"at": at, **found[sort][pk]} for at, sort, pk in page if pk in found[sort]],
        changes="changes" in query,
    )


def _steps(season: Season) -> QuerySet[Step]:
    """A result has an entry of its own, which carries its step's Undo."""
    meanwhile = Q(kind__in=OF_THE_CLUB, at__gte=season.created_at)
    if season.closed_at:
        meanwhile &= Q(at__lte=season.closed_at)
    taken_back = Q(undoes__isnull=False, facts__has_key="result")
    ours = Q(season=season) & (Q(night_id=None) | Q(kind__in=OF_A_NIGHT) | taken_back)
    return season.club.steps.filter(ours | meanwhile)


def _told(visit: Visit, ids: list[int]) -> dict[int, dict[str, Any]]:
    steps = list(words.for_lists(Step.objects.filter(pk__in=ids)))
    return {told.step.pk: {"told": told} for told in words.tell(visit.club, steps)}


def _adjustments(visit: Visit, ids: list[int]) -> dict[int, dict[str, Any]]:
    shown = Adjustment.objects.filter(pk__in=ids).select_related(
        "member", "entered_by", "undone_by"
    )
    return {each.pk: {"adjustment": each} for each in shown}


def _results(visit: Visit, ids: list[int]) -> dict[int, dict[str, Any]]:
    """Each with the version that it replaced."""
    tables = Result.objects.filter(pk__in=ids).values("table")
    versions = (
        Result.objects.filter(table__in=tables)
        .exclude(confirmed_at=None)
        .select_related("table__night__season__club", "entered_by", "confirmed_by")
        .prefetch_related(with_members("placings", Placing))
    )
    steps = visit.club.steps.filter(kind=Kind.RESULT, undoes=None, facts__result__in=ids)
    told = words.tell(visit.club, list(words.for_lists(steps))) if visit.organiser else []
    by_result = {each.step.facts["result"]: each for each in told}
    entries: dict[int, dict[str, Any]] = {}
    last: dict[int, Result] = {}
    for version in versions.order_by("confirmed_at", "pk"):
        replaced, last[version.table_id] = last.get(version.table_id), version
        entries[version.pk] = {
            "result": version,
            "replaced": replaced,
            "told": by_result.get(version.pk),
        }
    return entries

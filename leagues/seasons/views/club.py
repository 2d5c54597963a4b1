"""The page that a club opens on, and the organisers' own."""

from django.db.models import QuerySet
from django.http import HttpResponse
from django.utils import timezone

from core import limits
from core.limits import limited
from leagues.clubs.access import Level, Visit, club_view
from leagues.clubs.forms import RequestForm
from leagues.clubs.services import deleting
from leagues.limits import KEPT_DAYS
from leagues.models import Night, Season
from leagues.seasons.services import finals, seasons
from leagues.standings.services.by_night import ByNight
from leagues.standings.views.ranking import rankings

LEADERS = 10  # of each division


@limited(limits.STANDINGS)
@club_view(Level.VISITOR)
def club_page(visit: Visit) -> HttpResponse:
    club, season = visit.club, seasons.current_season(visit.club)
    progress = ByNight(season) if season else None
    return visit.page(
        "clubs/club",
        season=season,
        divisions=rankings(progress, visit.me, LEADERS) if progress else [],
        progress=progress,
        nights=progress.nights if progress else [],
        next_night=_to_come(Night.objects.filter(season__in=club.seasons.all())).first(),
        waiting=club.requests.count() if visit.organiser else 0,
        asked=club.requests.filter(user__pk__in=[visit.request.user.pk]).exists(),
        form=RequestForm(),
    )


@club_view(Level.ORGANISER)
def manage(visit: Visit, pk: int | None = None) -> HttpResponse:
    season = seasons.current_season(visit.club) if pk is None else visit.season(pk)
    step, subject = _next_step(visit, season)
    return visit.page(
        "clubs/manage",
        season=season,
        step=step,
        subject=subject,
        deleted=deleting.deleted_seasons(visit.club),
        days=KEPT_DAYS,
    )


def _to_come(nights: QuerySet[Night]) -> QuerySet[Night]:
    return nights.filter(cancelled=False, closed=False, closes_at__gt=timezone.now())


def _next_step(visit: Visit, season: Season | None) -> tuple[str, object]:
    """A code for the page to put in words, and what it is about."""
    if waiting := visit.club.requests.count():
        return "requests", waiting
    if season is None:
        alone = visit.club.members.filter(active=True).count() == 1
        return "members" if alone else "season", None
    if season.closed_at:
        sequel = seasons.sequel_of(season)
        return "sequel" if sequel else "next_season", sequel
    return _in_an_open_season(season)


def _in_an_open_season(season: Season) -> tuple[str, object]:
    closed = season.nights.filter(closed=True, cancelled=False)
    if night := closed.filter(tables__published=True, tables__result=None).first():
        return "results", night
    if finals.final_winners(season):
        return "close", None
    night = _to_come(season.nights.all()).first()
    return "night" if night else "nights", night

"""A night's hub, and its seating on paper."""

from django.http import HttpResponse

from leagues.permissions import Level
from leagues.views.access import Visit, club_view


@club_view(Level.VISITOR)
def hub(visit: Visit, pk: int) -> HttpResponse:
    night = visit.night(pk)
    tables = night.tables.filter(published=True)
    return visit.page("nights/hub", night=night, season=night.season, tables=tables)

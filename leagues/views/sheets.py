"""Bringing a spreadsheet in, and taking the results out."""

from django.http import HttpResponse

from leagues.permissions import Level
from leagues.views.access import Visit, club_view


@club_view(Level.ORGANISER, "GET POST")
def import_sheet(visit: Visit, pk: int | None = None) -> HttpResponse:
    return visit.page("base", season=None if pk is None else visit.season(pk))


@club_view(Level.MEMBER)
def export_results(visit: Visit, pk: int) -> HttpResponse:
    return visit.page("base", season=visit.season(pk))

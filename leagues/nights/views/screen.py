"""The big screen's page. A pub's television is not signed in, so the members' code opens it too."""

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.views.decorators.http import require_safe

from core import in_place
from leagues.clubs.access import Level, Visit, club_view
from leagues.models import Night
from leagues.nights import big_screen


@require_safe
def night_screen(request: HttpRequest, slug: str, pk: int) -> HttpResponseBase:
    night = Night.objects.filter(pk=pk, season__club__slug=slug, season__deleted_at=None).first()
    if night and big_screen.holds_code(night, code := request.GET.get("code", "")):
        return _page(request, night, code=code)
    return _for_the_club(request, slug, pk=pk)


@club_view(Level.VISITOR)
def _for_the_club(visit: Visit, pk: int) -> HttpResponse:
    night = visit.night(pk)
    return _page(visit.request, night, tv_code=night.season.members_code if visit.organiser else "")


def _page(request: HttpRequest, night: Night, **context: str) -> HttpResponse:
    board = big_screen.board(night)
    if in_place.wanted(request):
        return HttpResponse(board)
    return render(
        request, "leagues/nights/screen.html", {"night": night, "board": board, **context}
    )

"""Deleting a club or a season, and restoring it."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts.sessions import signed_in_user
from core import limits
from core.limits import limited
from core.refusal import Refusal, why_not
from leagues import journal
from leagues.clubs.access import Level, Visit, club_view
from leagues.clubs.services import deleting
from leagues.limits import KEPT_DAYS
from leagues.models import Member, Season


def _season(visit: Visit, pk: int) -> Season:
    """Deleted or not, so that a second tap meets no error."""
    return get_object_or_404(Season.with_deleted, club=visit.club, pk=pk)


@club_view(Level.ORGANISER, "GET POST")
def delete_season(visit: Visit, pk: int) -> HttpResponse:
    season = _season(visit, pk)
    if visit.request.method != "POST" and not season.deleted_at:
        obstacle = why_not(deleting.check_no_game_on, Season.objects.filter(pk=pk))
        return visit.page("clubs/delete", season=season, obstacle=obstacle, days=KEPT_DAYS)
    deleting.delete_season(season)
    visit.done(f"{season} is deleted.", undo=reverse("season_restore", args=[visit.club.slug, pk]))
    return redirect("club_manage", visit.club.slug)


@club_view(Level.ORGANISER, "POST")
def restore_season(visit: Visit, pk: int) -> HttpResponse:
    season = _season(visit, pk)
    deleting.restore_season(season)
    visit.done(f"{season} is restored.")
    return redirect(season)


@club_view(Level.OWNER, "GET POST")
def delete_club(visit: Visit) -> HttpResponse:
    club = visit.club
    if visit.request.method != "POST":
        obstacle = why_not(deleting.check_no_game_on, club.seasons.all())
        return visit.page("clubs/delete", obstacle=obstacle, days=KEPT_DAYS)
    deleting.delete_club(club)
    visit.done(f"{club} is deleted.", undo=reverse("club_restore", args=[club.slug]))
    return redirect("clubs")


@require_POST
@login_required(redirect_field_name=None)
@limited(limits.CLUB_CHANGES)
def restore_club(request: HttpRequest, slug: str) -> HttpResponse:
    owners = signed_in_user(request).memberships.filter(role=Member.Role.OWNER, active=True)
    owner = get_object_or_404(owners, club__slug=slug)
    try:
        with journal.acting(owner):
            deleting.restore_club(owner.club)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect("clubs")
    messages.success(request, f"{owner.club} is restored.")
    return redirect(owner.club)

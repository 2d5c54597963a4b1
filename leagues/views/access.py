"""The guard on every page of a club, and finding things only within that club."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme

from accounts.limits import allow
from games.services.table import Refusal
from leagues.models import Club, Member, Night, Season, Table
from leagues.permissions import Level, level_of, may_see, member_of

MAX_POSTS = 600, 60  # by one person, in seconds
View = Callable[..., HttpResponseBase]


@dataclass
class Visit:
    """One request to one club."""

    request: HttpRequest
    club: Club
    me: Member | None

    @property
    def member(self) -> Member:
        """For a view whose level guarantees one."""
        assert self.me is not None
        return self.me

    @property
    def organiser(self) -> bool:
        return level_of(self.me) >= Level.ORGANISER

    def season(self, pk: int) -> Season:
        return get_object_or_404(self.club.seasons, pk=pk)

    def night(self, pk: int) -> Night:
        nights = Night.objects.select_related("season__club")
        return get_object_or_404(nights, season__club=self.club, pk=pk)

    def table(self, pk: int) -> Table:
        """A draft is there for organisers alone."""
        tables = Table.objects.select_related("night__season__club")
        tables = tables if self.organiser else tables.filter(published=True)
        return get_object_or_404(tables, night__season__club=self.club, pk=pk)

    def page(self, template: str, **context: Any) -> HttpResponse:
        context |= {"club": self.club, "me": self.me, "organiser": self.organiser}
        return render(self.request, f"leagues/{template}.html", context)


def club_view(level: Level, methods: str = "GET") -> Callable[[View], View]:
    """The view gets a Visit in place of the request and slug, and runs in the club's time zone.

    A Refusal that it lets out becomes a message on the page that the person came from.
    """
    allowed = [*methods.split(), *(["HEAD"] if "GET" in methods else [])]

    def guard(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, slug: str, **ids: Any) -> HttpResponseBase:
            club = get_object_or_404(Club, slug=slug)
            visit = Visit(request, club, member_of(club, request.user.pk))
            if level_of(visit.me) < level or not may_see(club, visit.me):
                return _turn_away(visit, level)
            if request.method not in allowed:
                return HttpResponse(status=405, headers={"Allow": ", ".join(allowed)})
            try:
                if request.method == "POST" and not allow(f"club:{request.user.pk}", *MAX_POSTS):
                    raise Refusal("That is too many changes at once. Wait a minute.")
                with timezone.override(club.zone):
                    return view(visit, **ids)
            except Refusal as refusal:
                messages.error(request, str(refusal))
                return back(visit)

        guarded.level = level  # type: ignore[attr-defined]
        return guarded

    return guard


def _turn_away(visit: Visit, level: Level) -> HttpResponse:
    request = visit.request
    if not request.user.is_authenticated:
        posted = request.method == "POST"
        return redirect_to_login(visit.club.get_absolute_url() if posted else request.path)
    if not may_see(visit.club, visit.me):
        raise Http404
    raise PermissionDenied(f"That is for the club’s {level.name.lower()}s.")


def back(visit: Visit) -> HttpResponse:
    request = visit.request
    came_from = request.headers.get("Referer", "")
    ours = url_has_allowed_host_and_scheme(came_from, {request.get_host()})
    again = request.method != "POST" and came_from == request.build_absolute_uri()
    return redirect(came_from if ours and not again else visit.club)

"""Who may see and do what in a club, and the guard on each of its pages."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import IntEnum
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.cache import add_never_cache_headers
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_http_methods

from core import in_place, limits
from core.editing import EditForm
from core.limits import limited
from core.refusal import Refusal
from leagues import journal
from leagues.clubs import gone
from leagues.models import Club, Member, Night, Season, Step, Table
from leagues.models.group import group_of
from leagues.models.tournament import tournament_of

page_or_form = require_http_methods(["GET", "HEAD", "POST"])


class Level(IntEnum):
    VISITOR = 0  # anyone, but only of a public club
    MEMBER = 1
    ORGANISER = 2
    OWNER = 3


ONLY_FOR = {
    Level.MEMBER: "That is for the club’s members.",
    Level.ORGANISER: "That is for the club’s organisers.",
    Level.OWNER: "That is for the club’s owners.",
}


def member_of(club: Club, user_id: int | None) -> Member | None:
    return club.members.filter(user=user_id, active=True).first() if user_id else None


def level_of(member: Member | None) -> Level:
    return Level[member.role.upper()] if member else Level.VISITOR


def may_see(club: Club, member: Member | None) -> bool:
    return not club.deleted_at and (club.public or member is not None)


View = Callable[..., HttpResponseBase]


@dataclass
class Visit:
    """One request to one club."""

    request: HttpRequest
    club: Club
    me: Member | None
    steps: list[Step] = field(default_factory=list)  # taken so far in this request

    @property
    def member(self) -> Member:
        """For a view whose level guarantees one."""
        assert self.me is not None
        return self.me

    @property
    def organiser(self) -> bool:
        return level_of(self.me) >= Level.ORGANISER

    @property
    def posted(self) -> QueryDict | None:
        """For a form, which an empty post must bind too."""
        return self.request.POST if self.request.method == "POST" else None

    def season(self, pk: int) -> Season:
        season = gone.found(Season.with_deleted.filter(club=self.club, pk=pk), gone.NO_SEASON)
        _check_not_deleted(season)
        return season

    def night(self, pk: int) -> Night:
        nights = Night.objects.select_related("season__club")
        night = gone.found(nights.filter(season__club=self.club, pk=pk), gone.NO_NIGHT)
        _check_not_deleted(night.season)
        return night

    def table(self, pk: int) -> Table:
        """A draft is there for organisers alone."""
        tables = Table.objects.select_related("night__season__club")
        tables = tables if self.organiser else tables.filter(published=True)
        table = gone.found(tables.filter(night__season__club=self.club, pk=pk), gone.NO_TABLE)
        _check_not_deleted(table.night.season)
        return table

    def done(self, news: str, undo: str = "") -> None:
        """Say it on the next page, beside an Undo for the step just taken, or one to `undo`."""
        if self.organiser and self.steps and self.steps[-1].changes:
            undo = self.steps[-1].get_absolute_url()
        messages.success(self.request, news, extra_tags=undo)

    def page(self, template: str, **context: Any) -> HttpResponse:
        context |= {"club": self.club, "me": self.me, "organiser": self.organiser}
        response = render(self.request, f"leagues/{template}.html", context)
        if isinstance(context.get("form"), EditForm):
            add_never_cache_headers(response)  # so that Back shows what is saved
        return response


def club_view(level: Level, methods: str = "GET") -> Callable[[View], View]:
    """The view gets a Visit in place of the request and slug, and runs in the club's time zone.

    A Refusal that it lets out becomes a message on the page that the person came from.
    """
    allowed = [*methods.split(), *(["HEAD"] if "GET" in methods else [])]

    def guard(view: View) -> View:
        counted = limited(limits.CLUB_CHANGES, only="POST")(view)

        @wraps(view)
        def guarded(request: HttpRequest, slug: str, **ids: Any) -> HttpResponseBase:
            clubs = Club.with_deleted.select_related("group", "tournament")
            club = get_object_or_404(clubs, slug=slug)
            visit = Visit(request, club, member_of(club, request.user.pk))
            if club.deleted_at:
                return tell_of_deletion(visit)
            if visit.me and (instead := group_of(club) or tournament_of(club)):
                return redirect(instead)
            if level_of(visit.me) < level or not may_see(club, visit.me):
                return _turn_away(visit, level)
            if request.method not in allowed:
                return HttpResponse(status=405, headers={"Allow": ", ".join(allowed)})
            try:
                with timezone.override(club.zone), journal.acting(visit.me) as actor:
                    visit.steps = actor.steps
                    return counted(visit, **ids)
            except Refusal as refusal:
                if in_place.wanted(request):
                    return in_place.refused(refusal)
                messages.error(request, str(refusal))
                return back(visit)
            except gone.Gone as missing:
                return _tell_of_absence(visit, str(missing))

        guarded.level = level  # type: ignore[attr-defined]
        return guarded

    return guard


def _check_not_deleted(season: Season) -> None:
    if season.deleted_at:
        raise gone.Gone(gone.SEASON_DELETED)


def _tell_of_absence(visit: Visit, sentence: str) -> HttpResponse:
    if in_place.wanted(visit.request):
        return gone.in_words(sentence)
    response = visit.page("clubs/gone", sentence=sentence)
    response.status_code = 404
    return response


def tell_of_deletion(visit: Visit) -> HttpResponse:
    if not visit.me:
        raise Http404
    news = f"{visit.club} has been deleted."
    if in_place.wanted(visit.request):
        return gone.in_words(news)
    messages.info(visit.request, news)
    return redirect("clubs")


def _turn_away(visit: Visit, level: Level) -> HttpResponse:
    request = visit.request
    if not request.user.is_authenticated:
        posted = request.method == "POST"
        return redirect_to_login(visit.club.get_absolute_url() if posted else request.path)
    if not may_see(visit.club, visit.me):
        raise Http404
    raise PermissionDenied(ONLY_FOR[level])


def back(visit: Visit) -> HttpResponse:
    request = visit.request
    came_from = request.headers.get("Referer", "")
    ours = url_has_allowed_host_and_scheme(came_from, {request.get_host()})
    again = request.method != "POST" and came_from == request.build_absolute_uri()
    return redirect(came_from if ours and not again else visit.club)

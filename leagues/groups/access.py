"""The guard on each of a group's pages."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils import timezone

from core import limits
from core.limits import limited
from core.refusal import Refusal
from leagues import journal
from leagues.clubs.access import View, Visit, member_of, tell_of_deletion
from leagues.groups.services import weekly
from leagues.models import Group, Member


@dataclass(kw_only=True)
class GroupVisit(Visit):
    group: Group

    def url(self, name: str, *ids: int) -> str:
        return reverse(name, args=[self.club.slug, *ids])

    def done(self, news: str, undo: str = "") -> None:
        """A group has no history to undo a step from, so each names the address that undoes it."""
        messages.success(self.request, news, extra_tags=undo)

    def page(self, template: str, **context: Any) -> HttpResponse:
        context |= {"group": self.group, "meets": weekly.in_words(self.group)}
        return super().page(f"groups/{template}", **context)


def group_view(
    methods: str = "GET", *, runner: bool = False, grown: bool = False
) -> Callable[[View], View]:
    """For members, or only for those who run it. Unless `grown`, a club's own pages take over."""
    allowed = [*methods.split(), *(["HEAD"] if "GET" in methods else [])]

    def guard(view: View) -> View:
        counted = limited(limits.CLUB_CHANGES, only="POST")(view)

        @wraps(view)
        def guarded(request: HttpRequest, slug: str, **ids: Any) -> HttpResponseBase:
            if not request.user.is_authenticated:
                page = reverse("group", args=[slug])
                return redirect_to_login(request.get_full_path() if "GET" in allowed else page)
            group = get_object_or_404(Group.objects.select_related("club"), club__slug=slug)
            visit = GroupVisit(
                request, group.club, member_of(group.club, request.user.pk), group=group
            )
            if elsewhere := _turn_away(visit, runner=runner, grown=grown):
                return elsewhere
            if request.method not in allowed:
                return HttpResponse(status=405, headers={"Allow": ", ".join(allowed)})
            try:
                with timezone.override(group.club.zone), journal.acting(visit.me) as actor:
                    visit.steps = actor.steps
                    return counted(visit, **ids)
            except Refusal as refusal:
                messages.error(request, str(refusal))
                return redirect(group)

        return guarded

    return guard


def _turn_away(visit: GroupVisit, *, runner: bool, grown: bool) -> HttpResponse | None:
    if visit.me is None:
        return _tell_outsider(visit)
    if visit.club.deleted_at:
        return tell_of_deletion(visit)
    if visit.group.grown_at and not grown:
        if visit.request.method == "POST":
            messages.info(visit.request, f"{visit.group} is a club now, so nothing was changed.")
        return redirect(visit.club)
    if runner and visit.me.role != Member.Role.OWNER:
        raise PermissionDenied("That is for whoever runs the group.")
    return None


def _tell_outsider(visit: GroupVisit) -> HttpResponse:
    """Back, or a second tap on Leave, brings someone who has left. Others learn nothing."""
    own = visit.club.members.filter(user=visit.request.user.pk, removed_from=None)
    if visit.club.deleted_at or visit.group.grown_at or not own.exists():
        raise Http404
    messages.info(visit.request, "You have left that group.")
    return redirect("home")

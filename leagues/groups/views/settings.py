"""What whoever runs a group can change about it."""

from django.http import HttpResponse
from django.shortcuts import redirect

from accounts.silence import check_may_change
from core.forms import refusals_on
from core.refusal import why_not
from leagues.clubs.services import clubs, deleting
from leagues.groups.access import GroupVisit, group_view
from leagues.groups.forms import SettingsForm
from leagues.groups.services import groups
from leagues.limits import KEPT_DAYS


@group_view("GET POST", runner=True)
def settings(visit: GroupVisit) -> HttpResponse:
    form = SettingsForm(visit.request.POST or None, visit.group)
    if form.is_valid():
        with refusals_on(form):
            check_may_change(visit.request.user.pk, form.settings())
            groups.change(visit.group, **form.settings())
            visit.done("Settings saved.")
            return redirect(visit.group)
    no_growing = why_not(groups.check_may_grow, visit.group)
    return visit.page("settings", form=form, no_growing=no_growing, days=KEPT_DAYS)


@group_view("POST", runner=True)
def renew_link(visit: GroupVisit) -> HttpResponse:
    clubs.renew_invite(visit.club)
    visit.done("The group has a new link. The old one no longer works.")
    return redirect(visit.group)


@group_view("POST", runner=True, grown=True)
def grow(visit: GroupVisit) -> HttpResponse:
    groups.grow(visit.group)
    visit.done(f"{visit.group} is a club now.", undo=visit.url("group_shrink"))
    return redirect(visit.club)


@group_view("POST", runner=True, grown=True)
def shrink(visit: GroupVisit) -> HttpResponse:
    groups.shrink(visit.group)
    visit.done(f"{visit.group} is a group again.")
    return redirect(visit.group)


@group_view("POST", runner=True)
def delete(visit: GroupVisit) -> HttpResponse:
    deleting.delete_club(visit.club)
    visit.done(f"{visit.group} is deleted.", undo=visit.url("club_restore"))
    return redirect("clubs")

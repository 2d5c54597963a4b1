"""The people in a group, and each one's page."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.cache import add_never_cache_headers

from accounts.silence import check_may_change
from core.forms import refusals_on
from core.refusal import Refusal, why_not
from leagues.clubs.services import members
from leagues.groups.access import GroupVisit, group_view
from leagues.groups.forms import OwnForm, RenameForm
from leagues.groups.services import new_phone, people
from leagues.models import Kind, Member


def _member(visit: GroupVisit, pk: int) -> Member:
    member = get_object_or_404(Member.with_deleted, club=visit.club, pk=pk)
    if member.deleted_at:
        raise Refusal(f"{member} has been joined to {member.merged_into}.", "merged")
    return member


def _done(visit: GroupVisit, news: str, undo: str = "") -> HttpResponse:
    visit.done(news, undo)
    return redirect(visit.url("group_people"))


@group_view()
def everyone(visit: GroupVisit) -> HttpResponse:
    labels = visit.club.labels.items()
    return visit.page(
        "people",
        current=[(member, label) for member, label in labels if member.active],
        former=[(member, label) for member, label in labels if not member.active],
    )


@group_view("GET POST")
def you(visit: GroupVisit) -> HttpResponse:
    form = OwnForm(visit.request.POST or None, visit.member)
    if form.is_valid():
        with refusals_on(form):
            check_may_change(visit.request.user.pk, form.changes())
            members.change_details(visit.member, **form.changes())
            return _done(visit, "Saved.")
    return visit.page(
        "you", form=form, must_stay=why_not(people.check_not_only_runner, visit.member)
    )


@group_view("POST")
def leave(visit: GroupVisit) -> HttpResponse:
    people.leave(visit.group, visit.member)
    visit.done(f"You have left {visit.group}.", undo=f"{visit.group.link}?only=join")
    return redirect("home")


@group_view("GET POST", runner=True)
def person(visit: GroupVisit, pk: int) -> HttpResponse:
    member = _member(visit, pk)
    if member == visit.me:
        return redirect(visit.url("group_you"))
    form = RenameForm(visit.request.POST or None, member)
    if form.is_valid():
        members.change_details(member, **form.changes())
        return _done(visit, "Saved.")
    spares = [
        (each, label)
        for each, label in visit.club.labels.items()
        if member.active and people.could_be_one(member, each)
    ]
    return visit.page(
        "person",
        member=member,
        label=visit.club.label(member),
        form=form,
        spares=spares,
        no_link=why_not(new_phone.check, member, visit.member),
        may_run=not why_not(people.check_can_be_runner, member),
        stays_out=why_not(people.check_may_return, visit.group, member),
    )


@group_view("POST", runner=True)
def remove(visit: GroupVisit, pk: int) -> HttpResponse:
    member = _member(visit, pk)
    people.remove(visit.group, member, visit.member)
    may_return = not why_not(people.check_may_return, visit.group, member)
    undo = visit.url("group_let_back", pk) if may_return else ""
    return _done(visit, f"{member} is out of the group. Their games stay on the scoreboard.", undo)


@group_view("POST", runner=True)
def let_back(visit: GroupVisit, pk: int) -> HttpResponse:
    people.let_back(visit.group, member := _member(visit, pk))
    return _done(visit, f"{member} is back in the group.")


@group_view("POST", runner=True)
def set_running(visit: GroupVisit, pk: int) -> HttpResponse:
    runs = visit.request.POST.get("runs") == "yes"
    people.set_running(member := _member(visit, pk), runs=runs)
    if runs:
        return _done(visit, f"{member} runs the group too.", visit.url("group_running", pk))
    return _done(visit, f"{member} no longer runs the group.")


@group_view("POST", runner=True)
def join_names(visit: GroupVisit, pk: int) -> HttpResponse:
    kept = _member(visit, pk)
    field = forms.ModelChoiceField(Member.with_deleted.filter(club=visit.club).exclude(pk=pk))
    try:
        spare = field.clean(visit.request.POST.get("with"))
    except forms.ValidationError:
        raise Refusal("Pick the other name from the list.", "invalid") from None
    if spare.merged_into_id != kept.pk:
        people.join_records(visit.group, kept, spare, visit.member)
    undo = visit.url("group_part_names", visit.steps[-1].pk) if visit.steps else ""
    return _done(visit, f"The two are now one, under the name {kept}.", undo)


@group_view("POST", runner=True)
def part_names(visit: GroupVisit, pk: int) -> HttpResponse:
    step = get_object_or_404(visit.club.steps, pk=pk, kind=Kind.MERGED, backwards=False)
    people.part_records(visit.group, step, visit.member)
    return _done(visit, "They are two names again.")


@group_view("POST", runner=True)
def phone_link(visit: GroupVisit, pk: int) -> HttpResponse:
    member = _member(visit, pk)
    response = visit.page(
        "new_phone", member=member, path=new_phone.make_link(member, visit.member)
    )
    add_never_cache_headers(response)
    return response


@group_view("POST")
def keep_phone(visit: GroupVisit) -> HttpResponse:
    new_phone.cancel(visit.member)
    visit.done("The link is cancelled. You stay on this phone.")
    return redirect(visit.group)

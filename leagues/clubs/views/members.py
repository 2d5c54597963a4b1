"""The list of members, and each one's record."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect

from accounts.silence import check_may_change
from core.forms import refusals_on
from core.once import once
from core.refusal import Refusal, why_not
from leagues.clubs import gone
from leagues.clubs.access import Level, Visit, club_view
from leagues.clubs.forms import DetailsForm, MemberForm, OwnDetailsForm, RoleForm
from leagues.clubs.services import clubs, members, merging
from leagues.limits import KEPT_DAYS
from leagues.models import Member
from leagues.models.club import in_full

NEW_ROLE: dict[str, str] = {
    Member.Role.OWNER: "{} now has the role of owner.",
    Member.Role.ORGANISER: "{} now has the role of organiser.",
    Member.Role.MEMBER: "{} now has the role of member.",
}


def _member(visit: Visit, pk: int) -> Member:
    """A page left open may name a record that has since been merged away."""
    member = gone.found(Member.with_deleted.filter(club=visit.club, pk=pk), gone.NO_MEMBER)
    if member.deleted_at:
        news = f"The record of {member} has been merged into {member.merged_into}."
        # A form’s refusal would lead back to this record, and be said twice.
        raise gone.Gone(news) if visit.request.method == "POST" else Refusal(news, "merged")
    return member


def _done(visit: Visit, message: str, member: Member | None = None) -> HttpResponse:
    visit.done(message)
    if member:
        return redirect("club_member", visit.club.slug, member.pk)
    return redirect("club_members", visit.club.slug)


def _list_page(visit: Visit, form: MemberForm) -> HttpResponse:
    labels = visit.club.labels.items()
    return visit.page(
        "clubs/members",
        current=[(member, label) for member, label in labels if member.active],
        former=[(member, label) for member, label in labels if not member.active],
        requests=visit.club.requests.select_related("user").order_by("pk"),
        form=form,
    )


@club_view(Level.MEMBER)
def member_list(visit: Visit) -> HttpResponse:
    return _list_page(visit, MemberForm())


@club_view(Level.ORGANISER, "POST")
def add(visit: Visit) -> HttpResponse:
    form = MemberForm(visit.request.POST)
    if not form.is_valid():
        return _list_page(visit, form)
    return once(visit.request, lambda: _add(visit, form))


def _add(visit: Visit, form: MemberForm) -> HttpResponse:
    member = members.add_member(visit.club, **form.cleaned_data)
    if visit.club.labels[member] != str(member):
        return _done(visit, f"{member} added.", member)
    return _done(visit, f"{member} added.")


@club_view(Level.ORGANISER, "POST")
def renew_invite(visit: Visit) -> HttpResponse:
    clubs.renew_invite(visit.club)
    return _done(visit, "There is a new invite link. The old one no longer works.")


@club_view(Level.ORGANISER, "POST")
def answer_request(visit: Visit, pk: int) -> HttpResponse:
    approve = "approve" in visit.request.POST
    clubs.answer_request(visit.club, pk, approve=approve)
    return _done(visit, "Request approved." if approve else "Request declined.")


@club_view(Level.ORGANISER, "GET POST")
def record(visit: Visit, pk: int) -> HttpResponse:
    member = _member(visit, pk)
    form = DetailsForm(visit.request.POST or None, member=member)
    if form.is_valid():
        members.edit_details(member, **form.changes())
        return _done(visit, "Details saved.")
    return _record_page(visit, member, form, RoleForm(initial={"role": member.role}))


def _record_page(visit: Visit, member: Member, form: DetailsForm, role: RoleForm) -> HttpResponse:
    others = dict(visit.club.labels)
    return visit.page(
        "clubs/member",
        member=member,
        label=others.pop(member),
        others=others.items(),
        form=form,
        role=role,
        last_owner=why_not(members.check_not_last_owner, member),
        must_stay=why_not(members.check_removal, member, visit.member),
    )


@club_view(Level.OWNER, "POST")
def set_role(visit: Visit, pk: int) -> HttpResponse:
    member = _member(visit, pk)
    form = RoleForm(visit.request.POST, initial={"role": member.role})
    if not form.is_valid():
        return _record_page(visit, member, DetailsForm(member=member), form)
    members.set_role(member, role := form.cleaned_data["role"])
    return _done(visit, NEW_ROLE[role].format(member))


@club_view(Level.ORGANISER, "POST")
def renew_claim(visit: Visit, pk: int) -> HttpResponse:
    member = _member(visit, pk)
    members.renew_claim_link(member)
    return _done(visit, "There is a new personal link. The old one no longer works.", member)


@club_view(Level.ORGANISER, "POST")
def remove(visit: Visit, pk: int) -> HttpResponse:
    member = _member(visit, pk)
    members.remove(member, visit.member)
    if member == visit.me:
        return redirect("clubs")
    return _done(visit, f"{member} is now a former member. Their results stay.")


@club_view(Level.ORGANISER, "POST")
def bring_back(visit: Visit, pk: int) -> HttpResponse:
    member = _member(visit, pk)
    members.bring_back(member)
    return _done(visit, f"{member} is a member again.")


@club_view(Level.ORGANISER, "GET POST")
def merge(visit: Visit, pk: int) -> HttpResponse:
    """A GET asks whether they are sure."""
    kept, request = _member(visit, pk), visit.request
    field = forms.ModelChoiceField(visit.club.members.exclude(pk=pk))
    try:
        spare = field.clean(request.GET.get("with"))
    except forms.ValidationError:
        merged = Member.with_deleted.filter(merged_into=kept).values_list("pk", flat=True)
        if request.GET.get("with", "") in map(str, merged):
            return _done(visit, f"The two records are now one, under the name {kept}.")
        messages.error(request, "Pick the other record.")
        return redirect("club_member", visit.club.slug, pk)
    if request.method != "POST":
        obstacle = why_not(merging.check_merge, kept, spare)
        return visit.page(
            "clubs/merge",
            kept=in_full(kept),
            spare=in_full(spare),
            obstacle=obstacle,
            addresses=merging.addresses_of(kept, spare),
            days=KEPT_DAYS,
        )
    merging.merge(kept, spare)
    return _done(visit, f"The two records are now one, under the name {kept}.")


@club_view(Level.MEMBER, "GET POST")
def own_details(visit: Visit) -> HttpResponse:
    form = OwnDetailsForm(visit.request.POST or None, member=visit.member)
    if form.is_valid():
        with refusals_on(form):
            check_may_change(visit.request.user.pk, form.changes())
            members.change_details(visit.member, **form.changes())
            messages.success(visit.request, "Details saved.")
            return redirect(visit.club)
    must_stay = why_not(members.check_not_last_owner, visit.member)
    return visit.page("clubs/own_details", form=form, must_stay=must_stay)


@club_view(Level.MEMBER, "POST")
def leave(visit: Visit) -> HttpResponse:
    members.leave(visit.member)
    messages.success(visit.request, f"You have left {visit.club}. Your results stay.")
    return redirect("clubs")

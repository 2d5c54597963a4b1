"""Finding, starting and joining a club, and its settings."""

from functools import partial

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Paginator
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_safe

from accounts import guests
from accounts.models import User
from accounts.silence import check_may_change, check_may_speak
from core import limits, site
from core.alphabet import alphabetical
from core.forms import refusals_on
from core.limits import limited
from core.models import Site
from core.once import once
from core.refusal import Refusal, why_not
from leagues.clubs.access import Level, Visit, club_view, member_of, page_or_form
from leagues.clubs.forms import ClubForm, ClubSettingsForm, RequestForm
from leagues.clubs.services import clubs, deleting, merging
from leagues.limits import KEPT_DAYS, MAX_MESSAGE
from leagues.models import Club, Member
from leagues.models.group import group_of
from leagues.models.tournament import a_real_club

CLUBS_A_PAGE = 30


@require_safe
def club_list(request: HttpRequest) -> HttpResponse:
    mine = Member.objects.filter(user__pk__in=[request.user.pk], active=True, club__deleted_at=None)
    public = (
        Club.objects.filter(public=True)
        .exclude(pk__in=mine.values("club"))
        .annotate(size=Count("members", filter=Q(members__active=True)))
    )
    largest_first = sorted(public, key=lambda club: (-club.size, alphabetical(club.name), club.pk))
    context = {
        "mine": sorted(
            mine.filter(a_real_club("club__")).select_related("club"),
            key=lambda me: (alphabetical(me.club.name), me.club_id),
        ),
        "public": Paginator(largest_first, CLUBS_A_PAGE).get_page(request.GET.get("page")),
        "deleted": deleting.deleted_clubs(request.user) if isinstance(request.user, User) else (),
        "days": KEPT_DAYS,
    }
    return render(request, "leagues/clubs/list.html", context)


@login_required
@page_or_form
def new_club(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    if request.user.guest and site.current().club_starters != Site.Starters.STAFF:
        messages.info(request, "You need an account to start a club.")
        return redirect_to_login(request.path, "account_signup")
    silenced = "" if request.POST else why_not(check_may_speak, request.user.pk)
    if reason := why_not(clubs.check_may_start, request.user) or silenced:
        messages.info(request, reason)
        return redirect("clubs")
    initial = {"time_zone": timezone.get_current_timezone_name()}
    form = ClubForm(request.POST or None, initial=initial)
    if form.is_valid():
        try:
            return once(request, partial(_start, request.user, form))
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    context = {"form": form, "heading": "Start a club", "action": "Start the club"}
    return render(request, "leagues/clubs/form.html", context)


def _start(user: User, form: ClubForm) -> HttpResponse:
    limits.NEW_CLUBS.count(user.pk)
    return redirect(clubs.start_club(user, **form.cleaned_data))


@club_view(Level.OWNER, "GET POST")
def club_settings(visit: Visit) -> HttpResponse:
    form = ClubSettingsForm(visit.request.POST or None, visit.club)
    if form.is_valid():
        with refusals_on(form):
            check_may_change(visit.request.user.pk, form.changes())
            clubs.edit_settings(visit.club, keep_clock=form.keep_clock, **form.changes())
            visit.done("Settings saved.")
            return redirect(visit.club)
    return visit.page("clubs/settings", form=form)


@club_view(Level.VISITOR, "POST")
@limited(limits.CLUB_JOINS)
def ask_to_join(visit: Visit) -> HttpResponse:
    user, form = visit.request.user, RequestForm(visit.request.POST)
    if not isinstance(user, User):
        raise Refusal("Sign in first, then ask to join.", "not_signed_in")
    if not form.is_valid():
        raise Refusal(f"Keep your message to {MAX_MESSAGE} visible characters.", "invalid")
    clubs.ask_to_join(visit.club, user, form.cleaned_data["message"])
    return redirect(visit.club)


@page_or_form
@guests.or_sign_in
def invitation(request: HttpRequest, code: str) -> HttpResponse:
    club = Club.objects.filter(invite_code=code, tournament=None).first()
    if club and (group := group_of(club)):
        return redirect(group.link)
    if club and member_of(club, request.user.pk):
        return redirect(club)
    return _invite(request, club)


@page_or_form
@guests.or_sign_in
def claim(request: HttpRequest, code: str) -> HttpResponse:
    unclaimed = Member.objects.filter(user=None, active=True, club__deleted_at=None)
    record = unclaimed.filter(claim_code=code).first()
    if record is None and not request.user.is_authenticated:
        guests.resume(request)  # this very form may have used the link, and its answer been lost
        if request.user.pk:
            return redirect("clubs")
    return _invite(request, record.club if record else None, record)


def _invite(request: HttpRequest, club: Club | None, record: Member | None = None) -> HttpResponse:
    if club is None:
        return render(request, "leagues/clubs/dead_link.html", status=404)
    posted, form = request.method == "POST", None
    if guests.needs_name(request):
        form = guests.NameForm(request.POST if posted else None, initial={"name": record})
    if posted and (form is None or form.is_valid()):
        try:
            user = guests.enter(request, form.cleaned_data["name"] if form else "")
            limits.CLUB_JOINS.count(user.pk)
            me = merging.claim(record, user) if record else clubs.join(club, user)
        except Refusal as refusal:
            messages.error(request, str(refusal))
        else:
            messages.success(request, f"Welcome to {club}, {me}.")
            return redirect(club)
    own = club.members.filter(user__pk__in=[request.user.pk]).first()
    obstacle = why_not(merging.check_merge, record, own) if record and own else ""
    context = {"host": club, "record": record, "own": own, "obstacle": obstacle, "form": form}
    return render(request, "leagues/clubs/invitation.html", context)

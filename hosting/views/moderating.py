"""The queue of reports, the people, what can be done about them, and the log."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, NamedTuple

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import F, Q, QuerySet
from django.db.models.lookups import In
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone

from accounts import faces
from accounts.models import DELETED_PREFIX, GUEST_MARK, REASON_MAX_LENGTH, User
from core.forms import refusals_on
from core.once import once
from core.refusal import Refusal, why_not
from games.history import annulling
from hosting.models import Report, StaffAction
from hosting.moderation import actions, log, pairs, reports, undoing, words
from hosting.moderation import forms as own
from hosting.moderation.log import Kind
from hosting.views.access import staff_view

A_PAGE, MOST_ON_A_PERSON = 30, 50


class Offer(NamedTuple):
    """One thing that staff can do, as a form on the page."""

    code: str
    form: forms.Form
    do: Callable[..., StaffAction]
    name: str
    effect: str


def _offer(
    request: HttpRequest,
    code: str,
    form: type[forms.Form],
    do: Callable[..., StaffAction],
    **initial: str,
) -> Offer:
    sent = request.POST if request.POST.get("do") == code else None
    return Offer(code, form(sent, auto_id=f"{code}-%s", initial=initial), do, *words.OFFERS[code])


def _offers_for(request: HttpRequest, me: User, them: User, report: Report | None) -> list[Offer]:
    if why_not(log.check_may, me, Kind.WARN, them):
        return []
    about: dict[str, Any] = {"by": me, "user": them, "report": report}
    has_rated = them.seats.filter(game__rated=True).exclude(finished_at=None).exists()
    named = own.RenameForm if them.display_name else own.NewUsernameForm
    rename = own.ReasonForm if them.guest else named
    possible = (
        (them.is_active, Kind.WARN, own.ReasonForm, actions.warn),
        (them.is_active, Kind.SILENCE, own.SilenceForm, actions.silence),
        (them.display_name or not them.guest, Kind.RENAME, rename, actions.rename),
        (them.is_active, Kind.SUSPEND, own.SuspendForm, actions.suspend),
        (has_rated, Kind.ANNUL, own.AnnulForm, actions.annul),
    )
    return [
        _offer(request, code, form, partial(do, **about))
        for fits, code, form, do in possible
        if fits
    ]


def _act(request: HttpRequest, offers: list[Offer]) -> HttpResponse | None:
    """None if the page is to be shown, perhaps with a form's errors."""
    if request.method != "POST":
        return None
    offer = next((each for each in offers if each.form.is_bound), None)

    def do() -> HttpResponse:
        assert offer is not None
        offer.do(**offer.form.cleaned_data)
        messages.success(request, "That is done. It is listed on this page, with its Undo.")
        return redirect(request.path)

    if offer is None:
        messages.info(request, "Things had changed since you opened the page, so nothing was done.")
        if typed := request.POST.get("reason", "")[:REASON_MAX_LENGTH].strip():
            messages.info(request, f"You had written: {typed}")
        return redirect(request.path)
    if offer.form.is_valid():
        with refusals_on(offer.form):
            return once(request, do)
    return None


def _entries(me: User, rows: Iterable[StaffAction]) -> list[tuple[StaffAction, str]]:
    return [(each, why_not(undoing.check_may_undo, me, each)) for each in rows]


def _log() -> QuerySet[StaffAction]:
    return StaffAction.objects.select_related("by", "user", "club", "report", "undone_by")


@staff_view()
def queue(request: HttpRequest, me: User) -> HttpResponse:
    closed = "closed" in request.GET
    found = Report.objects.exclude(closed_at=None).order_by("-closed_at")
    found = found if closed else reports.waiting().order_by("pk")
    page = Paginator(reports.open_to(me, found).select_related("by"), A_PAGE).get_page(
        request.GET.get("page")
    )
    context: dict[str, Any] = {"page": page, "closed": closed}
    if not closed:
        context |= {"pairs": pairs.suspicious(), "days": pairs.DAYS, "least": pairs.LEAST_GAMES}
    return render(request, "hosting/desk/queue.html", context)


@staff_view("GET POST")
def report(request: HttpRequest, me: User, number: int) -> HttpResponse:
    found = get_object_or_404(reports.open_to(me, Report.objects.all()), pk=number)
    offers = _offers_for(request, me, found.about, found) if found.about else []
    may_settle = not why_not(log.check_may_settle, me, found)
    if may_settle and (club := found.club):
        hide = partial(actions.hide_club, me, club, report=found)
        offers.insert(0, _offer(request, Kind.HIDE_CLUB, own.HideClubForm, hide, name=club.name))
    if may_settle and found.closed_at is None:
        offers.append(
            _offer(request, Kind.DISMISS, forms.Form, partial(actions.dismiss, me, found))
        )
    context = {
        "report": found,
        "them": found.about,
        "offers": offers,
        "entries": _entries(me, _log().filter(report=found)),
    }
    return _act(request, offers) or render(request, "hosting/desk/report.html", context)


@staff_view()
def people(request: HttpRequest, me: User) -> HttpResponse:
    typed = request.GET.get("q", "")[:100].replace("\0", "").strip()
    found = User.objects.exclude(username__startswith=DELETED_PREFIX).order_by("-date_joined", "pk")
    found = found.filter(_called(typed.removesuffix(GUEST_MARK)))
    only = {
        "staff": Q(is_staff=True),
        "suspended": Q(is_active=False),
        "silenced": Q(silenced_until__gt=timezone.now()),
    }.get(request.GET.get("only", ""), Q())
    page = Paginator(found.filter(only), A_PAGE).get_page(request.GET.get("page"))
    context = {"page": page, "words": typed, "now": timezone.now()}
    return render(request, "hosting/desk/people.html", context)


def _called(typed: str) -> Q:
    """A guest who has given no name goes by their face, chosen or dealt by their id."""
    codes = [code for code, face in faces.FACES.items() if typed.lower() in face.label.lower()]
    dealt = [at for at, code in enumerate(faces.DEALT_FROM) if code in codes]
    has_it = Q(face__in=codes) | Q(In((F("pk") - 1) % len(faces.DEALT_FROM), dealt), face="")
    unnamed = Q(has_it, guest=True, display_name="")
    return Q(username__icontains=typed) | Q(display_name__icontains=typed) | unnamed


@staff_view("GET POST")
def person(request: HttpRequest, me: User, number: int) -> HttpResponse:
    them = get_object_or_404(User, pk=number)
    offers, obstacle = (
        _offers_for(request, me, them, None),
        why_not(log.check_may, me, Kind.WARN, them),
    )
    if not (obstacle or them.is_active):
        offers.insert(0, _offer(request, Kind.LIFT, forms.Form, partial(actions.lift, me, them)))
    if me.is_superuser and not (obstacle or them.guest or them.is_superuser):
        code = Kind.STAND_DOWN if them.is_staff else Kind.APPOINT
        change = partial(actions.set_staff, me, them, not them.is_staff)
        offers.append(_offer(request, code, forms.Form, change))
    about_them = reports.open_to(me, Report.objects.filter(about=them)).select_related("by")
    context = {
        "them": them,
        "now": timezone.now(),
        "offers": offers,
        "obstacle": obstacle,
        "rated_games": len(annulling.games_of(them.pk)),
        "reports": about_them.order_by("-pk")[:MOST_ON_A_PERSON],
        "entries": _entries(me, _log().filter(user=them)[:MOST_ON_A_PERSON]),
    }
    return _act(request, offers) or render(request, "hosting/desk/person.html", context)


@staff_view()
def staff_log(request: HttpRequest, me: User) -> HttpResponse:
    page = Paginator(_log(), A_PAGE).get_page(request.GET.get("page"))
    return render(request, "hosting/desk/log.html", {"page": page, "entries": _entries(me, page)})


@staff_view("POST")
def undo(request: HttpRequest, me: User, number: int) -> HttpResponse:
    try:
        undoing.undo(me, get_object_or_404(StaffAction, pk=number).pk)
    except Refusal as refusal:
        twice = refusal.code == "undone_already"
        messages.add_message(request, messages.INFO if twice else messages.ERROR, str(refusal))
    else:
        messages.success(request, "That is undone.")
    back = request.POST.get("next", "")
    return redirect(back if back.startswith("/host/") and back.isprintable() else "host_log")

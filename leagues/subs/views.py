"""Subs: the organisers' pages, the tick at check-in, and a member's own account."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.utils.cache import add_never_cache_headers

from core import limits
from core.forms import refusals_on
from core.limits import limited
from core.refusal import Refusal
from core.spreadsheets import CONTENT_TYPES
from leagues.clubs import gone
from leagues.clubs.access import Level, Visit, back, club_view
from leagues.downloads import spreadsheet
from leagues.models import Fee, Member, Night, Payment, Season
from leagues.nights.views.nights import change_row
from leagues.subs.forms import ButtonForm, FeeForm, LineForm
from leagues.subs.services import accounts, exporting, payments, ticks
from leagues.subs.services.money import written

PAGE = 100
EXPORTS = {"subs": exporting.balances, "payments": exporting.lines}
SAID = {
    Payment.Sort.PAID: "{name} paid {amount}.",
    Payment.Sort.REFUND: "{name} was given back {amount}.",
    Payment.Sort.LET_OFF: "{name} was let off {amount}.",
    Payment.Sort.EXEMPT: "{name} is let off the whole season.",
}


@limited(limits.STANDINGS)
@club_view(Level.ORGANISER)
def season_subs(visit: Visit, pk: int) -> HttpResponse:
    season, query = visit.season(pk), visit.request.GET
    if not (fee := accounts.fee_of(season)):
        return redirect("season_fee", visit.club.slug, pk)
    everyone = visit.club.labels
    if chosen := next((each for each in everyone if str(each.pk) == query.get("member")), None):
        return redirect("subs_account", visit.club.slug, pk, chosen.pk)
    found = accounts.accounts_of(fee)
    rows = [
        (member, found[member.pk], payments.mark_of(found[member.pk]))
        for member in everyone
        if member.pk in found
    ]
    return _page(
        visit,
        "season",
        season=season,
        fee=fee,
        page=Paginator(sorted(rows, key=lambda row: not row[1].owes), PAGE).get_page(
            query.get("page")
        ),
        owing=sum(bool(each.owes) for each in found.values()),
        totals={name: accounts.total(found.values(), name) for name in ("paid", "owes", "credit")},
        choices=[each for each in everyone if each.active or each.pk in found],
    )


@club_view(Level.ORGANISER, "GET POST")
def season_fee(visit: Visit, pk: int) -> HttpResponse:
    season = visit.season(pk)
    fee = accounts.fee_of(season)
    form = FeeForm(visit.posted, season, fee or payments.suggested_fee(season))
    if form.is_valid():
        values = form.cleaned_data
        per, amount, currency = values["per"], values["amount"], values["currency"]
        payments.set_fee(season, per, amount, currency, backdated=values.get("backdated", False))
        visit.done("The fee is saved.")
        return redirect("season_subs", visit.club.slug, pk)
    return _page(visit, "fee", season=season, fee=fee, form=form)


@limited(limits.SHEET_EXPORTS)
@club_view(Level.ORGANISER)
def subs_export(visit: Visit, pk: int) -> HttpResponse:
    season, query = visit.season(pk), visit.request.GET
    what, kind = query.get("of", "subs"), query.get("format", "csv")
    if what not in EXPORTS or kind not in CONTENT_TYPES:
        raise Http404
    if not (fee := accounts.fee_of(season)):
        return redirect("season_fee", visit.club.slug, pk)
    rows = EXPORTS[what](visit.club, fee)
    response = spreadsheet(f"{visit.club} {season}", what.title(), rows, kind)
    add_never_cache_headers(response)
    return response


@club_view(Level.ORGANISER, "GET POST")
def subs_account(visit: Visit, pk: int, member_pk: int) -> HttpResponse:
    season, member = visit.season(pk), _member(visit, member_pk)
    if not (fee := accounts.fee_of(season)):
        return redirect("season_fee", visit.club.slug, pk)
    form = LineForm(visit.posted)
    if form.is_valid():
        with refusals_on(form):
            _enter(visit, season, member, form)
            return redirect("subs_account", visit.club.slug, pk, member.pk)
    statement = _statement(fee, member)
    account, mark = statement["account"], payments.mark_of(statement["account"])
    if form.is_bound:  # they now see it as it stands, so sending it again saves it
        form.data = visit.request.POST.copy()
        form.data["seen"] = mark
    usual = fee.amount if fee.per == Fee.Per.NIGHT or not account.taking_part else None
    form.initial = {"seen": mark, "amount": account.owes or usual or None}
    return _page(visit, "account", season=season, member=member, form=form, **statement)


@club_view(Level.ORGANISER, "POST")
def subs_settle(visit: Visit, pk: int, member_pk: int) -> HttpResponse:
    """The button beside a debt, in the list of who owes what."""
    season, form = visit.season(pk), LineForm(visit.request.POST)
    if not form.is_valid():
        raise _incomplete()
    _enter(visit, season, _member(visit, member_pk), form)
    return back(visit)


@club_view(Level.ORGANISER, "POST")
def subs_remove(visit: Visit, pk: int, member_pk: int) -> HttpResponse:
    season, member = visit.season(pk), _member(visit, member_pk)
    if payments.remove(season, member, _pressed(visit)["remove"] or 0):
        visit.done("The line was removed.")
    else:
        messages.info(visit.request, "That line had been removed already.")
    return redirect("subs_account", visit.club.slug, pk, member.pk)


@club_view(Level.ORGANISER, "POST")
def night_tick(visit: Visit, pk: int, member_pk: int) -> HttpResponse:
    night, member = visit.night(pk), _member(visit, member_pk)
    return change_row(visit, night, member, lambda: _tick(visit, night, member))


@limited(limits.STANDINGS)
@club_view(Level.MEMBER)
def own_subs(visit: Visit) -> HttpResponse:
    """Every season's balance, and one season's lines."""
    seasons = accounts.accounts_by_season(visit.member)
    asked = [each for each in seasons if str(each.fee.season_id) == visit.request.GET.get("season")]
    shown = asked or [each for each in seasons if each.owes] or seasons
    statement = _statement(shown[0].fee, visit.member) if shown else {}
    return _page(visit, "own", accounts=seasons, **statement)


def _tick(visit: Visit, night: Night, member: Member) -> None:
    pressed = _pressed(visit)
    if pressed["remove"]:
        payments.remove(night.season, member, pressed["remove"])
    elif pressed["tick"]:
        ticks.tick(night, member, pressed["tick"], visit.member)
    else:
        raise _incomplete()


def _enter(visit: Visit, season: Season, member: Member, form: LineForm) -> None:
    line = payments.enter(season, member, visit.member, **form.cleaned_data)
    amount = written(line.amount, line.fee.currency)
    visit.done(SAID[Payment.Sort(line.sort)].format(name=visit.club.label(member), amount=amount))


def _statement(fee: Fee, member: Member) -> dict[str, Any]:
    lines = accounts.payments_of(fee, member).select_related("night__season__club", "entered_by")
    return {
        "fee": fee,
        "account": accounts.account_of(fee, member),
        "lines": lines.reverse(),
        "nights": [(night, fee.price_of(night.pk)) for night in accounts.nights_of(fee, member)],
    }


def _member(visit: Visit, pk: int) -> Member:
    """Or whoever that record has been merged into."""
    member = gone.found(Member.with_deleted.filter(club=visit.club, pk=pk), gone.NO_MEMBER)
    return member.merged_into or member


def _pressed(visit: Visit) -> dict[str, Any]:
    form = ButtonForm(visit.request.POST)
    if not form.is_valid():
        raise _incomplete()
    return form.cleaned_data


def _incomplete() -> Refusal:
    return Refusal("That could not be read. Reload the page and try again.", "invalid")


def _page(visit: Visit, template: str, **context: Any) -> HttpResponse:
    response = visit.page(f"subs/{template}", **context)
    add_never_cache_headers(response)  # so that Back shows what is owed now
    return response

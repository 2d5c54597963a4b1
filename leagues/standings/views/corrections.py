"""Corrections and adjustments, each in two steps: the form, then a preview of who moves."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from core.refusal import Refusal
from leagues.change import check_open
from leagues.clubs.access import Level, Visit, club_view
from leagues.models import Adjustment, Placing, Table
from leagues.standings.forms import AdjustmentForm, CorrectionForm, VoidForm
from leagues.standings.services import corrections
from leagues.standings.services.by_night import who_moves
from leagues.standings.services.figures import ByMember
from leagues.standings.services.lineup import Lines
from leagues.standings.services.results import with_members
from leagues.standings.services.standings import books_of


@club_view(Level.ORGANISER, "GET POST")
def table_correct(visit: Visit, pk: int) -> HttpResponse:
    table, request = visit.table(pk), visit.request
    check_open(table.night.season)
    if table.result is None and "void" not in request.GET:
        messages.info(request, "This table has no result to correct yet.")
        return redirect(table)
    form = _form_for(visit, table, request.POST if request.method == "POST" else None)
    if form.is_valid() and "edit" not in request.POST:
        try:
            return _preview_or_correct(visit, table, form)
        except corrections.Stale as stale:
            messages.error(
                request, f"{stale} Compare the two, and send yours again if it is right."
            )
            table.refresh_from_db()
            data = request.POST.copy()
            data["seen"] = str(table.result_id or 0)
            sent = form.correction()
            yours = _named(visit, sent.lines, sent.figures_over(table.result))
            return _correction_page(visit, table, _form_for(visit, table, data), yours)
        except Refusal as refusal:
            if isinstance(form, CorrectionForm):
                form.refused(table, refusal)
            else:
                form.add_error(None, str(refusal))
    return _correction_page(visit, table, form)


def _form_for(visit: Visit, table: Table, data: QueryDict | None) -> CorrectionForm | VoidForm:
    """It starts from the version that the address asks for, or else the last that counted."""
    request = visit.request
    initial = {"seen": table.result_id or 0, "reason": request.POST.get("reason", "")}
    if "void" in request.GET:
        return VoidForm(data, initial=initial)
    versions = list(table.results.filter(void=False).exclude(confirmed_at=None))
    asked = [each for each in versions if str(each.pk) == request.GET.get("from")]
    standing = [each for each in versions if each.pk == table.result_id]
    version = (asked or standing or versions)[-1] if versions else None
    return CorrectionForm(data, visit.club, table, version, initial=initial)


def _preview_or_correct(
    visit: Visit, table: Table, form: CorrectionForm | VoidForm
) -> HttpResponse:
    correction, season = form.correction(), table.night.season
    if "save" in visit.request.POST:
        saved = "Saved. The earlier result stays in the history." if table.result_id else "Saved."
        visit.done(" ".join([saved, *corrections.correct(table, correction, visit.member)]))
        return redirect("standings", visit.club.slug, season.pk)
    corrections.check(table, correction)
    books = books_of(season)
    return visit.page(
        "standings/preview",
        season=season,
        night=table.night,
        table=table,
        form=form,
        changed=[
            (each, _named(visit, lines, figures))
            for each, lines, figures in corrections.changes(table, correction)
        ],
        moves=who_moves(books, corrections.corrected(books, table, correction)),
    )


def _named(visit: Visit, lines: Lines, figures: ByMember) -> list[Any]:
    in_order = sorted(lines.items(), key=lambda line: line[1][0] or 0)
    return [(visit.club.labels_by_id[member], *line, figures[member]) for member, line in in_order]


def _correction_page(
    visit: Visit, table: Table, form: CorrectionForm | VoidForm, yours: list[Any] | None = None
) -> HttpResponse:
    """`yours` is what they sent, if another organiser got there first."""
    table.refresh_from_db()
    versions = table.results.exclude(confirmed_at=None).order_by("-confirmed_at", "-pk")
    return visit.page(
        "standings/correct",
        season=table.night.season,
        night=table.night,
        table=table,
        form=form,
        voiding="void" in visit.request.GET,
        stale=yours is not None,
        yours=yours,
        versions=versions.select_related("entered_by").prefetch_related(
            with_members("placings", Placing)
        ),
    )


@club_view(Level.ORGANISER, "GET POST")
def season_adjust(visit: Visit, pk: int) -> HttpResponse:
    season, request = visit.season(pk), visit.request
    check_open(season)
    newest = season.adjustments.values_list("pk", flat=True).last() or 0
    initial = {"seen": newest, "member": request.GET.get("member")}
    data = request.POST if request.method == "POST" else None
    form = AdjustmentForm(data, visit.club, initial=initial)
    if not form.is_valid() or "edit" in request.POST:
        return visit.page("standings/adjust", season=season, form=form)
    if "save" not in request.POST:
        books = books_of(season)
        after = corrections.adjusted(
            books, form.cleaned_data["member"], form.cleaned_data["points"]
        )
        moves = who_moves(books, after)
        return visit.page("standings/preview", season=season, form=form, moves=moves)
    try:
        corrections.adjust(season, visit.member, **form.cleaned_data)
    except corrections.Stale as stale:
        messages.error(request, str(stale))
        form = AdjustmentForm(None, visit.club, initial=form.cleaned_data | {"seen": newest})
        return visit.page("standings/adjust", season=season, form=form)
    added = season.adjustments.filter(
        entered_by=visit.me, member=form.cleaned_data["member"]
    ).last()
    undo = reverse("adjustment_undo", args=[visit.club.slug, added.pk]) if added else ""
    visit.done("The adjustment is added.", undo=undo)
    return redirect("standings", visit.club.slug, season.pk)


@club_view(Level.ORGANISER, "POST")
def undo_adjustment(visit: Visit, pk: int) -> HttpResponse:
    adjustment = get_object_or_404(Adjustment, season__in=visit.club.seasons.all(), pk=pk)
    corrections.undo_adjustment(adjustment, visit.member)
    visit.done("The adjustment is undone.")
    return redirect("season_history", visit.club.slug, adjustment.season_id)

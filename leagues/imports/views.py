"""Bringing a spreadsheet in, and taking the results out."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from core import limits
from core.alphabet import alphabetical
from core.limits import limited
from core.refusal import Refusal
from core.spreadsheets import CONTENT_TYPES
from leagues.clubs.access import Level, Visit, club_view
from leagues.imports.forms import QuestionsForm, SheetForm
from leagues.imports.services import exporting, importing
from leagues.imports.services.effect import effect_of
from leagues.imports.services.plan import Plan, plan_import
from leagues.models import Upload
from leagues.sheets.sheet import Unreadable

WRITERS = {"csv": exporting.as_csv, "xlsx": exporting.as_xlsx}


@club_view(Level.ORGANISER, "GET POST")
@limited(limits.SHEET_READS, only="POST")
def import_sheet(visit: Visit, pk: int | None = None) -> HttpResponse:
    request, season = visit.request, None if pk is None else visit.season(pk)
    form = SheetForm(request.POST, request.FILES) if request.method == "POST" else SheetForm()
    if form.is_valid():
        try:
            upload = importing.keep(visit.member, season, form.cleaned_data["data"])
        except Unreadable as refusal:
            form.add_error(None, str(refusal))
        else:
            return redirect("import_preview", visit.club.slug, upload.pk)
    return visit.page("imports/upload", season=season, form=form)


@club_view(Level.ORGANISER, "GET POST")
@limited(limits.SHEET_READS)
def import_preview(visit: Visit, pk: int) -> HttpResponse:
    request = visit.request
    upload = importing.uploads_of(visit.member).filter(pk=pk).first()
    if upload is None:
        messages.info(request, "That sheet is no longer waiting: it was imported or replaced.")
        return redirect(visit.club)
    if "fingerprint" in request.POST:
        importing.import_upload(upload, request.POST["fingerprint"])
        visit.done("The sheet is imported.")
        return redirect(upload.season or visit.club)
    if "again" in request.POST:
        importing.answer(upload, None, {})
        return redirect(request.path)
    sheet = importing.sheet_in(upload)
    return _preview(visit, upload, plan_import(visit.club, upload.season, sheet, upload.answers))


def _preview(visit: Visit, upload: Upload, plan: Plan) -> HttpResponse:
    request, people = visit.request, plan.sheet.people
    unclear = plan.sheet.unclear_date if upload.day_first is None else ""
    form = QuestionsForm(request.POST or None, unclear, plan.names.doubts)
    if form.is_valid():
        day_first = form.cleaned_data["order"] == "day" if unclear else upload.day_first
        importing.answer(upload, day_first, upload.answers | form.answers())
        return redirect(request.path)
    if form.fields:
        return visit.page("imports/questions", season=upload.season, form=form)
    return visit.page(
        "imports/preview",
        season=upload.season,
        plan=plan,
        effect=effect_of(plan, upload.season) if upload.season else None,
        new_names=sorted((people[key].name for key in plan.names.new), key=alphabetical),
        nights=[(str(when), bool(night)) for when, night in plan.nights.items()],
        answered=bool(upload.answers) or upload.day_first is not None,
    )


@club_view(Level.MEMBER)
@limited(limits.SHEET_EXPORTS)
def export_results(visit: Visit, pk: int) -> HttpResponse:
    season, ending = visit.season(pk), visit.request.GET.get("format", "csv")
    if ending not in WRITERS:
        raise Refusal("Results come as csv or xlsx.", "no_such_format")
    write, content_type = WRITERS[ending], CONTENT_TYPES[ending]
    name = slugify(f"{visit.club} {season} results")
    disposition = content_disposition_header(True, f"{name}.{ending}")
    return HttpResponse(write(season), content_type, headers={"Content-Disposition": disposition})

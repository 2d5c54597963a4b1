"""Bringing a spreadsheet in, and taking the results out."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from accounts.limits import allow
from games.services.table import Refusal
from leagues.forms.sheets import QuestionsForm, SheetForm
from leagues.models import Upload
from leagues.permissions import Level
from leagues.services.sheets import exporting, importing
from leagues.services.sheets.effect import effect_of
from leagues.services.sheets.plan import Plan, plan_import
from leagues.sheets.sheet import Unreadable
from leagues.views.access import Visit, club_view

MAX_READS = MAX_EXPORTS = 30, 60  # by one person, in seconds
FORMATS = {
    "csv": (exporting.as_csv, "text/csv; charset=utf-8"),
    "xlsx": (
        exporting.as_xlsx,
        "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    ),
}


@club_view(Level.ORGANISER, "GET POST")
def import_sheet(visit: Visit, pk: int | None = None) -> HttpResponse:
    request, season = visit.request, None if pk is None else visit.season(pk)
    form = SheetForm(request.POST, request.FILES) if request.method == "POST" else SheetForm()
    if form.is_valid():
        _limit(visit, "read", MAX_READS)
        try:
            upload = importing.keep(visit.member, season, form.cleaned_data["data"])
        except Unreadable as refusal:
            form.add_error(None, str(refusal))
        else:
            return redirect("import_preview", visit.club.slug, upload.pk)
    return visit.page("sheets/upload", season=season, form=form)


@club_view(Level.ORGANISER, "GET POST")
def import_preview(visit: Visit, pk: int) -> HttpResponse:
    request = visit.request
    upload = importing.uploads_of(visit.member).filter(pk=pk).first()
    if upload is None:
        messages.info(request, "That sheet is no longer waiting: it was imported or replaced.")
        return redirect(visit.club)
    _limit(visit, "read", MAX_READS)
    if "fingerprint" in request.POST:
        importing.import_upload(upload, request.POST["fingerprint"])
        messages.success(request, "The sheet is imported.")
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
        return visit.page("sheets/questions", season=upload.season, form=form)
    return visit.page(
        "sheets/preview",
        season=upload.season,
        plan=plan,
        effect=effect_of(plan, upload.season) if upload.season else None,
        new_names=sorted(people[key].name for key in plan.names.new),
        nights=[(str(when), bool(night)) for when, night in plan.nights.items()],
        answered=bool(upload.answers) or upload.day_first is not None,
    )


@club_view(Level.MEMBER)
def export_results(visit: Visit, pk: int) -> HttpResponse:
    season, ending = visit.season(pk), visit.request.GET.get("format", "csv")
    if ending not in FORMATS:
        raise Refusal("Results come as csv or xlsx.")
    _limit(visit, "export", MAX_EXPORTS)
    write, content_type = FORMATS[ending]
    name = slugify(f"{visit.club} {season} results")
    disposition = content_disposition_header(True, f"{name}.{ending}")
    return HttpResponse(write(season), content_type, headers={"Content-Disposition": disposition})


def _limit(visit: Visit, job: str, rate: tuple[int, int]) -> None:
    if not allow(f"sheet-{job}:{visit.request.user.pk}", *rate):
        raise Refusal("That is too many spreadsheets at once. Wait a minute.")

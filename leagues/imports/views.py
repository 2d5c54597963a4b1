"""Bringing a spreadsheet in, and taking the results out."""

from collections import Counter
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.cache import add_never_cache_headers
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django_htmx.http import HttpResponseClientRedirect

from core import in_place, limits
from core.alphabet import alphabetical
from core.limits import limited
from core.refusal import Refusal, why_not
from core.spreadsheets import CONTENT_TYPES
from leagues.change import check_open
from leagues.clubs.access import Level, Visit, club_view
from leagues.imports.forms import MatchForm, QuestionsForm, SheetForm, named
from leagues.imports.pointing import PointingForm, pointed_in
from leagues.imports.services import exporting, importing, shapes, uploads
from leagues.imports.services.effect import effect_of
from leagues.imports.services.plan import Plan, plan_import
from leagues.models import Upload
from leagues.sheets.choices import Reading
from leagues.sheets.sheet import Person, Unreadable

WRITERS = {"csv": exporting.as_csv, "xlsx": exporting.as_xlsx}
SEASONS_OF_UPLOADS = "seasons_of_uploads"  # in the session, which outlasts an upload
UPLOADS_RECALLED = 20


@club_view(Level.ORGANISER, "GET POST")
@limited(limits.SHEET_READS, only="POST")
def import_sheet(visit: Visit, pk: int | None = None) -> HttpResponse:
    request, season = visit.request, None if pk is None else visit.season(pk)
    form = SheetForm(request.POST, request.FILES) if request.method == "POST" else SheetForm()
    if form.is_valid():
        try:
            upload = uploads.receive(visit.member, season, form.cleaned_data["data"])
        except Unreadable as refusal:
            form.add_error(None, str(refusal))
        else:
            _note_season(visit, upload)
            return redirect("import_preview", visit.club.slug, upload.pk)
    return visit.page("imports/upload", season=season, form=form)


@club_view(Level.ORGANISER, "GET POST")
@limited(limits.SHEET_PREVIEWS)
def import_preview(visit: Visit, pk: int) -> HttpResponse:
    request, posted = visit.request, visit.request.POST
    upload = uploads.uploads_of(visit.member).filter(pk=pk).first()
    if upload is None:
        return _gone(visit, pk)
    if "shown" in posted:
        uploads.point(upload, *pointed_in(posted))
    if in_place.wanted(request):
        return _preview(visit, upload, "imports/reading")
    if "fingerprint" in posted:
        return _import(visit, upload)
    if "forget" in posted:
        uploads.start_again(upload, forget=True)
        messages.success(request, "Those choices are forgotten, and the sheet is read afresh.")
    elif "afresh" in posted:
        uploads.start_again(upload)
    elif "again" in posted:
        importing.answer(upload, None, {})
    elif "shown" not in posted:
        return _preview(visit, upload, "imports/preview")
    return redirect(request.path)


def _note_season(visit: Visit, upload: Upload) -> None:
    session = visit.request.session
    noted = [*session.get(SEASONS_OF_UPLOADS, []), [upload.pk, upload.season_id]]
    session[SEASONS_OF_UPLOADS] = noted[-UPLOADS_RECALLED:]


def _gone(visit: Visit, pk: int) -> HttpResponse:
    season_id = dict(visit.request.session.get(SEASONS_OF_UPLOADS, [])).get(pk) or 0
    home = visit.club.seasons.filter(pk=season_id).first() or visit.club
    news = "That sheet is no longer waiting: it was imported, replaced, or left for over a day."
    messages.info(visit.request, news)
    if in_place.wanted(visit.request):
        return HttpResponseClientRedirect(home.get_absolute_url())
    return redirect(home)


def _import(visit: Visit, upload: Upload) -> HttpResponse:
    importing.import_upload(upload, visit.request.POST["fingerprint"])
    book = uploads.book_of(upload)
    if uploads.is_remembered(upload, book):
        shapes.remember(visit.club, book, uploads.choices_of(upload), upload.encoding)
    visit.done("The sheet is imported.")
    return redirect(upload.season or visit.club)


def _preview(visit: Visit, upload: Upload, template: str) -> HttpResponse:
    book = uploads.book_of(upload)
    reading = uploads.reading_of(upload, book)
    context: dict[str, Any] = {
        "upload": upload,
        "season": upload.season,
        "reading": reading,
        "remembered": uploads.is_remembered(upload, book),
        "pointing": PointingForm(upload, book, reading),
        "closed": upload.season and why_not(check_open, upload.season),
    }
    if reading.sheet:
        plan = plan_import(
            visit.club, upload.season, reading.sheet, upload.answers, former=upload.former
        )
        context |= _questions(visit, reading, plan)
        if _take_answers(upload, context["form"], context["match"]):
            return redirect(visit.request.path)
        context |= _result(upload, plan)
    response = visit.page(template, **context)
    add_never_cache_headers(response)  # so that Back shows the choices as they stand
    return response


def _questions(visit: Visit, reading: Reading, plan: Plan) -> dict[str, Any]:
    posted = None if "shown" in visit.request.POST else visit.request.POST or None
    matching = posted is not None and "match" in posted
    unclear = any(doubt.code == "day_first" for doubt in reading.doubts)
    example = plan.sheet.unclear_date if unclear else ""
    return {
        "form": QuestionsForm(
            None if matching else posted, example, plan.names.doubts, plan.names.marked
        ),
        "match": MatchForm(posted if matching else None, visit.club, plan),
    }


def _take_answers(upload: Upload, questions: QuestionsForm, match: MatchForm) -> bool:
    form = match if match.is_bound else questions
    if not form.is_valid():
        return False
    order = form.cleaned_data.get("order")
    day_first = order == "day" if order else upload.day_first
    importing.answer(upload, day_first, upload.answers | form.answers())
    return True


def _result(upload: Upload, plan: Plan) -> dict[str, Any]:
    people, gaining = plan.sheet.people, dict.fromkeys(played.when for played in plan.tables)
    uses = Counter(people[key].name for key in plan.names.new)
    return {
        "plan": plan,
        "effect": effect_of(plan, upload.season) if upload.season else None,
        "new_names": sorted(
            (_told_apart(people[key], uses) for key in plan.names.new), key=alphabetical
        ),
        "nights": [(str(when), bool(plan.nights[when])) for when in gaining],
    }


def _told_apart(person: Person, uses: Counter[str]) -> str:
    return named(person) if uses[person.name] > 1 else person.name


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

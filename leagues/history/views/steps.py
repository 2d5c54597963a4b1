"""Everything done in a club, and the page that undoes one step."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect

from core.refusal import Refusal
from leagues.clubs.access import Level, Visit, club_view
from leagues.history.services import undo, words
from leagues.limits import KEPT_DAYS
from leagues.models import Night, Step

PAGE = 30


@club_view(Level.ORGANISER)
def club_history(visit: Visit) -> HttpResponse:
    return _list(visit, None)


@club_view(Level.ORGANISER)
def night_history(visit: Visit, pk: int) -> HttpResponse:
    return _list(visit, visit.night(pk))


def _list(visit: Visit, night: Night | None) -> HttpResponse:
    steps = visit.club.steps.filter(night_id=night.pk) if night else visit.club.steps.all()
    page = Paginator(words.for_lists(steps).reverse(), PAGE).get_page(visit.request.GET.get("page"))
    return visit.page(
        "history/steps",
        night=night,
        season=night and night.season,
        page=page,
        steps=words.tell(visit.club, list(page)),
        days=KEPT_DAYS,
    )


@club_view(Level.ORGANISER, "GET POST")
def undo_step(visit: Visit, pk: int) -> HttpResponse:
    """A GET says what would be undone, or why it cannot be."""
    step = get_object_or_404(words.for_lists(visit.club.steps.all()), pk=pk)
    (told,) = words.tell(visit.club, [step])
    if visit.request.method != "POST":
        return visit.page("history/undo", told=told, obstacle=undo.obstacle(step, visit.member))
    try:
        staying = undo.undo(step, visit.member).staying
    except Refusal as refusal:
        if refusal.code != "overtaken":
            raise
        messages.error(visit.request, str(refusal))
        return redirect("club_history", visit.club.slug)  # where the later steps are
    news = f"Done again: {told.sentence}" if step.backwards else f"Undone: {told.sentence}"
    if staying:
        news += f" Members or nights that have been used or changed since were kept: {staying}."
    visit.steps.clear()  # an Undo beside "Undone" would puzzle; the history offers it
    visit.done(news)
    return _where_it_shows(visit, step)


def _where_it_shows(visit: Visit, step: Step) -> HttpResponse:
    if night := Night.objects.filter(pk=step.night_id or 0).first():
        return redirect(night)
    if shows := step.facts.get("shows"):
        return redirect(shows[0], visit.club.slug, *shows[1:])
    if "members" in step.facts:
        return redirect("club_members", visit.club.slug)
    return redirect(step.season or visit.club)

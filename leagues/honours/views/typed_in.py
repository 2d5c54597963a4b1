"""An organiser's pages for past winners."""

from django.http import HttpResponse
from django.shortcuts import redirect

from core.forms import refusals_on
from core.once import once
from leagues.clubs import gone
from leagues.clubs.access import Level, Visit, club_view
from leagues.honours.forms import HonourForm, PasteForm
from leagues.honours.services import typed_in
from leagues.models import Honour

NO_HONOUR = "This winner is not on the board. If they were before, an organiser has taken them off."


def _done(visit: Visit, news: str) -> HttpResponse:
    visit.done(news)
    return redirect("club_honours", visit.club.slug)


@club_view(Level.ORGANISER, "GET POST")
def add(visit: Visit) -> HttpResponse:
    form = HonourForm(visit.posted, visit.club)

    def save() -> HttpResponse:
        typed_in.add(visit.club.pk, [Honour(**form.columns())])
        return _done(visit, "The winner is on the board.")

    if form.is_valid():
        with refusals_on(form):
            return once(visit.request, save)
    return visit.page("honours/form", form=form)


@club_view(Level.ORGANISER, "GET POST")
def paste(visit: Visit) -> HttpResponse:
    form = PasteForm(visit.posted, visit.club)

    def save() -> HttpResponse:
        return _done(visit, f"Winners added: {typed_in.add(visit.club.pk, form.honours())}.")

    if form.is_valid():
        with refusals_on(form):
            return once(visit.request, save)
    return visit.page("honours/paste", form=form)


@club_view(Level.ORGANISER, "GET POST")
def edit(visit: Visit, pk: int) -> HttpResponse:
    honour = gone.found(visit.club.honours.filter(pk=pk), NO_HONOUR)
    form = HonourForm(visit.posted, visit.club, honour)
    if form.is_valid():
        with refusals_on(form):
            typed_in.change(honour, **form.columns())
            return _done(visit, "The board has been saved.")
    return visit.page("honours/form", form=form, honour=honour)


@club_view(Level.ORGANISER, "POST")
def remove(visit: Visit, pk: int) -> HttpResponse:
    typed_in.remove(gone.found(visit.club.honours.filter(pk=pk), NO_HONOUR))
    return _done(visit, "The winner has been taken off the board.")

"""Closing a night, and opening it again."""

from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.dateformat import format as format_date

from leagues.clubs.access import Level, Visit, club_view
from leagues.nights.services import closing_time


@club_view(Level.ORGANISER, "POST")
def night_close(visit: Visit, pk: int) -> HttpResponse:
    night = visit.night(pk)
    left = closing_time.close_night(night)
    news = {
        0: "The night is closed.",
        1: "The night is closed. 1 table still needs a result.",
    }.get(left, f"The night is closed. {left} tables still need a result.")
    visit.done(news, undo=reverse("night_reopen", args=[visit.club.slug, pk]))
    return redirect(night)


@club_view(Level.ORGANISER, "POST")
def night_reopen(visit: Visit, pk: int) -> HttpResponse:
    night = closing_time.reopen_night(visit.night(pk))
    until = format_date(timezone.localtime(night.closes_at), "l j F, H:i")
    visit.done(f"The night is open again, until {until}.")
    return redirect(night)

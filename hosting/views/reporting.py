"""The pages on which a player reports someone or something to the staff."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core import signing
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from accounts.models import User
from accounts.sessions import signed_in_user
from core.forms import refusals_on
from games.models import Game
from games.services.table import GameTable
from hosting.moderation import reports
from hosting.moderation.forms import MessageReportForm, PlayerReportForm, ReportForm
from leagues.clubs.access import may_see, member_of
from leagues.models import Club
from leagues.models.tournament import a_real_club

PAGE_LASTS = timedelta(days=1)
page_or_form = require_http_methods(["GET", "HEAD", "POST"])


@page_or_form
@login_required
def player(request: HttpRequest, username: str) -> HttpResponse:
    me = signed_in_user(request)
    others = User.objects.filter(is_active=True).exclude(pk=me.pk)
    them = get_object_or_404(others, username__iexact=username.replace("\0", " "))
    return _page(
        request,
        PlayerReportForm(request.POST if request.method == "POST" else None),
        lambda **typed: reports.about_a_player(me, them, **typed),
        heading=f"Report {them.name}",
        back=reverse("player", args=[them.username]),
    )


@page_or_form
@login_required
def message(request: HttpRequest, game_id: str) -> HttpResponse:
    me = signed_in_user(request)
    salt = f"hosting.report.{me.pk}.{game_id}"
    try:
        chat = signing.loads(request.POST.get("chat", ""), salt=salt, max_age=PAGE_LASTS)
    except signing.BadSignature:
        chat = reports.chat_at(_own_table(me, game_id))
    others = [line for line in chat if line["user"] not in (None, me.pk)]
    signed = {"chat": signing.dumps(chat, salt=salt, compress=True)}
    form = MessageReportForm(request.POST if request.method == "POST" else None, initial=signed)
    form.offer(others)
    return _page(
        request,
        form,
        lambda number, note, **_: reports.about_a_message(me, game_id, chat, number, note),
        heading="Report a message",
        back=reverse("game", args=[game_id]),
        nothing_said=not others,
    )


def _own_table(me: User, game_id: str) -> GameTable:
    try:
        table = GameTable.load(game_id)
    except Game.DoesNotExist:
        raise Http404 from None
    if not table.seat_of(me.pk):
        raise Http404
    return table


@page_or_form
@login_required
def club(request: HttpRequest, slug: str) -> HttpResponse:
    me, found = signed_in_user(request), get_object_or_404(Club, a_real_club(), slug=slug)
    if not may_see(found, member_of(found, me.pk)):
        raise Http404
    return _page(
        request,
        ReportForm(request.POST if request.method == "POST" else None),
        lambda note: reports.about_a_club(me, found, note),
        heading=f"Report {found}",
        back=found.get_absolute_url(),
    )


def _page(
    request: HttpRequest, form: ReportForm, send: Callable[..., None], **context: Any
) -> HttpResponse:
    if form.is_valid():
        with refusals_on(form):
            send(**form.cleaned_data)
            messages.success(request, "Thank you. Your report is with the site’s staff.")
            return redirect(context["back"])
    return render(request, "hosting/report/form.html", {"form": form, **context})

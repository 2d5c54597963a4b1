"""Keeping a group, and its one link."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from accounts import guests
from accounts.sessions import signed_in_user
from accounts.silence import check_may_speak
from core import limits
from core.forms import refusals_on
from core.once import once
from core.refusal import Refusal, why_not
from games.display.words.lists import listed
from games.models import Game
from leagues.clubs.access import member_of, page_or_form
from leagues.groups.forms import GroupNameForm
from leagues.groups.services import games, groups, people, table, weekly
from leagues.models import Group, Member

READY = "{} is ready. Its link always leads to your table, so send it to everyone."


@login_required
@page_or_form
@never_cache
def keep(request: HttpRequest, game_id: str | None = None) -> HttpResponse:
    """After a game, or with none. For a game that has been kept, it leads to the scoreboard."""
    user = signed_in_user(request)
    game = get_object_or_404(Game, pk=game_id) if game_id else None
    if game and (kept := groups.kept_as(game)):
        return _kept_already(request, game, kept)
    if game and not game.seats.filter(user=user).exists():
        raise Http404
    if game and game.status != Game.Status.FINISHED:
        return redirect(game)
    form = GroupNameForm(request.POST or None)

    def start() -> HttpResponse:
        details = user, form.cleaned_data["name"], timezone.get_current_timezone_name()
        group = groups.keep(game.id, *details) if game else groups.start(*details)
        messages.success(request, READY.format(group))
        return redirect(group)

    if form.is_valid():
        with refusals_on(form):
            return once(request, start)
    context = {
        "form": form,
        "game": game,
        "players": [user, *(groups.players_to_keep(game, user) if game else ())],
        "obstacle": why_not(people.check_may_run, user) or why_not(check_may_speak, user.pk),
    }
    return render(request, "leagues/groups/keep.html", context)


def _kept_already(request: HttpRequest, game: Game, group: Group) -> HttpResponse:
    if group.games.filter(game=game, table=None, game__status=Game.Status.FINISHED).exists():
        games.count_later.run(group.pk)  # they have come straight from it, ahead of its job
    if member_of(group.club, request.user.pk):
        if request.POST.get("name", group.club.name).strip() != group.club.name:
            messages.info(request, f"This game had been kept already, as {group}.")
        return redirect(group)
    if not (game.spectators or game.seats.filter(user=request.user.pk).exists()):
        raise Http404
    return render(request, "leagues/groups/not_yours.html")


@page_or_form
@never_cache
@guests.or_sign_in
def link(request: HttpRequest, code: str) -> HttpResponse:
    """Only a POST makes anything, since chat apps open links to draw a preview."""
    found = Group.objects.filter(club__invite_code=code, club__deleted_at=None)
    group, user_id = found.select_related("club").first(), request.user.pk
    if group and group.grown_at:
        return redirect("club_invitation", code, preserve_request=request.method == "POST")
    if group is None or (user_id and people.is_shut_out(group, user_id)):
        return render(request, "leagues/groups/dead_link.html", status=404)
    me, now = member_of(group.club, user_id), table.current(group, user_id)
    posted = request.method == "POST"
    seat = now and now.seat_of(user_id)
    if me and now and seat and not (posted or seat.reserved) and (now.playing or now.attended):
        return redirect(now.game)
    if posted and request.GET.get("only") == "join" and request.user.is_authenticated:
        return _come_back(request, group)
    asks_name = guests.needs_name(request)
    form = (guests.NameForm if asks_name else forms.Form)(request.POST if posted else None)
    if form.is_valid():
        with refusals_on(form):
            return redirect(_sit_down(request, group, me, form.cleaned_data.get("name", "")))
    here = [each for each in now.people if each.connected and not each.reserved] if now else []
    current = group.club.members.filter(active=True).select_related("user").order_by("pk")
    context = {
        "group": group,
        "me": me,
        "form": form,
        "asks_name": asks_name,
        "meets": weekly.in_words(group),
        "faces": here[:5] or current[:5],
        "here": listed([each.label for each in here]),
        "several": len(here) > 1,
        "runners": listed([str(each) for each in people.runners(group)]),
        "watching": now and now.playing and not seat,
        "obstacle": why_not(people.check_room, group, user_id),
    }
    return render(request, "leagues/groups/link.html", context)


def _sit_down(request: HttpRequest, group: Group, me: Member | None, name: str) -> Game:
    people.check_room(group, request.user.pk)  # before a guest is made for nothing
    user = guests.enter(request, name)
    if me is None:
        limits.CLUB_JOINS.count(user.pk)
    return table.sit_down(group, user)


def _come_back(request: HttpRequest, group: Group) -> HttpResponse:
    """The Undo of leaving, which opens no table."""
    try:
        people.admit(group, signed_in_user(request))
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect("home")
    return redirect(group)

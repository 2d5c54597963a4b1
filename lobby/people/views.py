"""The Players pages, and the buttons beside a person's name."""

from collections.abc import Callable
from functools import wraps

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.models import DISPLAY_NAME_MAX_LENGTH, User
from accounts.sessions import signed_in_user
from core import in_place, limits
from core.limits import limited
from core.once import once
from core.refusal import Refusal
from games.history.leaders import leaders
from games.models import Game
from games.services.table import GameTable
from lobby.back import go_back
from lobby.people import blocking, finding, friends, invitations
from lobby.people.friends import Tie

TOP_LEADERS = 10


class SearchForm(forms.Form):
    q = forms.CharField(max_length=DISPLAY_NAME_MAX_LENGTH, required=False)

    def text(self) -> str:
        return " ".join(self.cleaned_data["q"].split()) if self.is_valid() else ""


@require_safe
@never_cache
@login_required
@limited(limits.SEARCHES)
def players(request: HttpRequest) -> HttpResponse:
    user, form = signed_in_user(request), SearchForm(request.GET)
    found = finding.search(user, form.text()) if form.text() else []
    context: dict[str, object] = {
        "form": form,
        "found": found[: finding.MOST_FOUND],
        "more_found": len(found) > finding.MOST_FOUND,
    }
    if in_place.wanted(request):
        return render(request, "lobby/people/found.html", context)
    here, more_here = finding.here(user)
    context |= {
        "here": here,
        "more_here": more_here,
        "asking": finding.tied(user)[Tie.ASKING],
        "suggested": finding.suggested(user),
        "leaders": leaders()[:TOP_LEADERS],
    }
    return render(request, "lobby/people/players.html", context)


@require_safe
@never_cache
@login_required
@limited(limits.SEARCHES)
def friend_list(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
    context = {"people": finding.tied(user), "suggested": finding.suggested(user)}
    return render(request, "lobby/people/friends.html", context)


@require_safe
@never_cache
@login_required
@limited(limits.SEARCHES)
def blocked_list(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
    context = {"blocked": finding.tied(user)[Tie.BLOCKED], "met": finding.may_block(user)}
    return render(request, "lobby/people/blocked.html", context)


def _button(change: Callable[[User, User], str]) -> Callable[..., HttpResponse]:
    """A view that does something about a person, says so, and goes back to the page it was on."""

    @require_POST
    @login_required(redirect_field_name=None)
    @limited(limits.PEOPLE_CHANGES)
    @wraps(change)
    def view(request: HttpRequest, username: str) -> HttpResponse:
        try:
            messages.success(request, change(signed_in_user(request), _person(username)))
        except Refusal as refusal:
            messages.error(request, str(refusal))
        return go_back(request, "friends")

    return view


@_button
def ask(user: User, other: User) -> str:
    if friends.ask(user, other) == Tie.FRIEND:
        return f"You and {other.name} are now friends."
    return f"You have asked {other.name} to be friends."


@_button
def accept(user: User, other: User) -> str:
    friends.accept(user, other)
    return f"You and {other.name} are now friends."


@_button
def decline(user: User, other: User) -> str:
    friends.decline(user, other)
    if friends.are_friends(user.pk, other.pk):
        raise Refusal(f"You and {other.name} are already friends.", "accepted")
    return f"You have declined, and {other.name} is not told."


@_button
def withdraw(user: User, other: User) -> str:
    friends.withdraw(user, other)
    return f"Your request to {other.name} is withdrawn."


@_button
def unfriend(user: User, other: User) -> str:
    friends.unfriend(user, other)
    return f"You and {other.name} are no longer friends."


@_button
def block(user: User, other: User) -> str:
    blocking.block(user, other)
    return f"{other.name} is blocked, and is not told."


@_button
def unblock(user: User, other: User) -> str:
    blocking.unblock(user, other)
    return f"{other.name} is no longer blocked."


@require_POST
@login_required(redirect_field_name=None)
@limited(limits.PEOPLE_CHANGES)
def invite(request: HttpRequest, username: str) -> HttpResponse:
    host, game_id = signed_in_user(request), request.POST.get("game", "")
    try:
        other = _person(username)
        if game_id:
            return _invite(request, host, other, game_id)
        return once(request, lambda: _invite(request, host, other))
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return go_back(request, "players")


def _invite(request: HttpRequest, host: User, other: User, game_id: str = "") -> HttpResponse:
    game = invitations.invite(host, other, game_id)
    if game.seats.filter(user=other, reserved=True).exists():
        # Nothing about the seat: this stays on the page after they have declined.
        messages.success(request, f"You have invited {other.name}.")
    return redirect(game)


@require_safe
@never_cache
@login_required
@limited(limits.SEARCHES)
def to_invite(request: HttpRequest, game_id: str) -> HttpResponse:
    """The part of a waiting room that lists whom its host could invite."""
    user, form = signed_in_user(request), SearchForm(request.GET)
    game = get_object_or_404(Game, pk=game_id, host=user)
    context = {"game": game, "form": form, "people": finding.to_invite(user, game, form.text())}
    return render(request, "lobby/people/to_invite.html", context)


@require_POST
@login_required(redirect_field_name=None)
@limited(limits.PEOPLE_CHANGES)
def sit_down(request: HttpRequest, game_id: str) -> HttpResponse:
    try:
        invitations.accept(_table(game_id), signed_in_user(request))
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect("home")
    return redirect("game", game_id)


@require_POST
@login_required(redirect_field_name=None)
@limited(limits.PEOPLE_CHANGES)
def not_now(request: HttpRequest, game_id: str) -> HttpResponse:
    game = _table(game_id).game
    try:
        invitations.decline(game.id, signed_in_user(request))
    except Refusal as refusal:
        messages.error(request, str(refusal))
    return go_back(request, "home")


def _table(game_id: str) -> GameTable:
    try:
        return GameTable.load(game_id)
    except Game.DoesNotExist:
        raise Http404 from None


def _person(username: str) -> User:
    active = User.objects.filter(is_active=True)
    if person := username.isprintable() and active.filter(username__iexact=username).first():
        return person
    raise Refusal("That account is no longer active.", "account_inactive")

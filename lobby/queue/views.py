"""The queue's page and its buttons. Whatever a button did, the page then says how things stand."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts import presence
from accounts.sessions import signed_in_user
from core import in_place, limits
from core.limits import limited
from core.refusal import Refusal, why_not
from lobby.back import go_back
from lobby.models import Ticket
from lobby.queue import display, services, tickets


@require_safe
@login_required
@never_cache
@limited(limits.POLLS)
def queue(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
    standing = display.look().standing(user.pk)
    if in_place.wanted(request):
        if standing.in_the_queue:
            presence.renew([user.pk])  # a page that polls has no socket to do it
        return HttpResponse(display.standing_html(standing))
    if standing.state == Ticket.State.DEALT:
        return redirect("game", standing.call)
    context = {"region": display.standing_html(standing)}
    if not standing.in_the_queue and (refusal := why_not(services.check_may_join, user)):
        seat = tickets.seats_in_play([user.pk]).first()
        return render(request, "lobby/queue/closed.html", {"refusal": refusal, "seat": seat})
    return render(request, "lobby/queue/page.html", context)


@require_POST
@login_required(redirect_field_name=None)
def join(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
    if not why_not(services.check_may_join, user):  # or else the page says why
        try:
            limits.QUEUE_JOINS.count(user.pk)
            services.join(user)
        except Refusal as refusal:
            messages.error(request, str(refusal))
    return redirect("queue")


@require_POST
@login_required(redirect_field_name=None)
@limited(limits.QUEUE_ANSWERS)
def confirm(request: HttpRequest, call: str) -> HttpResponse:
    try:
        services.confirm(signed_in_user(request).pk, call)
    except Refusal as refusal:
        messages.error(request, str(refusal))
    return redirect("queue")


@require_POST
@login_required(redirect_field_name=None)
@limited(limits.QUEUE_ANSWERS)
def leave(request: HttpRequest) -> HttpResponse:
    try:
        if not services.leave(signed_in_user(request).pk):
            return redirect("queue")
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect("queue")
    return go_back(request, "home")

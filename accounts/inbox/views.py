"""The inbox, what other pages ask of it, and the choice of e-mail and push."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.inbox import choices, devices, push, reading
from accounts.inbox.choices import Way
from accounts.inbox.forms import ChoicesForm, DeviceForm
from accounts.sessions import signed_in_user
from core import limits, mail
from core.limits import limited


@require_safe
@login_required
@never_cache
@limited(limits.INBOX)
def inbox(request: HttpRequest) -> HttpResponse:
    user_id = signed_in_user(request).pk
    newest = reading.unread(user_id).newest
    entries = reading.entries(user_id)
    reading.mark_read(user_id, pk__lte=newest)
    return render(request, "inbox/inbox.html", {"entries": entries})


@require_safe
@login_required
@never_cache
@limited(limits.INBOX)
def poll(request: HttpRequest) -> HttpResponse:
    """For static/js/inbox.js: the count, and the notices to show on the page that asks."""
    user_id = signed_in_user(request).pk
    arriving = [
        {
            "id": entry.notice.pk,
            "saidAt": entry.told.said_at,
            "html": render_to_string("inbox/arrival.html", {"entry": entry}, request),
        }
        for entry in reading.new_entries(user_id)
        if entry.arriving
    ]
    unread = reading.unread(user_id)
    return JsonResponse({"stamp": unread.stamp, "badge": unread.badge, "arriving": arriving})


@require_POST
@login_required
@limited(limits.INBOX)
def read(request: HttpRequest, notice_id: str) -> HttpResponse:
    reading.mark_read(signed_in_user(request).pk, pk=int(notice_id))
    return HttpResponse(status=204)


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@never_cache
@limited(limits.SETTINGS, only="POST")
def choose(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
    form = ChoicesForm(
        request.POST if request.method == "POST" else None, choices.of(user.pk), staff=user.is_staff
    )
    if form.is_valid():
        choices.choose(user.pk, form.changes())
        choices.note_site(request)
        messages.success(request, "Your choices are saved.")
        return redirect("inbox_choices")
    pushed_to, this_one = devices.signed_in(user), request.session.get(devices.IN_SESSION)
    context = {
        "form": form,
        "no_mail": mail.only_printed(),
        "address": choices.addresses([user.pk]).get(user.pk),
        "key": push.public_key(),
        "on_here": this_one in pushed_to,
        "elsewhere": len(pushed_to - {this_one}),
    }
    return render(request, "inbox/choices.html", context)


@require_POST
@login_required
@limited(limits.SETTINGS)
def push_on(request: HttpRequest) -> HttpResponse:
    """For static/js/push.js."""
    form = DeviceForm(request.POST)
    if not form.is_valid():
        return HttpResponse(form.fault, status=400, content_type="text/plain; charset=utf-8")
    devices.add(signed_in_user(request), request.session, **form.cleaned_data)
    return HttpResponse(status=204)


@require_POST
@login_required
@limited(limits.SETTINGS)
def push_off(request: HttpRequest) -> HttpResponse:
    devices.remove(signed_in_user(request), request.session)
    return redirect("inbox_choices")


@csrf_exempt  # the signed link is the proof, and mail apps post to it with no cookie
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@limited(limits.PREFERENCES, only="POST")
def mail_off(request: HttpRequest, token: str) -> HttpResponse:
    if (found := choices.read_token(token)) is None:
        return render(request, "inbox/mail_off.html", status=404)
    user, kind = found
    if request.method == "POST":
        choices.choose(user.pk, {Way.MAIL.of(kind): "on" in request.POST})
    wanted = choices.wants(choices.of(user.pk), Way.MAIL, kind)
    return render(request, "inbox/mail_off.html", {"kind": kind, "wanted": wanted})

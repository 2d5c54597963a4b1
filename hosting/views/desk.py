"""The desk's first page: is all well?"""

from asgiref.sync import async_to_sync
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.models import User
from core import limits, mail
from core.forms import refusals_on
from hosting import figures, mail_check
from hosting.forms import MailCheckForm
from hosting.moderation import reports
from hosting.server.health import check_up
from hosting.views.access import staff_view

PARTS = {"database": "Database", "layer": "Live updates", "clock": "Games’ clock", "jobs": "Jobs"}


@staff_view()
def desk(request: HttpRequest, me: User) -> HttpResponse:
    return _page(request, me, MailCheckForm(initial={"address": me.email}))


def _page(request: HttpRequest, me: User, form: MailCheckForm) -> HttpResponse:
    context = {
        "reports": reports.open_to(me, reports.waiting()).count(),
        "backups": figures.backups(),
        "failed_jobs": figures.failures(of_mail=False),
        "failed_mail": figures.failures(of_mail=True),
        "sends_mail": not mail.only_printed(),
        "disk": figures.disk(),
        "activity": figures.activity(),
        "version": settings.VERSION,
        "form": form,
    }
    return render(request, "hosting/desk/desk.html", context)


@staff_view()
def health(request: HttpRequest, me: User) -> HttpResponse:
    """A part of the desk, fetched after it since a check that fails takes two seconds."""
    verdicts = async_to_sync(check_up)()
    parts = [(PARTS[name], verdict == "ok") for name, verdict in verdicts.items()]
    return render(request, "hosting/desk/health.html", {"parts": parts})


@staff_view("GET POST")
def check_mail(request: HttpRequest, me: User) -> HttpResponse:
    if request.method != "POST":
        return redirect("host")
    form = MailCheckForm(request.POST)
    if form.is_valid():
        with refusals_on(form):
            limits.TEST_MAILS.count(me.pk)
            mail_check.send(address := form.cleaned_data["address"])
            messages.success(request, f"The mail server has accepted a test for {address}.")
            return redirect("host")
    messages.error(
        request, " ".join(["The test was not sent.", *map(str, form.non_field_errors())])
    )
    return _page(request, me, form)

"""Forms that create: the same one sent twice is done once."""

from collections.abc import Callable
from datetime import timedelta
from hashlib import sha256

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone

from core import jobs
from core.models import SentForm

WITHIN = timedelta(minutes=1)


def once(request: HttpRequest, create: Callable[[], HttpResponse]) -> HttpResponse:
    """Run `create`, which redirects to what it made, unless this very form has just been sent.

    Django masks the CSRF token afresh for each page, so with the typing it names one filling-in.
    A second tap waits for the first one's transaction, and then follows it.
    """
    if "csrfmiddlewaretoken" not in request.POST:
        return create()
    sent = repr((request.user.pk, request.path, sorted(request.POST.lists())))
    key = sha256(sent.encode(errors="replace")).hexdigest()
    with transaction.atomic():
        SentForm.objects.filter(key=key, at__lt=timezone.now() - WITHIN).delete()
        form, is_new = SentForm.objects.get_or_create(key=key)
        if not is_new:
            messages.info(request, "That was sent twice, and has been done once.")
            return redirect(form.led_to)
        response = create()
        form.led_to = response["Location"]
        form.save(update_fields=["led_to"])
        return response


@jobs.task()
def clear_sent_forms() -> None:
    SentForm.objects.filter(at__lt=timezone.now() - WITHIN).delete()

"""A button that may be pressed on any page leads back to that page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme


def go_back(request: HttpRequest, otherwise: str) -> HttpResponse:
    page = request.POST.get("next", "")
    ours = (
        page.startswith("/") and page.isprintable() and url_has_allowed_host_and_scheme(page, None)
    )
    return redirect(page if ours else otherwise)

"""What anyone may read about the site, and its invitation links."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import joining
from core import limits, site
from core.limits import limited
from hosting import pages


@require_safe
def page(request: HttpRequest, name: str) -> HttpResponse:
    parts = pages.parts(pages.text_of(name, site.current()))
    context = {"name": name, "title": pages.TITLES[name], "parts": parts}
    return render(request, "hosting/pages/page.html", context)


@require_safe
@never_cache
@limited(limits.NAMES_AT_THE_DOOR)
def join(request: HttpRequest, code: str) -> HttpResponse:
    """Uses up nothing, since chat apps open links to draw a preview."""
    if not (site.current().open or joining.usable().filter(code=code).exists()):
        return render(request, "account/signup_closed.html", {"dead_link": True}, status=404)
    request.session[joining.IN_SESSION] = code
    return redirect("account_signup")

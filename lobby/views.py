"""The way in: the home page and the rules."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from accounts.faces import FACES
from accounts.sessions import signed_in_user
from core import in_place
from games.display.words.house_rules import PRESETS
from lobby import lists


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    polling = in_place.wanted(request)
    if not request.user.is_authenticated:
        if polling:
            return HttpResponseClientRefresh()
        return render(request, "lobby/welcome.html", {"faces": FACES})
    regions = lists.look(signed_in_user(request).pk).regions
    if polling:
        return HttpResponse("".join(regions))
    return render(request, "lobby/lobby.html", {"regions": regions})


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    return render(request, "lobby/rules.html", {"presets": PRESETS.values()})

"""How a player likes the table to look, sound and respond."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from accounts.models import Profile
from core import in_place, limits
from core.limits import limited

SWITCHES = ("sounds", "confirm_knock", "four_colours", "shortcuts")


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@limited(limits.PREFERENCES, only="POST")
def preferences(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "account/preferences.html")
    chosen = {name: name in request.POST for name in SWITCHES}
    Profile.objects.filter(pk=request.user.pk, user__is_active=True).update(**chosen)
    if in_place.wanted(request):
        return HttpResponse(status=204)
    messages.success(request, "Your preferences are saved.")
    return redirect("account")

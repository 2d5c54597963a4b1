"""How a player likes the table to look, sound and respond."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from accounts.limits import allow
from accounts.models import Profile

SWITCHES = ("sounds", "confirm_knock", "four_colours", "shortcuts")
MAX_SAVES = 60, 60  # by one person, in seconds


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def preferences(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "account/preferences.html")
    if not allow(f"preferences:{request.user.pk}", *MAX_SAVES):
        return render(request, "429.html", status=429)
    chosen = {name: name in request.POST for name in SWITCHES}
    Profile.objects.filter(pk=request.user.pk, user__is_active=True).update(**chosen)
    if "HX-Request" in request.headers:
        return HttpResponse(status=204)
    messages.success(request, "Your preferences are saved.")
    return redirect("account")

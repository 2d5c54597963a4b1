"""How a player likes the table to look, sound and respond."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from accounts.models import Profile
from accounts.sessions import signed_in_user
from core import in_place, limits
from core.editing import EditForm
from core.limits import limited

SWITCHES = ("sounds", "confirm_knock", "four_colours", "shortcuts", "large_print")


class PreferencesForm(EditForm):
    def __init__(self, data: QueryDict | None, profile: Profile) -> None:
        super().__init__(data, initial={name: getattr(profile, name) for name in SWITCHES})
        # The panel at a table saves as it goes, and names the switches that were flicked.
        for name in (data and data.getlist("only")) or SWITCHES:
            if name in SWITCHES:
                self.fields[name] = forms.BooleanField(required=False)


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@limited(limits.PREFERENCES, only="POST")
def preferences(request: HttpRequest) -> HttpResponse:
    posted = request.POST if request.method == "POST" else None
    form = PreferencesForm(posted, signed_in_user(request).profile)
    if not form.is_valid():
        chosen = {field.name: field.value() for field in form}
        return render(request, "account/preferences.html", {"form": form, "chosen": chosen})
    Profile.objects.filter(pk=request.user.pk, user__is_active=True).update(**form.changes())
    if in_place.wanted(request):
        return HttpResponse(status=204)
    messages.success(request, "Your preferences are saved.")
    return redirect("account")

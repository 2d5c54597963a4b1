"""The pages on which people choose how they appear, take their data away, or leave."""

from typing import Any, cast

from django import forms
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST

from accounts import export, faces, hooks
from accounts.deletion import delete_account
from accounts.display_names import clean_display_name
from accounts.models import DISPLAY_NAME_MAX_LENGTH, Profile, User
from accounts.silence import check_may_speak
from accounts.time_zones import known_zones
from accounts.validators import PASSWORD_MAX_LENGTH
from core import limits
from core.editing import EditForm
from core.limits import limited
from core.refusal import why_not


def _zone_choices() -> list[tuple[str, str]]:
    zones = [(zone, zone.replace("_", " ")) for zone in sorted(known_zones())]
    return [("", "Same as my device"), *zones]


def _face_choices() -> list[tuple[str, str]]:
    return [(code, face.label) for code, face in faces.FACES.items()]


class OwnForm(forms.Form):
    def __init__(self, request: HttpRequest, **options: Any) -> None:
        super().__init__(request.POST if request.method == "POST" else None, **options)
        self.user = cast(User, request.user)


class SettingsForm(OwnForm, EditForm):
    display_name = forms.CharField(
        max_length=DISPLAY_NAME_MAX_LENGTH,
        required=False,
        help_text="Shown at the table and in past games. Leave it empty to use your username.",
    )
    face = forms.ChoiceField(choices=_face_choices, required=False)
    time_zone = forms.ChoiceField(choices=_zone_choices, required=False)
    private = forms.BooleanField(
        label="Keep my profile private",
        required=False,
        help_text="Only you see your stats and your list of games. Your name still shows in "
        "the games you play, but not in search or in lists of players.",
    )
    appear_online = forms.BooleanField(
        label="Show when I am here",
        required=False,
        help_text="Other players see that you are on the site, and friends that you are playing. "
        "A private profile never shows it.",
    )

    def __init__(self, request: HttpRequest, **options: Any) -> None:
        super().__init__(request, **options)
        if self.user.guest:
            self.fields["display_name"].help_text = "Shown with “(guest)”, also in past games."

    def face_options(self) -> list[tuple[str, faces.Face, bool]]:
        return [(code, face, code == self["face"].value()) for code, face in faces.FACES.items()]

    def clean_display_name(self) -> str:
        typed = self.cleaned_data["display_name"]
        if typed == self.user.display_name:
            return str(typed)
        if silenced := typed and why_not(check_may_speak, self.user.pk):
            raise forms.ValidationError(silenced)
        return clean_display_name(typed, self.user)

    @transaction.atomic
    def save(self) -> None:
        chosen, user = self.cleaned_data, self.user.lock_if_active()
        if user is None:  # deleted since this request began
            raise hooks.NotSaved
        Profile.objects.filter(user=user).update(
            time_zone=chosen["time_zone"],
            private=chosen["private"],
            appear_online=chosen["appear_online"],
        )
        kept = chosen["face"] in ("", faces.code_for(user.face, user.pk))
        shown = chosen["display_name"], user.face if kept else chosen["face"]
        if shown != (user.display_name, user.face):
            user.display_name, user.face = shown
            user.save(update_fields=["display_name", "face"])
            hooks.renamed.send(User, user=user)


class DeleteForm(OwnForm):
    keep_name = forms.BooleanField(
        label="Leave my name with my club results",
        required=False,
        help_text="It stays in your clubs’ lists and standings, public ones too. "
        "After that, only an organiser can change it.",
    )
    password = forms.CharField(
        label="Your password",
        max_length=PASSWORD_MAX_LENGTH,
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, request: HttpRequest, **options: Any) -> None:
        super().__init__(request, **options)
        if self.user.guest:
            del self.fields["password"]

    def clean_password(self) -> None:
        if not self.user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError("That isn’t your password. Nothing has been deleted.")


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@limited(limits.SETTINGS, only="POST")
def settings(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    now = {"time_zone": user.profile.time_zone, "private": user.profile.private}
    now |= {"appear_online": user.profile.appear_online}
    now |= {"display_name": user.display_name, "face": faces.code_for(user.face, user.pk)}
    form = SettingsForm(request, initial=now)
    if not form.is_valid():
        return render(request, "account/settings.html", {"form": form})
    try:
        form.save()
    except hooks.NotSaved as error:
        messages.error(request, str(error))
        return render(request, "account/settings.html", {"form": form})
    messages.success(request, "Your settings are saved.")
    return redirect("account")


@require_POST
@login_required(redirect_field_name=None)
@never_cache
@limited(limits.DOWNLOADS)
def download(request: HttpRequest) -> HttpResponseBase:
    user = cast(User, request.user)
    response = StreamingHttpResponse(export.stream(user), content_type="application/json")
    response["Content-Disposition"] = f'attachment; filename="thirtyone-{user.username}.json"'
    return response


@require_http_methods(["GET", "HEAD", "POST"])
@sensitive_post_parameters()
@login_required(redirect_field_name=None)  # the next to sign in may be someone else
@limited(limits.DELETIONS, only="POST")
def delete(request: HttpRequest) -> HttpResponse:
    form = DeleteForm(request)
    if not form.is_valid():
        return render(request, "account/delete.html", {"form": form})
    try:
        delete_account(form.user, keep_name=form.cleaned_data["keep_name"])
    except hooks.NotSaved as error:
        messages.error(request, str(error))
        return render(request, "account/delete.html", {"form": form})
    logout(request)
    messages.success(request, "Your account has been deleted.")
    return redirect("home")

"""Clubs run themselves. The site's staff only look, and appoint an owner when one is lost."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.db.models.functions import Lower
from django.http import HttpRequest

from accounts.models import User
from core.refusal import Refusal
from leagues.clubs.services import clubs
from leagues.models import Club, Member
from leagues.models.club import by_name


class AppointForm(forms.ModelForm):
    new_owner = forms.CharField(
        max_length=150, required=False, help_text="A username. Any present owners stay owners."
    )

    def clean_new_owner(self) -> User | None:
        if not (name := self.cleaned_data["new_owner"]):
            return None
        user = User.objects.filter(username__iexact=name, is_active=True, guest=False).first()
        if user is None:
            raise forms.ValidationError("No active account has that username.")
        try:
            clubs.check_room(self.instance, 0 if self.instance.members.filter(user=user) else 1)
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None
        return user


class NoAddingOrDeleting:
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(Club)
class ClubAdmin(NoAddingOrDeleting, admin.ModelAdmin[Club]):
    form = AppointForm
    list_display = readonly_fields = ("name", "slug", "public", "owners")
    search_fields = ("name", "slug")
    ordering = (Lower("name"),)  # type: ignore[assignment]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Club]:
        return super().get_queryset(request).filter(tournament=None)

    def get_fields(self, request: HttpRequest, obj: Club | None = None) -> Any:
        appointing = ["new_owner"] if self.has_change_permission(request, obj) else []
        return [*self.readonly_fields, *appointing]

    def owners(self, club: Club) -> str:
        return ", ".join(map(str, by_name(club.members.filter(role=Member.Role.OWNER)))) or "Nobody"

    def save_model(self, request: HttpRequest, obj: Club, form: Any, change: bool) -> None:
        if user := form.cleaned_data["new_owner"]:
            clubs.appoint_owner(obj, user)


@admin.register(Member)
class MemberAdmin(NoAddingOrDeleting, admin.ModelAdmin[Member]):
    fields = list_display = ("name", "club", "user", "role", "active")
    list_filter = ("role", "active")
    list_select_related = ("club", "user")
    search_fields = ("name", "club__name", "user__username")
    ordering = (Lower("name"),)  # type: ignore[assignment]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Member]:
        return super().get_queryset(request).filter(club__tournament=None)

    def has_change_permission(self, request: HttpRequest, obj: Member | None = None) -> bool:
        return False

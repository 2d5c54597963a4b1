from collections.abc import Callable
from typing import Any

from allauth.account.admin import EmailAddress
from allauth.account.decorators import secure_admin_login
from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from allauth.mfa.admin import Authenticator
from django.conf import settings
from django.contrib import admin, messages
from django.contrib.auth import admin as auth
from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.db.models import QuerySet
from django.db.models.functions import Lower
from django.forms import ModelForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.decorators import method_decorator
from django.views.decorators.debug import sensitive_post_parameters

from accounts import hooks, suspension, two_factor
from accounts.deletion import delete_account
from accounts.models import DELETED_PREFIX, Profile, User

admin.site.site_header = admin.site.site_title = "Thirty-One administration"
# Staff sign in at the site's own page, which limits guessing and asks for the second factor.
# The admin's form is never reached, or one member of staff could sign in as another through it.
admin.site.login = secure_admin_login(  # type: ignore[method-assign]
    lambda request: redirect("admin:index")
)
# Whoever can edit an address can have its account's reset link sent to themselves.
admin.site.unregister(EmailAddress)
# Its page shows each person's two-factor key.
admin.site.unregister(Authenticator)

POWERS = ("is_staff", "is_superuser", "groups", "user_permissions")
STANDING = ("is_active", "suspended_for")
HOW_TO_SUSPEND = "To suspend someone or let them back, use the actions on the list of users."


def _is_superuser(request: HttpRequest) -> bool:
    return isinstance(request.user, User) and request.user.is_superuser


def _may_manage(request: HttpRequest, user: User | None) -> bool:
    """Only a superuser manages accounts that have powers of their own."""
    return user is None or _is_superuser(request) or not (user.is_staff or user.is_superuser)


def _all_or_nothing(
    view: Callable[..., Any], request: HttpRequest, *args: Any, **kwargs: Any
) -> Any:
    if request.method != "POST":
        return view(request, *args, **kwargs)
    try:
        with transaction.atomic():
            return view(request, *args, **kwargs)
    except hooks.NotSaved as error:
        messages.error(request, str(error))
        return redirect(request.path)


@admin.register(User)
class UserAdmin(auth.UserAdmin[User]):
    actions = ["issue_reset_link", "switch_off_two_factor", "suspend", "lift_suspension"]
    list_display = ("username", "email", "is_active", "is_staff", "date_joined", "last_login")
    list_filter = ("guest", "is_active", "is_staff", "is_superuser", "groups")
    search_fields = ("username", "display_name", "email")
    ordering = (Lower("username"),)  # type: ignore[assignment]
    fieldsets = (
        (None, {"fields": ("username", "display_name", "password", "email")}),
        ("Suspension", {"fields": STANDING, "description": HOW_TO_SUSPEND}),
        ("Powers", {"fields": POWERS}),
        ("Dates", {"fields": ("date_joined", "last_login")}),
    )

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        powers = () if _is_superuser(request) else POWERS
        if obj and obj.guest:  # whose username is made up, and who must have no powers
            return ["username", "email", "date_joined", "last_login", *STANDING, *POWERS]
        return ["email", "date_joined", "last_login", *STANDING, *powers]

    def has_change_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return super().has_change_permission(request, obj) and _may_manage(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return super().has_delete_permission(request, obj) and _may_manage(request, obj)

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return super().get_queryset(request).exclude(username__startswith=DELETED_PREFIX)

    @method_decorator(sensitive_post_parameters())
    def add_view(self, request: Any, *args: Any, **kwargs: Any) -> Any:
        # Django would hash it inside its transaction, which every move waits for.
        request.hashed_password = make_password(request.POST.get("password1"))
        return super().add_view(request, *args, **kwargs)

    def save_form(self, request: Any, form: Any, change: bool) -> User:
        if change or not form.cleaned_data["set_usable_password"]:
            return super().save_form(request, form, change)
        user: User = ModelForm.save(form, commit=False)
        user.password = request.hashed_password
        return user

    def change_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        return _all_or_nothing(super().change_view, request, *args, **kwargs)

    def delete_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        return _all_or_nothing(super().delete_view, request, *args, **kwargs)

    def changelist_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        return _all_or_nothing(super().changelist_view, request, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if change and {"username", "display_name"} & set(form.changed_data):
            hooks.renamed.send(User, user=obj)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Django would list every row that points at the accounts, and those all stay."""
        allowed = all(self.has_delete_permission(request, user) for user in objs)
        names = [user.username for user in objs]
        return names, {"users": len(names)}, set() if allowed else {"member of staff"}, []

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        delete_account(obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        for user in queryset:
            delete_account(user)

    @admin.action(description="Issue a one-time password reset link", permissions=["change"])
    def issue_reset_link(self, request: HttpRequest, users: QuerySet[User]) -> HttpResponse | None:
        if not (user := self._chosen(request, users)):
            return None
        if not user.is_active:
            messages.error(request, "That account is suspended. Lift the suspension first.")
            return None
        if user.guest:
            messages.error(request, "A guest has no password to reset.")
            return None
        self.log_change(request, user, "Issued a password reset link.")
        context = {
            **self.admin_site.each_context(request),
            "title": f"Reset link for {user.username}",
            "link": request.build_absolute_uri(_reset_path(user)),
            "days": settings.PASSWORD_RESET_TIMEOUT // (24 * 60 * 60),
        }
        return TemplateResponse(request, "admin/accounts/reset_link.html", context)

    @admin.action(description="Switch off two-factor sign-in", permissions=["change"])
    def switch_off_two_factor(self, request: HttpRequest, users: QuerySet[User]) -> None:
        if not (user := self._chosen(request, users)):
            return
        if two_factor.switch_off(user):
            self.log_change(request, user, "Switched off two-factor sign-in.")
            messages.success(request, f"{user.username} can now sign in with a password alone.")
        else:
            messages.error(request, f"{user.username} does not use two-factor sign-in.")

    @admin.action(description="Suspend an account", permissions=["change"])
    def suspend(self, request: HttpRequest, users: QuerySet[User]) -> HttpResponse | None:
        if not (user := self._chosen(request, users)):
            return None
        if user == request.user:
            messages.error(request, "You cannot suspend yourself.")
            return None
        form = suspension.SuspensionForm(request.POST if "reason" in request.POST else None)
        if not form.is_valid():
            context = {"title": f"Suspend {user.username}", "person": user, "form": form}
            context |= self.admin_site.each_context(request)
            return TemplateResponse(request, "admin/accounts/suspend.html", context)
        suspension.suspend(user, form.cleaned_data["reason"])
        hooks.standing_changed.send(User, user=user, by=request.user)
        self.log_change(request, user, f"Suspended: {form.cleaned_data['reason']}")
        messages.success(request, f"{user.username} is suspended, and signed out everywhere.")
        return None

    @admin.action(description="Lift a suspension", permissions=["change"])
    def lift_suspension(self, request: HttpRequest, users: QuerySet[User]) -> None:
        if not (user := self._chosen(request, users)):
            return
        if user.is_active:
            messages.error(request, f"{user.username} is not suspended.")
            return
        suspension.lift(user)
        hooks.standing_changed.send(User, user=user, by=request.user)
        self.log_change(request, user, "Lifted the suspension.")
        messages.success(request, f"{user.username} can sign in again.")

    def _chosen(self, request: HttpRequest, users: QuerySet[User]) -> User | None:
        """The one person that an action is for, or None once the refusal has been given."""
        if users.count() != 1:
            messages.error(request, "Choose one person at a time.")
        elif not _may_manage(request, user := users.get()):
            messages.error(request, "Only a superuser can do that to a member of staff.")
        else:
            return user
        return None


def _reset_path(user: User) -> str:
    key = {"uidb36": user_pk_to_url_str(user), "key": default_token_generator.make_token(user)}
    return reverse("account_reset_password_from_key", kwargs=key)


@admin.register(Profile)
class ProfileAdmin(admin.ModelAdmin[Profile]):
    readonly_fields = ("user",)
    search_fields = ("user__username",)
    list_select_related = ("user",)
    ordering = (Lower("user__username"),)  # type: ignore[assignment]

    # A profile comes and goes with its user, and never alone.

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Profile]:
        return super().get_queryset(request).exclude(user__username__startswith=DELETED_PREFIX)

from django.urls import include, path, re_path
from django.views.generic import RedirectView

from accounts import email_codes, forgotten_password, two_factor, views, your_data
from accounts.guests.views import new_phone, sign_out
from accounts.passkeys import views as passkeys
from accounts.preferences import preferences

# A code by e-mail is not accepted as proof.
to_password = RedirectView.as_view(pattern_name="account_reauthenticate", query_string=True)

urlpatterns = [
    path("", views.account, name="account"),
    path("preferences/", preferences, name="preferences"),
    path("settings/", your_data.settings, name="account_settings"),
    path("download/", your_data.download, name="account_download"),
    path("delete/", your_data.delete, name="account_delete"),
    path("new-phone/<str:key>/", new_phone, name="guest_new_phone"),
    path("logout/", sign_out, name="account_logout"),
    path("signup/", views.SignupView.as_view(), name="account_signup"),
    re_path(
        r"^confirm-email/(?P<key>[-:\w]+)/$", views.confirm_email, name="account_confirm_email"
    ),
    path("login/code/", email_codes.AskView.as_view(), name="account_request_login_code"),
    path("login/code/confirm/", email_codes.CodeView.as_view(), name="account_confirm_login_code"),
    path("login/passkey/", passkeys.SignInView.as_view(), name="passkey_sign_in"),
    path("passkeys/", passkeys.index, name="passkeys"),
    path("passkeys/add/", passkeys.add, name="passkey_add"),
    path("passkeys/<int:passkey_id>/", passkeys.change, name="passkey"),
    path("password/forgotten/", forgotten_password.ways_forward, name="account_forgotten_password"),
    path("password/new/", forgotten_password.new_password, name="account_new_password"),
    path(
        "reauthenticate/passkey/",
        passkeys.ConfirmView.as_view(),
        name="mfa_reauthenticate_webauthn",
    ),
    path("reauthenticate/code/", to_password, name="account_request_reauthentication_code"),
    path("reauthenticate/code/confirm/", to_password, name="account_confirm_reauthentication_code"),
    path("two-factor/authenticate/", two_factor.authenticate, name="mfa_authenticate"),
    path("two-factor/", include("allauth.mfa.urls")),
    path("", include("allauth.account.urls")),
]

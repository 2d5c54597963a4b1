from django.urls import include, path, re_path
from django.views.generic import RedirectView

from accounts import two_factor, views, your_data
from accounts.preferences import preferences

# A code by e-mail is not accepted as proof.
to_password = RedirectView.as_view(pattern_name="account_reauthenticate", query_string=True)

urlpatterns = [
    path("", views.account, name="account"),
    path("preferences/", preferences, name="preferences"),
    path("settings/", your_data.settings, name="account_settings"),
    path("download/", your_data.download, name="account_download"),
    path("delete/", your_data.delete, name="account_delete"),
    path("signup/", views.SignupView.as_view(), name="account_signup"),
    re_path(
        r"^confirm-email/(?P<key>[-:\w]+)/$", views.confirm_email, name="account_confirm_email"
    ),
    path("reauthenticate/code/", to_password, name="account_request_reauthentication_code"),
    path("reauthenticate/code/confirm/", to_password, name="account_confirm_reauthentication_code"),
    path("two-factor/authenticate/", two_factor.authenticate, name="mfa_authenticate"),
    path("two-factor/", include("allauth.mfa.urls")),
    path("", include("allauth.account.urls")),
]

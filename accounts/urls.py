from django.urls import include, path

from accounts import two_factor, views, your_data
from accounts.preferences import preferences

urlpatterns = [
    path("", views.account, name="account"),
    path("preferences/", preferences, name="preferences"),
    path("settings/", your_data.settings, name="account_settings"),
    path("download/", your_data.download, name="account_download"),
    path("delete/", your_data.delete, name="account_delete"),
    path("signup/", views.SignupView.as_view(), name="account_signup"),
    path("two-factor/authenticate/", two_factor.authenticate, name="mfa_authenticate"),
    path("two-factor/", include("allauth.mfa.urls")),
    path("", include("allauth.account.urls")),
]

from django.urls import include, path

from accounts import views
from accounts.preferences import preferences

urlpatterns = [
    path("", views.account, name="account"),
    path("preferences/", preferences, name="preferences"),
    path("signup/", views.SignupView.as_view(), name="account_signup"),
    path("", include("allauth.account.urls")),
]

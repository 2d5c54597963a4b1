from django.urls import include, path
from django.views.generic import RedirectView

urlpatterns = [
    path("", RedirectView.as_view(pattern_name="account_email"), name="account"),
    path("", include("allauth.account.urls")),
]

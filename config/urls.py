from django.contrib import admin
from django.urls import include, path

from config.manifest import manifest

urlpatterns = [
    path("accounts/", include("accounts.urls")),
    path("admin/", admin.site.urls),
    path("manifest.webmanifest", manifest, name="manifest"),
    path("clubs/", include("leagues.urls")),
    path("", include("games.urls")),
]

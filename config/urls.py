from django.contrib import admin
from django.urls import include, path

from hosting.manifest import manifest
from leagues.nights.views.lives_counter import lives_counter

urlpatterns = [
    path("accounts/", include("accounts.urls")),
    path("inbox/", include("accounts.inbox.urls")),
    path("admin/", admin.site.urls),
    path("manifest.webmanifest", manifest, name="manifest"),
    path("lives/", lives_counter, name="lives_counter"),
    path("clubs/", include("leagues.urls")),
    path("tournaments/", include("leagues.tournaments.urls")),
    path("", include("leagues.groups.urls")),
    path("", include("hosting.urls")),
    path("", include("lobby.urls")),
    path("", include("games.urls")),
]

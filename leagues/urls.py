from django.urls import path

from leagues.clubs import urls as clubs
from leagues.history import urls as history
from leagues.imports import urls as imports
from leagues.nights import urls as nights
from leagues.seasons import urls as seasons
from leagues.seasons.views.club import club_page
from leagues.standings import urls as standings

urlpatterns = [
    *clubs.urlpatterns,
    *seasons.urlpatterns,
    *nights.urlpatterns,
    *standings.urlpatterns,
    *imports.urlpatterns,
    *history.urlpatterns,
    # Last, since any word would match it.
    path("<slug:slug>/", club_page, name="club"),
]

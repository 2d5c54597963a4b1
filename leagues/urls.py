from django.urls import path

from leagues.clubs import urls as clubs
from leagues.formats import urls as formats
from leagues.history import urls as history
from leagues.honours import urls as honours
from leagues.imports import urls as imports
from leagues.news import urls as news
from leagues.nights import urls as nights
from leagues.seasons import urls as seasons
from leagues.seasons.views.club import club_page
from leagues.standings import urls as standings
from leagues.subs import urls as subs
from leagues.teams import urls as teams

urlpatterns = [
    *clubs.urlpatterns,
    *seasons.urlpatterns,
    *formats.urlpatterns,
    *nights.urlpatterns,
    *standings.urlpatterns,
    *teams.urlpatterns,
    *honours.urlpatterns,
    *imports.urlpatterns,
    *history.urlpatterns,
    *news.urlpatterns,
    *subs.urlpatterns,
    # Last, since any word would match it.
    path("<slug:slug>/", club_page, name="club"),
]

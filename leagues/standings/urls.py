from django.urls import path

from leagues.standings.views import corrections, records, standings

SEASON = "<slug:slug>/seasons/<int:pk>/"

urlpatterns = [
    path("shared/standings/<slug:code>/", standings.shared_standings, name="shared_standings"),
    path(f"{SEASON}standings/", standings.standings, name="standings"),
    path(f"{SEASON}standings/renew/", standings.renew_link, name="renew_standings_link"),
    path(f"{SEASON}adjust/", corrections.season_adjust, name="season_adjust"),
    path(
        "<slug:slug>/adjustments/<int:pk>/undo/",
        corrections.undo_adjustment,
        name="adjustment_undo",
    ),
    path("<slug:slug>/nights/<int:pk>/summary/", records.night_summary, name="night_summary"),
    path("<slug:slug>/tables/<int:pk>/correct/", corrections.table_correct, name="table_correct"),
]

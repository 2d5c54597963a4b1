from django.urls import path

from leagues.views import screen, tables

urlpatterns = [
    path("<slug:slug>/tables/<int:pk>/", tables.league_table, name="league_table"),
    path("<slug:slug>/tables/<int:pk>/score/", tables.table_score, name="table_score"),
    path("<slug:slug>/tables/<int:pk>/direct/", tables.table_direct, name="table_direct"),
    path("<slug:slug>/nights/<int:pk>/close/", tables.night_close, name="night_close"),
    path("<slug:slug>/nights/<int:pk>/screen/", screen.night_screen, name="night_screen"),
]

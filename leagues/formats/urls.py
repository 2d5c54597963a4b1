from django.urls import path

from leagues.formats import views

SEASON = "<slug:slug>/seasons/<int:pk>/"

urlpatterns = [
    path(SEASON + "format/", views.season_format, name="season_format"),
    path(SEASON + "bracket/", views.bracket, name="cup_bracket"),
    path(SEASON + "entrants/", views.entrants, name="cup_entrants"),
    path(SEASON + "entrants/<int:member_pk>/", views.withdraw, name="cup_withdraw"),
]

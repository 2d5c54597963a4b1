from django.urls import path

from leagues.teams.views import setup, table

TEAMS = "<slug:slug>/seasons/<int:pk>/teams/"

urlpatterns = [
    path("shared/teams/<slug:code>/", table.shared_teams, name="shared_teams"),
    path(TEAMS, table.season_teams, name="season_teams"),
    path(f"{TEAMS}setup/", setup.setup, name="teams_setup"),
    path(f"{TEAMS}new/", setup.new_team, name="team_new"),
    path(f"{TEAMS}draw/", setup.deal, name="teams_deal"),
    path(f"{TEAMS}paste/", setup.paste, name="teams_paste"),
    path(f"{TEAMS}copy/", setup.copy, name="teams_copy"),
    path(f"{TEAMS}clear/", setup.clear, name="teams_clear"),
    path(f"{TEAMS}players/<int:member_pk>/", setup.move, name="team_move"),
    path("<slug:slug>/teams/<int:pk>/", setup.edit, name="team_edit"),
    path("<slug:slug>/teams/<int:pk>/remove/", setup.remove, name="team_remove"),
]

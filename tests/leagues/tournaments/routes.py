from leagues.tournaments.urls import urlpatterns

FOR_ANYONE = {"tournament", "tournament_enter"}
SIGNED_IN = {"tournament_withdraw"}
FOR_MANAGERS = {"tournament_change", "tournament_cancel", "tournament_put_back"}
NAMES = {*FOR_ANYONE, *SIGNED_IN, *FOR_MANAGERS, "tournaments", "tournament_new"}

assert {each.name for each in urlpatterns} == NAMES

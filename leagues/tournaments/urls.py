from django.urls import path

from leagues.tournaments.views import pages, scheduling

ONE = "<slug:slug>/"

urlpatterns = [
    path("", pages.tournament_list, name="tournaments"),
    path("new/", scheduling.new, name="tournament_new"),
    path(ONE, pages.page, name="tournament"),
    path(ONE + "enter/", pages.enter, name="tournament_enter"),
    path(ONE + "withdraw/", pages.withdraw, name="tournament_withdraw"),
    path(ONE + "change/", scheduling.change, name="tournament_change"),
    path(ONE + "cancel/", scheduling.cancel, name="tournament_cancel"),
    path(ONE + "put-back/", scheduling.put_back, name="tournament_put_back"),
]

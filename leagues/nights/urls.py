from django.urls import path

from leagues.nights.views import closing, nights, screen, seating, tables

NIGHT = "<slug:slug>/nights/<int:pk>/"

urlpatterns = [
    path(NIGHT, nights.hub, name="night"),
    path(f"{NIGHT}print/", nights.on_paper, name="night_print"),
    path(f"{NIGHT}check-in/<int:member_pk>/", nights.check_in_one, name="night_check_in"),
    path(f"{NIGHT}check-in/expected/", nights.check_in_expected, name="night_check_in_expected"),
    path(f"{NIGHT}newcomer/", nights.newcomer, name="night_newcomer"),
    path(f"{NIGHT}seating/", seating.seating, name="night_seating"),
    path(f"{NIGHT}seating/draw/", seating.draw, name="night_draw"),
    path(f"{NIGHT}seating/change/", seating.change, name="night_change"),
    path(f"{NIGHT}seating/publish/", seating.publish, name="night_publish"),
    path(f"{NIGHT}seating/discard/", seating.discard, name="night_discard"),
    path("<slug:slug>/tables/<int:pk>/", tables.league_table, name="league_table"),
    path("<slug:slug>/tables/<int:pk>/score/", tables.table_score, name="table_score"),
    path("<slug:slug>/tables/<int:pk>/direct/", tables.table_direct, name="table_direct"),
    path("<slug:slug>/nights/<int:pk>/close/", closing.night_close, name="night_close"),
    path(f"{NIGHT}reopen/", closing.night_reopen, name="night_reopen"),
    path("<slug:slug>/nights/<int:pk>/screen/", screen.night_screen, name="night_screen"),
]

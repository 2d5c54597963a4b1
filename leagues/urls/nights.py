from django.urls import path

from leagues.views import nights, seating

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
]

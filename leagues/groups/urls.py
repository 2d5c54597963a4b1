from django.urls import path

from leagues.groups.views import people, scoreboard, settings, table

GROUP = "groups/<slug:slug>/"
PERSON = GROUP + "people/<int:pk>/"

urlpatterns = [
    path("table/<slug:code>/", table.link, name="group_link"),
    path("games/<slug:game_id>/group/", table.keep, name="group_keep"),
    path("groups/new/", table.keep, name="group_new"),
    path(GROUP, scoreboard.page, name="group"),
    path(GROUP + "games/", scoreboard.game_list, name="group_games"),
    path(GROUP + "games/counted/", scoreboard.counted, name="group_counted"),
    path(GROUP + "games/<int:pk>/off/", scoreboard.strike, name="group_strike"),
    path(GROUP + "games/<int:pk>/on/", scoreboard.put_back, name="group_put_back"),
    path(GROUP + "people/", people.everyone, name="group_people"),
    path(GROUP + "you/", people.you, name="group_you"),
    path(GROUP + "you/leave/", people.leave, name="group_leave"),
    path(GROUP + "you/keep-phone/", people.keep_phone, name="group_keep_phone"),
    path(PERSON, people.person, name="group_person"),
    path(PERSON + "remove/", people.remove, name="group_remove"),
    path(PERSON + "back/", people.let_back, name="group_let_back"),
    path(PERSON + "runs/", people.set_running, name="group_running"),
    path(PERSON + "join/", people.join_names, name="group_join_names"),
    path(PERSON + "new-phone/", people.phone_link, name="group_phone_link"),
    path(GROUP + "joined/<int:pk>/undo/", people.part_names, name="group_part_names"),
    path(GROUP + "settings/", settings.settings, name="group_settings"),
    path(GROUP + "new-link/", settings.renew_link, name="group_renew_link"),
    path(GROUP + "grow/", settings.grow, name="group_grow"),
    path(GROUP + "grow/undo/", settings.shrink, name="group_shrink"),
    path(GROUP + "delete/", settings.delete, name="group_delete"),
]

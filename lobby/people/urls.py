from django.urls import include, path

from lobby.people import views

one_person = [
    path("ask/", views.ask, name="friend_ask"),
    path("accept/", views.accept, name="friend_accept"),
    path("decline/", views.decline, name="friend_decline"),
    path("withdraw/", views.withdraw, name="friend_withdraw"),
    path("unfriend/", views.unfriend, name="unfriend"),
    path("block/", views.block, name="block"),
    path("unblock/", views.unblock, name="unblock"),
    path("invite/", views.invite, name="invite_player"),
]

urlpatterns = [
    path("players/", views.players, name="players"),
    path("players/<str:username>/", include(one_person)),
    path("friends/", views.friend_list, name="friends"),
    path("blocked/", views.blocked_list, name="blocked"),
    path("games/<slug:game_id>/to-invite/", views.to_invite, name="to_invite"),
    path("games/<slug:game_id>/sit-down/", views.sit_down, name="invitation_accept"),
    path("games/<slug:game_id>/not-now/", views.not_now, name="invitation_decline"),
]

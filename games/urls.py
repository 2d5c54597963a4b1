from django.urls import include, path

from games.views import chat, game, hint, history, lobby, players, replay, review

one_game = [
    path("", game.game, name="game"),
    path("act/", game.act, name="game_act"),
    path("poll/", game.poll, name="game_poll"),
    path("hint/", hint.hint, name="game_hint"),
    path("rematch/", game.rematch, name="game_rematch"),
    path("say/", chat.say, name="game_say"),
    path("leave/", game.leave, name="game_leave"),
    path("record.json", game.record, name="game_record"),
]

urlpatterns = [
    path("", lobby.home, name="home"),
    path("rules/", lobby.rules, name="rules"),
    path("games/new/", lobby.new_table, name="new_table"),
    path("games/bots/", lobby.play_bots, name="play_bots"),
    path("games/<slug:game_id>/", include(one_game)),
    *history.urlpatterns,
    *players.urlpatterns,
    *replay.urlpatterns,
    *review.urlpatterns,
]

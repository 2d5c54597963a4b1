from django.urls import include, path

from games.views import (
    daily,
    door,
    game,
    history,
    learn,
    new_table,
    players,
    puzzles,
    replay,
    review,
)

one_game = [
    path("", game.game, name="game"),
    path("sit/", door.sit, name="game_sit"),
    path("act/", game.act, name="game_act"),
    path("poll/", game.poll, name="game_poll"),
    path("hint/", game.hint, name="game_hint"),
    path("rematch/", game.rematch, name="game_rematch"),
    path("say/", game.say, name="game_say"),
    path("leave/", game.leave, name="game_leave"),
    path("record.json", game.record, name="game_record"),
]

urlpatterns = [
    path("games/new/", new_table.new_table, name="new_table"),
    path("games/bots/", new_table.play_bots, name="play_bots"),
    path("games/<slug:game_id>/", include(one_game)),
    *daily.urlpatterns,
    *history.urlpatterns,
    *learn.urlpatterns,
    *puzzles.urlpatterns,
    *players.urlpatterns,
    *replay.urlpatterns,
    *review.urlpatterns,
]

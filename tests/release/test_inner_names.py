"""Names in 1.0.0's pages, sockets and benchmarks, which `surface.txt` does not list."""

import json
from pkgutil import resolve_name

import pytest

from games.services.rematch import rematch
from tests.games.tables import finished, load, player

pytestmark = pytest.mark.django_db


def test_a_waiting_room_is_described():
    game = finished()
    room = load(rematch(game.id, host := player(game, 0)))
    names = ("host_name", "seated", "awaited")
    said = [resolve_name(f"games.templatetags.room:{name}")(room) for name in names]
    assert said == [host.name, 1, player(game, 1).name]


def test_a_table_is_looked_at_without_a_loop():
    table, look = load(finished()), resolve_name("games.live.consumer:look")
    assert look(table.game.id)["revision"] == table.game.revision
    assert look("nowhere") is None


def test_blanks_are_filled_in_as_text():
    fill_in = resolve_name("games.live.regions:fill_in")
    assert "Mute &lt;b&gt;" in fill_in("room/mutes", {"others": [(1, 0, "<b>")]})


def test_a_finished_game_keeps_to_the_limit_given(rf):
    game, request = finished(), rf.get("/")
    request.user = player(game, 0)
    finished_table = resolve_name("games.views.access:finished_table")
    assert finished_table(request, game.id, limit=(1, 60)).game == game
    assert finished_table(request, game.id, limit=(1, 60)).status_code == 429


def test_a_benchmark_prepares_its_clubs(capsys):
    resolve_name("benchmarks.load.club:prepare")()
    pages = json.loads(capsys.readouterr().out)
    assert (set(pages), len(pages["imports"])) == ({"session", "review", "draw", "imports"}, 60)

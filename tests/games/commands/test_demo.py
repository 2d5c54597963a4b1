from io import StringIO
from random import Random

import pytest
from django.core.management import CommandError, call_command

from games.models import Game, Seat
from games.services import records
from games.services.demo import REGULARS, make_players, play_games
from games.services.table import GameTable

pytestmark = pytest.mark.django_db(transaction=True)


def demo(games):
    out, err = StringIO(), StringIO()
    call_command("demo", games=games, stdout=out, stderr=err)
    return out.getvalue(), err.getvalue()


def test_the_demo_plays_real_games_and_prints_a_login_that_works(client):
    said, progress = demo(8)

    assert "8 of 8" in progress
    assert Game.objects.filter(status="finished").count() >= 8
    for game in Game.objects.exclude(status="waiting"):
        table = GameTable.load(game.id)
        assert records.record_of(table)["places"] == [seat.place for seat in table.seats]
    words = said.split()
    client.post("/accounts/login/", {"login": words[3], "password": words[-1]})
    assert client.get("/history/").status_code == 200


def test_the_demo_refuses_a_site_with_real_users(user):
    with pytest.raises(CommandError, match="real users"):
        demo(1)
    assert not Game.objects.exists()


def test_the_demo_refuses_a_silly_number_of_games():
    with pytest.raises(CommandError, match="--games must be"):
        demo(0)


def test_regulars_play_most_rated_games_and_everyone_joined_before_playing():
    players = make_players(40)
    list(play_games(players, 40, Random(31)))
    rated = Seat.objects.filter(game__rated=True)
    assert rated.filter(user__in=players[:REGULARS]).count() > 0.8 * rated.count()
    assert players[0].seats.count() == 10
    assert (
        max(each.date_joined for each in players) < Game.objects.earliest("started_at").started_at
    )

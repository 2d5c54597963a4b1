import pytest
from django.urls import reverse

from core import limits
from games.models import Event, Game, Seat
from tests.factories import UserFactory
from tests.games.tables import BOT, LOW, buttons, load, play, started, waiting_room


def against_a_bot(user, **options):
    return started("KS QS 2H", LOW, players=[user, BOT], upcard="AS", **options)


def ask(client, game, version=None):
    version = version or load(game).game.version
    return client.get(reverse("game_hint", args=[game.id]), {"version": version})


def offered(client, game):
    return 'id="hint"' in client.get(game.get_absolute_url()).text


@pytest.fixture
def me(client, user):
    client.force_login(user)
    return client


def test_a_hint_names_the_best_move_and_says_why(me, user):
    game = against_a_bot(user)
    given = ask(me, game).json()
    assert offered(me, game)
    assert given["move"].lower() == "take the ace of spades."
    assert "31" in given["why"]
    assert not given["caveat"]


def test_under_house_rules_it_says_it_is_approximate(me, user):
    game = against_a_bot(user, house_rules={"trips": 0})
    assert "Approximate" in ask(me, game).json()["caveat"]


def test_at_a_big_table_it_says_it_is_approximate(me, user):
    others = (f"{rank}C {rank}D {after}S" for rank, after in zip("234567", "345678", strict=True))
    game = started("KS QS 2H", *others, players=[user, *[BOT] * 6], upcard="AS", stock="9H")
    assert "Approximate" in ask(me, game).json()["caveat"]


@pytest.mark.parametrize("change", [{"rated": True}, {"counts": True}, {"paused": True}])
def test_no_hint_in_a_game_that_counts_or_is_paused(me, user, change):
    game = against_a_bot(user)
    Game.objects.update(**change)
    assert (ask(me, game).status_code, offered(me, game)) == (403, False)


def test_no_hint_in_an_events_game(me, user):
    game = against_a_bot(user)
    Game.objects.update(event=Event.objects.create())
    assert (ask(me, game).status_code, offered(me, game)) == (403, False)


def test_no_hint_with_another_person_at_the_table(me, user):
    game = started("KS QS 2H", LOW, players=[user, UserFactory()])
    assert (ask(me, game).status_code, offered(me, game)) == (403, False)


def test_no_hint_out_of_turn_before_the_deal_or_for_another_position(me, user):
    game = against_a_bot(user)
    assert "moved on" in ask(me, game, version="x").json()["why"]
    play(game, "knock")
    assert (ask(me, game).status_code, offered(me, game)) == (403, False)
    assert ask(me, waiting_room(user, BOT)).status_code == 403


def test_no_hint_for_a_spectator_or_a_visitor(client, user):
    game = against_a_bot(user, spectators=True)
    assert ask(client, game).status_code == 403
    client.force_login(UserFactory())
    assert (ask(client, game).status_code, offered(client, game)) == (403, False)


def test_hints_are_rate_limited(me, user, monkeypatch):
    monkeypatch.setattr(limits.HINTS, "rate", (2, 60))
    game = against_a_bot(user)
    assert [ask(me, game).status_code for _ in range(3)] == [200, 200, 429]


def test_the_host_picks_each_bots_level(me, user):
    room = me.get(waiting_room(user).get_absolute_url()).text
    assert {"bot:novice", "bot:steady", "bot:expert"} <= set(buttons(room).values())


def test_the_level_played_against_is_shown_and_remembered(me):
    table = me.post(reverse("play_bots"), {"level": "expert"}, follow=True).text
    assert table.count('class="level">Expert') == 3
    assert 'value="expert" selected' in me.get("/").text
    me.post(reverse("play_bots"))
    assert Seat.objects.filter(bot="expert").count() == 6


def test_an_unknown_level_opens_no_table(me):
    assert "no such bot" in me.post(reverse("play_bots"), {"level": "x"}, follow=True).text
    assert not Game.objects.exists()

from importlib import import_module

import pytest
from django.db import IntegrityError, transaction
from django.db.migrations.loader import MigrationLoader

from core.refusal import Refusal
from games.engine import Rules
from games.models import HeadToHead, Rating, RatingChange, Stats
from games.services import absence, moves, results, schedule, seating
from games.services.change import changing
from games.stats.tally import Tally
from tests.factories import UserFactory
from tests.games.results import RATED, all_figures, beats, deal, played_out, resign, tally
from tests.games.tables import (
    BOT,
    HIGH,
    LOW,
    MIDDLE,
    everything_stored,
    finished,
    load,
    play,
    player,
    started,
    waiting_room,
)

THIRTY_ONE, TRIPS, AS_LOW = "AH KH QH", "5C 5H 5S", "2D 3H 4S"
SUDDEN_DEATH = {"lives": 1, "free_ride": False}


def changes(game):
    return [seat.rating_change.change for seat in game.seats.all()]


def time_out(game):
    with changing(game.id) as table:
        absence.time_out(table, table.seats[table.state.to_play])


def test_a_game_worked_out_by_hand():
    game = started(LOW, HIGH, house_rules={"lives": 3})
    play(game, "knock", "stand")  # seat 0 knocks on 4 and fails: 3 lives to 1
    deal(game, MIDDLE, HIGH)
    play(game, "knock", "stand")  # seat 1 knocks on 29, and seat 0 is on the free ride
    deal(game, TRIPS, LOW)
    play(game, "knock", "stand")  # seat 0 knocks on three fives: seat 1 has 2 lives
    deal(game, THIRTY_ONE, LOW)  # seat 1 has 1 life
    deal(game, HIGH, MIDDLE, stock="2D")
    play(game, "stock", "discard 2D", "knock", "stand")  # seat 1 fails on 17, and is out
    assert tally(game, 0) == Tally(
        games_by_size={"2": 1},
        wins_by_size={"2": 1},
        place_total=1,
        streak=1,
        best_streak=1,
        hands=5,
        thirty_ones=1,
        trips=1,
        knocks_by_value={"4": 1, "30": 1},
        held_by_value={"4": 0, "30": 1},
        lives_lost_by_why={"failed_knock": 2, "lowest": 1},
        free_rides=1,
        comebacks=1,
    )
    assert tally(game, 1) == Tally(
        games_by_size={"2": 1},
        wins_by_size={"2": 0},
        place_total=2,
        hands=5,
        knocks_by_value={"29": 1, "17": 1},
        held_by_value={"29": 1, "17": 0},
        lives_lost_by_why={"lowest": 1, "thirty_one": 1, "failed_knock": 2},
    )


def test_what_the_stand_in_played_or_was_dealt_is_not_the_players():
    game = started(HIGH, LOW)
    play(game, "knock")
    time_out(game)
    deal(game, LOW, THIRTY_ONE)
    resign(game, 0)
    absent = tally(game, 1)
    assert (absent.hands, absent.thirty_ones, absent.wins) == (0, 0, 1)
    assert absent.lives_lost_by_why == {"stand_in": 1}
    assert tally(game, 0).hands == 2


def test_a_player_who_comes_back_is_counted_again():
    game = started(HIGH, LOW)
    play(game, "knock")
    time_out(game)
    deal(game, LOW, HIGH)
    play(game, "knock", "stand")
    resign(game, 0)
    assert (tally(game, 1).hands, tally(game, 1).knocks_by_value) == (1, {"29": 1})


def test_a_hand_dealt_after_resigning_is_not_the_players():
    game = started(HIGH, LOW, MIDDLE)
    play(game, "knock", "stand", "stand")
    resign(game, 2)
    deal(game, HIGH, LOW, THIRTY_ONE)
    resign(game, 1)
    assert (tally(game, 2).hands, tally(game, 2).thirty_ones) == (1, 0)


def test_games_with_bots_are_kept_apart(user):
    finished(players=[user, UserFactory()])
    played_out([user, BOT])
    assert {row.with_bots: row.tally.games for row in user.stats.all()} == {False: 1, True: 1}
    assert not Rating.objects.exists()


def test_head_to_head_adds_up_and_a_shared_place_is_level():
    players = UserFactory.create_batch(3)
    for _ in range(2):
        game = started(HIGH, LOW, AS_LOW, players=players, house_rules=SUDDEN_DEATH)
        play(game, "knock", "stand", "stand")
    rows = HeadToHead.objects.filter(user=players[1]).order_by("opponent")
    assert list(rows.values_list("games", "ahead", "behind")) == [(2, 0, 2), (2, 0, 0)]


def test_players_who_share_a_place_move_alike():
    game = started(THIRTY_ONE, LOW, MIDDLE, **RATED)
    for _ in range(Rules().lives):
        deal(game, THIRTY_ONE, LOW, MIDDLE)
    assert [seat.place for seat in game.seats.all()] == [1, 2, 2]
    first, second, third = changes(game)
    assert first > 0 > second == third


def test_resigning_loses_rating():
    game = beats(*UserFactory.create_batch(2))
    # Two newcomers: mu moves by 69.45 / 13.18 / 2 = 2.635, at 30 points each.
    assert changes(game) == [79, -79]
    assert player(game, 1).rating.skill.points == 1421
    assert player(game, 1).rating.skill.provisional


def test_abandoning_a_lost_game_loses_rating(pass_time):
    game = started(THIRTY_ONE, LOW, **RATED)
    deal(game, THIRTY_ONE, LOW)
    deal(game, HIGH, LOW)
    play(game, "knock", "stand")
    deal(game, HIGH, LOW, stock="2D")
    play(game, "stock", "discard 2D", "knock")  # no one card can save seat 1's free ride
    pass_time(3600)
    assert changes(game) == [79, -79]


def test_a_game_is_rated_exactly_once():
    game = beats(*UserFactory.create_batch(2))
    before = all_figures()
    resign(game, 1)
    schedule.advance(game.id)
    with pytest.raises(IntegrityError), transaction.atomic():
        results.conclude(load(game))
    assert all_figures() == before


def test_a_failure_in_rating_undoes_the_ending(monkeypatch):
    game = started(HIGH, LOW, **RATED)
    before = everything_stored()
    monkeypatch.setattr(results, "rate", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        resign(game, 1)
    assert everything_stored() == before
    assert not Stats.objects.exists()
    monkeypatch.undo()
    with changing(game.id) as table:
        moves.finish(table)
    assert RatingChange.objects.count() == 2


def test_a_rated_table_takes_no_bot_handicap_or_house_rule(user):
    game = waiting_room(user, **RATED)
    with pytest.raises(Refusal, match="people only"):
        seating.add_bot(game.id, user.pk, BOT)
    with pytest.raises(Refusal, match="same lives"):
        seating.set_handicap(game.id, user.pk, game.seats.get().pk, 1)
    for options in ({"house_rules": SUDDEN_DEATH}, {"turn_seconds": 0}):
        with pytest.raises(Refusal, match="standard rules and a turn clock"):
            waiting_room(user, **RATED | options)


def test_the_upgrade_rates_every_game_again_as_play_would_have(pass_time):
    people = UserFactory.create_batch(4)
    for number in range(15):
        beats(people[number % 2], people[1 - number % 2])
        pass_time(1)
    played_out(people[1:], **RATED)
    played_out(people[:2])
    people[3].delete()
    before = all_figures()
    assert RatingChange.objects.filter(provisional=False).exists()
    Rating.objects.update(mu=0, sigma=1)
    RatingChange.objects.update(before=0, after=0, provisional=False)
    name = "0011_fair_ratings"
    then = MigrationLoader(None).project_state(("games", name)).apps
    import_module(f"games.migrations.{name}").rate_again(then, None)
    assert all_figures() == before

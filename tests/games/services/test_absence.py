"""The turn clock, the stand-in, outages and abandoned tables."""

import pytest
from django.utils import timezone

from core.refusal import Refusal
from games.live.commands import perform
from games.models import Game, Turn
from games.services import absence, moves, outages, pace, presence, schedule, seating
from tests.factories import UserFactory
from tests.games.tables import (
    BOT,
    HIGH,
    LOW,
    MIDDLE,
    everything_stored,
    idle,
    load,
    play,
    player,
    started,
    waiting_room,
)

HOUR, DAY = 3600, 86400


def at(game, seat):
    return game, player(game, seat)


def played_by_stand_in():
    return list(Turn.objects.order_by("pk").values_list("stand_in", flat=True))


@pytest.mark.parametrize("seconds", [15, 30, 60])
def test_on_a_time_out_the_stand_in_plays_that_turn(pass_time, seconds):
    game = started(LOW, HIGH, turn_seconds=seconds)
    pass_time(seconds - 1, at(game, 1))
    assert played_by_stand_in() == []
    pass_time(1, at(game, 1))
    idle(game, 1)
    assert played_by_stand_in() == [True, False]
    assert not load(game).seats[0].away


def test_a_draw_and_its_discard_share_one_allowance(pass_time):
    game = started(LOW, HIGH, turn_seconds=15)
    pass_time(10, at(game, 0))
    play(game, "stock")
    pass_time(5, at(game, 0))
    assert (played_by_stand_in(), load(game).state.to_play) == ([True], 1)


def test_two_time_outs_running_make_a_seat_away_until_im_back(pass_time):
    game = started(
        LOW,
        HIGH,
        turn_seconds=15,
        house_rules={"knock_minimum": 21},
        stock="2S 2H 2D 3S 3H 3C 4S 4C",
    )
    for seconds in 15, 15, 2:
        pass_time(seconds, at(game, 1))
        idle(game, 1)
    assert played_by_stand_in() == [True, False] * 3
    assert load(game).seats[0].away
    absence.come_back(game.id, player(game, 0).pk)
    pass_time(14, at(game, 0))
    assert (len(played_by_stand_in()), load(game).seats[0].timeouts) == (6, 0)


def test_a_turn_played_in_time_forgives_a_time_out(pass_time):
    game = started(LOW, HIGH, turn_seconds=15)
    pass_time(15, at(game, 1))
    idle(game, 3)
    pass_time(15, at(game, 1))
    assert (load(game).seats[0].timeouts, load(game).seats[0].away) == (1, False)


def test_with_a_clock_a_showdown_lasts_twenty_seconds_at_most(pass_time):
    game = started(HIGH, LOW, turn_seconds=60)
    play(game, "knock", "stand")
    pass_time(19, at(game, 0))
    moves.ready(game.id, game.host_id, 1)
    assert load(game).round_number == 1
    pass_time(1, at(game, 0))
    assert load(game).round_number == 2


@pytest.mark.parametrize("so_far", [(), ("stock",)])
def test_the_hosts_idle_seat_can_be_handed_over_after_two_minutes(pass_time, so_far):
    game = started(LOW, HIGH)
    play(game, *so_far)
    guest = player(game, 1)
    pass_time(119)
    with pytest.raises(Refusal, match="two minutes"):
        absence.hand_over(game.id, guest.pk, 0)
    revision = load(game).game.revision
    pass_time(1)
    assert load(game).game.revision > revision  # so the others are shown their button
    absence.hand_over(game.id, guest.pk, 0)
    pass_time(2, at(game, 1))
    assert (played_by_stand_in(), load(game).state.to_play) == ([True], 1)


@pytest.mark.parametrize(("asker", "seat"), [(0, 0), (0, 1), (1, 2), (1, 99)])
def test_only_someone_elses_seat_that_is_waited_for_can_be_handed_over(pass_time, asker, seat):
    game = started(LOW, HIGH, MIDDLE)
    pass_time(HOUR)
    with pytest.raises(Refusal):
        absence.hand_over(game.id, player(game, asker).pk, seat)


def test_someone_who_is_out_can_move_on_a_showdown_that_the_rest_have_left(pass_time):
    game = started(HIGH, LOW, MIDDLE, house_rules={"lives": 1, "free_ride": False})
    play(game, "knock", "stand", "stand")
    pass_time(120)
    for seat in 0, 2:
        absence.hand_over(game.id, player(game, 1).pk, seat)
    pass_time(1, at(game, 1))
    assert load(game).round_number == 2


def test_with_everyone_gone_nobody_is_timed_out_and_the_turn_starts_afresh(pass_time):
    game = started(LOW, HIGH, turn_seconds=15)
    pass_time(14, at(game, 0))
    presence.gone(game.id, game.host_id)
    pass_time(DAY)
    pass_time(14, at(game, 1))
    assert played_by_stand_in() == []
    pass_time(1, at(game, 1))
    assert played_by_stand_in() == [True]


def test_someone_silent_for_25_seconds_is_shown_as_gone(pass_time):
    game = started(LOW, HIGH)
    presence.here(load(game), game.host_id)
    pass_time(24)
    before = load(game)
    assert before.seats[0].connected
    pass_time(1)
    assert not load(game).seats[0].connected
    assert load(game).game.revision > before.game.revision


def test_a_broken_game_does_not_stop_the_roll_call_of_the_others(time_machine):
    broken, sound = started(LOW, HIGH), started(LOW, HIGH)
    presence.here(load(broken), broken.host_id)
    Game.objects.filter(pk=broken.pk).update(snapshot={})
    time_machine.shift(26)
    presence.roll_call({(game.id, game.host_id) for game in (broken, sound)})
    presence.sweep()
    assert load(sound).attended


@pytest.mark.parametrize("outage", [5, HOUR])
def test_after_an_outage_the_turn_starts_afresh(pass_time, time_machine, outage):
    game = started(LOW, HIGH, turn_seconds=15, counts=True)
    pass_time(14, at(game, 1))
    time_machine.shift(outage)
    outages.give_time_back()
    schedule.serve_next()
    pass_time(14, at(game, 1))
    assert played_by_stand_in() == []
    pass_time(1, at(game, 1))
    assert played_by_stand_in() == [True]


def test_a_casual_game_idle_for_thirty_days_closes_without_places_despite_restarts(pass_time):
    game = started(LOW, HIGH, turn_seconds=30)
    pass_time(30 * DAY - 1)
    outages.give_time_back()
    assert load(game).playing
    pass_time(1)
    table = load(game)
    assert (table.game.status, table.game.due_at) == (Game.Status.CLOSED, None)
    assert [seat.place for seat in table.seats] == [None, None]


def test_a_waiting_room_idle_for_a_day_closes(pass_time, user):
    game = waiting_room(user)
    pass_time(DAY - 1)
    assert load(game).waiting
    pass_time(1)
    assert load(game).game.status == Game.Status.CLOSED


def test_an_abandoned_game_that_counts_is_finished_by_stand_ins(pass_time):
    game = started(LOW, HIGH, counts=True)
    play(game, "stock")
    pass_time(HOUR)
    assert sorted(seat.place for seat in load(game).seats) == [1, 2]
    assert all(played_by_stand_in())


def test_a_switched_off_players_seat_can_be_handed_over(pass_time):
    game = started(LOW, HIGH)
    game.host.is_active = False
    game.host.save()
    pass_time(120)
    assert [seat.number for seat in pace.idle_seats(load(game))] == [0]


@pytest.mark.parametrize("command", ["back", "resume", "ready:1", "join", "start"])
def test_a_command_with_nothing_to_do_changes_nothing(time_machine, command):
    game = started(LOW, HIGH, turn_seconds=15)
    presence.here(load(game), game.host_id)
    time_machine.shift(5)
    before = everything_stored()
    assert perform(game.id, game.host, command) == ""
    assert everything_stored() == before


def test_leaving_one_worker_does_not_undo_arriving_at_another(time_machine):
    game = started(LOW, HIGH)
    presence.here(load(game), game.host_id)
    left_at = timezone.now()
    time_machine.shift(1)
    presence.here(load(game), game.host_id, just_come=True)
    presence.gone(game.id, game.host_id, left_at)
    assert load(game).seats[0].connected


def test_the_clock_runs_for_someone_who_is_out_and_watching(pass_time):
    people = UserFactory.create_batch(2)
    rules = {"lives": 1, "free_ride": False}
    game = started(
        LOW,
        HIGH,
        MIDDLE,
        "AC AD 5S",
        players=[*people, BOT, BOT],
        turn_seconds=15,
        house_rules=rules,
    )
    play(game, "knock", "stand")
    pass_time(5, at(game, 0), at(game, 1))
    presence.gone(game.id, people[1].pk)
    assert load(game).state.lives[0] is None
    for _ in range(40):
        if load(game).playing:
            pass_time(30, at(game, 0))
    assert load(game).finished


def test_leaving_for_a_moment_wins_a_sole_player_no_time(pass_time):
    game = started(LOW, HIGH, turn_seconds=15)
    pass_time(10, at(game, 0))
    presence.gone(game.id, game.host_id)
    pass_time(8)
    pass_time(4, at(game, 0))
    assert played_by_stand_in() == []
    pass_time(1, at(game, 0))
    assert played_by_stand_in() == [True]


def test_each_arrival_does_not_start_the_wait_for_a_host_again(pass_time, user):
    game = waiting_room(user)
    pass_time(1, (game, user))
    presence.gone(game.id, user.pk)
    pass_time(100)
    seating.join(game.id, first := UserFactory())
    assert "not been gone" in perform(game.id, first, "take-over")
    pass_time(20, (game, first))
    seating.join(game.id, UserFactory())
    assert perform(game.id, first, "take-over") == ""


def test_a_waiting_room_outlives_its_host(pass_time, user):
    game = waiting_room(user, guest := UserFactory())
    pass_time(200, (game, user), (game, guest))
    presence.gone(game.id, user.pk)
    pass_time(119, (game, guest))
    assert "not been gone" in perform(game.id, guest, "take-over")
    revision = load(game).game.revision
    pass_time(1, (game, guest))
    assert load(game).game.revision > revision
    assert [perform(game.id, guest, command) for command in ("take-over", "start")] == ["", ""]

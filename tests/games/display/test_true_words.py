"""What the table says, and offers, is so."""

import re

import pytest
from django.utils import timezone
from django.utils.html import strip_tags

from games.display.frames import screen_for
from games.display.table import picture_of
from games.live.commands import attempt
from games.services import absence, chat, events, presence, seating
from games.services.change import changing
from games.services.rematch import rematch
from tests.factories import UserFactory
from tests.games.tables import (
    BOT,
    HIGH,
    LOW,
    MIDDLE,
    buttons,
    finished,
    idle,
    load,
    play,
    player,
    started,
    waiting_room,
)

pytestmark = pytest.mark.django_db
SUDDEN_DEATH = {"lives": 1, "free_ride": False}


def html(game, user=None):
    screen = screen_for(picture_of(load(game)) | {"open": True}, user and user.pk)
    return " ".join([*screen.regions.values(), *screen.log])


def words(game, user=None):
    return re.sub(r"\s+", " ", strip_tags(html(game, user)))


def won_by_resignation(*hands, **options):
    game = started(*hands, **options)
    for seat in range(1, len(hands)):
        absence.resign(game.id, player(game, seat).pk, 1)
    return game


def test_the_host_sees_who_has_arrived_and_can_deal_them_in(user):
    game, friend = waiting_room(user, BOT), UserFactory()
    presence.here(load(game), friend.pk)
    assert f"Starting now leaves out {friend.name}." in words(game, user)
    assert friend.name not in words(game)
    command = buttons(html(game, user))[f"Deal in {friend.name}"]
    assert attempt(game.id, friend, command).code == "not_host"
    assert [attempt(game.id, user, command) for _ in range(2)] == [None, None]
    assert load(game).names[-1] == friend.name
    assert "leaves out" not in words(game, user)


def test_nobody_is_dealt_in_who_has_not_come(user):
    game = waiting_room(user)
    assert attempt(game.id, user, f"seat:{UserFactory().pk}").code == "not_arrived"


def test_a_friend_left_out_by_the_start_is_told_why(client, user):
    game, friend = waiting_room(user, BOT), UserFactory()
    presence.here(load(game), friend.pk)
    seating.start(game.id, user.pk)
    client.force_login(friend)
    assert (
        "The host started before you had taken a seat." in client.get(game.get_absolute_url()).text
    )


def test_someone_removed_from_a_link_table_stays_out_until_the_host_relents(user):
    game = waiting_room(user, guest := UserFactory())
    seating.remove(game.id, user.pk, load(game).seats[1].pk)
    assert attempt(game.id, guest, "join").code == "removed"
    assert ("has removed you" in words(game, guest), buttons(html(game, guest))) == (True, {})
    assert attempt(game.id, guest, f"readmit:{guest.pk}").code == "not_host"
    attempt(game.id, user, buttons(html(game, user))[f"Let back in: {guest.name}"])
    assert attempt(game.id, guest, "join") is None


def test_someone_let_back_in_can_be_dealt_in_without_reloading(user):
    game = waiting_room(user, guest := UserFactory(), BOT)
    seating.remove(game.id, user.pk, load(game).seats[1].pk)
    assert "leaves out" not in words(game, user)
    assert attempt(game.id, user, f"seat:{guest.pk}").code == "not_arrived"
    seating.readmit(game.id, user.pk, guest.pk)
    assert f"Starting now leaves out {guest.name}." in words(game, user)
    assert attempt(game.id, user, buttons(html(game, user))[f"Deal in {guest.name}"]) is None
    assert load(game).seat_of(guest.pk)


def test_someone_removed_is_not_told_that_they_were_late(client, user):
    game = waiting_room(user, guest := UserFactory(), BOT)
    seating.remove(game.id, user.pk, load(game).seats[1].pk)
    seating.start(game.id, user.pk)
    client.force_login(guest)
    assert "only its players can see it" in client.get(game.get_absolute_url()).text


def test_the_host_is_told_whose_tables_are_too_many(user, monkeypatch):
    game, friend = waiting_room(user), UserFactory()
    waiting_room(friend)
    presence.here(load(game), friend.pk)
    monkeypatch.setattr(seating, "MAX_TABLES_EACH", 1)
    assert str(attempt(game.id, user, f"seat:{friend.pk}")).startswith(f"{friend.name} is at 1 ")


def test_an_arrival_beyond_the_limit_takes_no_lock(user, monkeypatch, django_assert_num_queries):
    monkeypatch.setattr(presence, "MOST_ARRIVALS", 1)
    game, (first, second) = waiting_room(user), UserFactory.create_batch(2)
    table = presence.here(load(game), first.pk)
    with django_assert_num_queries(0):
        assert presence.here(table, second.pk).arrivals == [first.pk]


def test_a_late_take_over_is_told_that_the_game_has_started():
    game = started(LOW, HIGH)
    assert attempt(game.id, player(game, 1), "take-over").code == "not_waiting"


def test_the_host_of_a_rematch_is_warned_of_everyone_whom_a_start_leaves_out():
    game, friend = won_by_resignation(HIGH, LOW, MIDDLE), UserFactory()
    second = [rematch(game.id, player(game, seat)) for seat in (0, 1)][-1]
    presence.here(load(second), friend.pk)
    warning = f"leaves out {friend.name}. It also gives up the seats that are kept."
    assert warning in words(second, game.host)


def test_a_host_who_has_just_come_to_the_rematch_is_not_called_absent(time_machine):
    game = won_by_resignation(HIGH, LOW, MIDDLE)
    second = rematch(game.id, guest := player(game, 1))
    time_machine.move_to(timezone.now(), tick=False)
    time_machine.shift(300)
    rematch(game.id, game.host)
    assert "has not been here" not in words(second, guest)
    time_machine.shift(120)
    assert "has not been here" in words(second, guest)


def test_a_rematch_that_is_over_is_not_on_offer(django_capture_on_commit_callbacks):
    game = won_by_resignation(HIGH, LOW)
    second = [rematch(game.id, player(game, seat)) for seat in (0, 1)][-1]
    revision = load(game).game.revision
    with django_capture_on_commit_callbacks(execute=True):
        events.call_time(second.id)
    assert load(game).game.revision > revision
    assert "The rematch has been played." in words(game, game.host)
    assert 'id="rematch"' not in html(game, game.host)


def test_leaving_a_rematch_room_costs_no_wins_and_no_handicap():
    game = won_by_resignation(HIGH, LOW, MIDDLE)
    game.seats.filter(number=0).update(extra_lives=2)
    winner = player(game, 0)
    rematch(game.id, player(game, 1))
    seating.leave(rematch(game.id, winner).id, winner.pk)
    seat = load(rematch(game.id, winner)).seat_of(winner.pk)
    assert (seat.earlier_wins, seat.extra_lives) == (1, 2)


def test_someone_left_out_of_a_rematch_is_told_so_at_once(django_capture_on_commit_callbacks):
    game = won_by_resignation(HIGH, LOW, MIDDLE)
    second = [rematch(game.id, player(game, seat)) for seat in (0, 1)][-1]
    assert "Tap Play again" in words(game, player(game, 2))
    revision = load(game).game.revision
    with django_capture_on_commit_callbacks(execute=True):
        seating.start(second.id, game.host_id)
    assert load(game).game.revision > revision
    assert "The rematch has no seat for you." in words(game, player(game, 2))
    assert 'id="rematch"' not in html(game, player(game, 2))
    assert 'id="rematch"' in html(game, player(game, 1))


@pytest.mark.parametrize("public", [True, False])
def test_a_spectator_is_offered_only_what_opens_for_them(public):
    game = finished(spectators=True, public=public)
    assert ["Summary" in words(game), "Review" in words(game)] == [public, public]
    assert "Summary Review" in words(game, game.host)


def test_a_line_sent_twice_is_said_once():
    game = started(LOW, HIGH)
    for seat, key in (0, "a"), (0, "a"), (0, "b"), (1, "a"):
        chat.say(game.id, player(game, seat).pk, "Your go", key=key)
    assert [line["seat"] for line in load(game).game.chat] == [0, 0, 1]


@pytest.mark.parametrize(
    ("rules", "why"),
    [
        ({"knock_minimum": 17}, "A knock needs 17 or more."),
        ({"first_lap_knock": False}, "No knocks until all have played."),
    ],
)
def test_a_greyed_out_knock_says_why(rules, why):
    game = started(LOW, HIGH, house_rules=rules)
    assert why in words(game, game.host)


def test_the_log_credits_the_stand_in():
    game = started(LOW, MIDDLE)
    with changing(game.id) as table:
        absence.time_out(table, table.seats[0])
    idle(game, 1)
    assert f"{player(game, 0).name}’s stand-in " in words(game)
    assert f"{player(game, 1).name} drew" in words(game)


@pytest.mark.parametrize(("rule", "label"), [("reshuffle", "reshuffle"), ("showdown", "0 left")])
def test_an_empty_stock_says_what_the_rule_does(rule, label):
    game = started(LOW, HIGH, house_rules={"empty_stock": rule})
    idle(game, len(load(game).state.round.stock) - 1)
    play(game, "stock")
    assert f"<b>Stock</b> {label}</span>" in html(game)


def test_a_final_31_names_its_holder():
    game = started("AH KH 2S", LOW, upcard="QH", house_rules=SUDDEN_DEATH)
    play(game, "pile", "discard 2S")
    assert f"{game.host.name} has 31!" in picture_of(load(game))["public"]["centre"]


def test_a_game_stopped_at_closing_time_says_so():
    game = started(LOW, HIGH)
    events.call_time(game.id)
    assert "The game was stopped at closing time" in words(game, game.host)
    assert "You share the win!" in words(game, game.host)


def test_resigning_at_a_showdown_ends_on_that_round():
    game = started(HIGH, LOW)
    play(game, "knock", "stand")
    absence.resign(game.id, player(game, 1).pk, 1)
    said = words(game, game.host)
    assert f"{player(game, 1).name} resigned." in said
    assert "Round 2" not in said
    assert "bots" not in said


def test_a_finished_game_is_not_drawn_again_for_what_it_does_not_show(
    django_capture_on_commit_callbacks,
):
    game = won_by_resignation(HIGH, LOW, MIDDLE)
    rematch(game.id, game.host)
    before = load(game).game.revision, html(game, guest := player(game, 1))
    with django_capture_on_commit_callbacks(execute=True):
        presence.here(load(rematch(game.id, guest)), guest.pk)
    assert (load(game).game.revision, html(game, guest)) == before

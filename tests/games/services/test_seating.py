import pytest

from core.refusal import Refusal
from games.models import Game
from games.services import seating
from tests.factories import UserFactory
from tests.games.tables import BOT, HIGH, LOW, load, player, started, waiting_room


@pytest.fixture
def guest():
    return UserFactory()


def test_joining_twice_takes_one_seat(user, guest):
    game = waiting_room(user, guest, guest)
    assert load(game).names == (user.name, guest.name)


def test_a_full_table_takes_neither_person_nor_bot(user, guest):
    game = waiting_room(user, BOT, size=2)
    with pytest.raises(Refusal, match="last seat"):
        seating.join(game.id, guest)
    with pytest.raises(Refusal, match="last seat"):
        seating.add_bot(game.id, user.pk, BOT)


def test_every_bot_has_a_name_of_its_own(user):
    game = waiting_room(user, *[BOT] * 11, size=12, house_rules={"decks": 2})
    assert len(set(filter(None, load(game).names))) == 12


def test_when_the_host_leaves_the_next_person_hosts_and_seats_close_up(user, guest):
    game = waiting_room(user, BOT, guest)
    seating.leave(game.id, user.pk)
    table = load(game)
    assert table.game.host == guest
    assert [(seat.number, seat.user) for seat in table.seats] == [(0, None), (1, guest)]


def test_the_table_closes_when_the_last_person_leaves(user, guest):
    game = waiting_room(user, BOT)
    seating.leave(game.id, user.pk)
    assert load(game).game.status == Game.Status.CLOSED
    with pytest.raises(Refusal, match="This table is closed"):
        seating.join(game.id, guest)


def test_someone_removed_from_a_public_table_cannot_sit_down_again(user, guest):
    game = waiting_room(user, guest, public=True)
    seating.remove(game.id, user.pk, guest.seats.get().pk)
    assert load(game).names == (user.name,)
    with pytest.raises(Refusal, match="The host has removed you"):
        seating.join(game.id, guest)


def test_a_host_cannot_remove_a_seat_at_another_table(user, guest):
    game, other = waiting_room(user), waiting_room(guest)
    seating.remove(game.id, user.pk, guest.seats.get().pk)
    assert player(other, 0) == guest


def test_only_the_host_adds_bots_removes_and_starts(user, guest):
    game = waiting_room(user, guest)
    hosts_seat = user.seats.get().pk
    for service, more in (
        (seating.add_bot, [BOT]),
        (seating.remove, [hosts_seat]),
        (seating.start, []),
    ):
        with pytest.raises(Refusal, match="Only the host"):
            service(game.id, guest.pk, *more)


def test_a_game_needs_two_players(user):
    with pytest.raises(Refusal, match="at least two players"):
        seating.start(waiting_room(user).id, user.pk)


def test_starting_deals_once_to_those_seated_and_drops_the_free_seats(user, guest):
    game = waiting_room(user, guest, size=6)
    seating.start(game.id, user.pk)
    seating.start(game.id, user.pk)
    table = load(game)
    assert (table.playing, table.game.size, game.rounds.count()) == (True, 2, 1)
    assert [len(hand) for hand in table.state.round.hands] == [3, 3]
    assert [seat.lives for seat in table.seats] == [3, 3]


def test_seats_are_fixed_once_the_cards_are_dealt(guest):
    game = started(LOW, HIGH)
    with pytest.raises(Refusal, match="already started"):
        seating.join(game.id, guest)
    with pytest.raises(Refusal, match="already started"):
        seating.leave(game.id, player(game, 1).pk)
    with pytest.raises(Refusal, match="already started"):
        seating.remove(game.id, game.host_id, game.seats.last().pk)


def test_a_table_over_the_limit_is_refused_and_not_left_behind(user, monkeypatch):
    monkeypatch.setattr(seating, "MAX_TABLES_EACH", 1)
    waiting_room(user)
    with pytest.raises(Refusal, match="Finish or leave one"):
        waiting_room(user)
    assert Game.objects.count() == 1


def test_playing_against_bots_is_one_step_to_a_dealt_hand(user):
    table = load(seating.play_bots(user))
    assert [seat.bot for seat in table.seats] == ["", BOT, BOT, BOT]
    assert len(table.state.round.hands[0]) == 3

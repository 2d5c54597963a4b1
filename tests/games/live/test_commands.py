import pytest
from django.db import OperationalError, connection

from core import limits
from core.refusal import NOT_SAVED
from games import hooks
from games.live import broadcast, commands
from games.live.commands import perform
from games.models import ShownHand
from games.services import seating
from tests.factories import UserFactory
from tests.games.tables import HIGH, LOW, everything_stored, finished, load, play, player, started

pytestmark = pytest.mark.django_db
STALE = "The table had moved on, so that tap did nothing."


@pytest.fixture
def game():
    return started(LOW, HIGH)


def refusal(game, user, command):
    """The sentence, having checked that nothing changed."""
    before = everything_stored()
    sentence = perform(game.id, user, command)
    assert everything_stored() == before
    return sentence


def test_a_double_click_counts_once(game):
    assert perform(game.id, game.host, "move:1:stock") == ""
    assert refusal(game, game.host, "move:1:stock") == STALE


def test_a_stale_tab_changes_nothing_even_when_its_move_is_legal_again(game):
    play(game, "stock", "discard 5D", "stock", "discard 6D")
    assert refusal(game, game.host, "move:1:knock") == STALE


def test_a_move_out_of_turn_changes_nothing(game):
    assert refusal(game, player(game, 1), "move:1:stock") == "It is not your turn."


@pytest.mark.parametrize("card", ["KS", "6D"], ids=["another player's", "in the stock"])
def test_a_card_not_held_changes_nothing(game, card):
    play(game, "stock")
    assert refusal(game, game.host, f"move:2:discard {card}") == "You do not hold that card."


@pytest.mark.parametrize("command", ["move:1:stock", "ready:1"])
def test_someone_without_a_seat_changes_nothing(game, user, command):
    assert refusal(game, user, command) == "You have no seat at this table."


def test_a_move_after_the_end_changes_nothing():
    game = finished()
    assert refusal(game, game.host, "move:3:stock") == "The game is over."


@pytest.mark.parametrize(
    "command",
    [
        None,
        7,
        ["start"],
        "",
        "move",
        "move:x:stock",
        "move:-1:stock",
        "move:²:stock",
        "move:1:fold",
        "move:1:discard ZZ",
        "ready:",
        "remove:\0",
        "\ud800",
        "ready:" + "9" * 99,
    ],
    ids=ascii,
)
def test_a_malformed_command_changes_nothing(game, command):
    assert refusal(game, game.host, command) == commands.NOT_UNDERSTOOD


def test_too_many_taps_are_refused_for_a_few_seconds(game, monkeypatch, time_machine):
    monkeypatch.setattr(limits.COMMANDS, "rate", (1, 10))
    time_machine.move_to(game.started_at, tick=False)
    perform(game.id, game.host, "move:1:stock")
    assert refusal(game, game.host, "move:2:discard 5D") == commands.TOO_FAST
    time_machine.shift(11)
    assert perform(game.id, game.host, "move:2:discard 5D") == ""


def test_a_move_that_cannot_be_saved_is_undone_whole(game, monkeypatch, caplog):
    def full_disk(hands):
        raise OperationalError(HIGH)

    play(game, "knock")
    monkeypatch.setattr(ShownHand.objects, "bulk_create", full_disk)
    assert refusal(game, player(game, 1), "move:2:stand") == NOT_SAVED
    assert HIGH not in caplog.text


@pytest.mark.django_db(transaction=True)
def test_a_failed_broadcast_does_not_fail_the_move(game, monkeypatch, caplog):
    def broken(group, message):
        raise ConnectionError("no channel layer")

    monkeypatch.setattr(broadcast, "send", broken)
    assert perform(game.id, game.host, "move:1:stock") == ""
    assert load(game).game.version == 2
    assert "no channel layer" in caplog.text


@pytest.mark.django_db(transaction=True)
def test_nobody_is_told_before_the_commit_or_of_a_refused_move(game):
    told_within_a_transaction = []

    def listener(**_):
        told_within_a_transaction.append(connection.in_atomic_block)

    hooks.table_changed.connect(listener)
    try:
        perform(game.id, game.host, "move:1:stock")
        perform(game.id, game.host, "move:1:stock")
    finally:
        hooks.table_changed.disconnect(listener)
    assert told_within_a_transaction == [False]


def test_someone_who_has_just_sat_down_is_shown_as_connected(user):
    room = seating.open_table(UserFactory(), size=3)
    assert perform(room.id, user, "join") == ""
    assert load(room).seat_of(user.pk).connected

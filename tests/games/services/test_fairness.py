"""Nobody loses for being absent at a moment when they could not have played."""

from datetime import timedelta

import pytest
from django.utils import timezone

from core.refusal import Refusal
from games.services import pace, pausing, presence, seating
from tests.factories import UserFactory
from tests.games.tables import HIGH, LOW, MIDDLE, load, play, player, started, waiting_room

pytestmark = pytest.mark.django_db


def test_a_rated_game_does_not_start_without_a_player_who_has_gone():
    host, guest = UserFactory.create_batch(2)
    game = waiting_room(host, guest, rated=True, turn_seconds=30)
    presence.gone(game.id, guest.pk)
    with pytest.raises(Refusal, match="everyone here"):
        seating.start(game.id, host.pk)


def test_a_spectator_does_not_set_the_clock_running_but_a_player_who_is_out_does():
    rules = {"lives": 1, "free_ride": False}
    game = started(LOW, MIDDLE, HIGH, house_rules=rules, turn_seconds=15, spectators=True)
    play(game, "knock", "stand", "stand")
    presence.here(load(game), UserFactory().pk)
    assert pace.turn_deadline(load(game)) is None
    presence.here(load(game), player(game, 0).pk)
    assert pace.turn_deadline(load(game)) is not None


def test_the_table_is_redrawn_when_a_pause_lapses(time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    game = started(LOW, HIGH)
    pausing.pause(game.id, player(game, 0).pk, 1)
    assert load(game).game.due_at == timezone.now() + timedelta(days=1)

"""On a server, bots finish a game a slice at a time, so that other tables never wait for it."""

from itertools import pairwise

import pytest
from django.utils import timezone

from games.display.table import picture_of
from games.history.verify import disagreements
from games.live.commands import attempt
from games.services import absence, pace, schedule, seating
from tests.games.tables import HIGH, LOW, load, started

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _on_a_server(monkeypatch):
    monkeypatch.setattr(pace.clock_runs, "is_set", lambda: True)
    monkeypatch.setattr(schedule, "SLICE", 0)


def play_out(game):
    """The version and the revision after each of the clock's visits."""
    seen = []
    while (table := load(game)).playing:
        assert table.game.due_at <= timezone.now()
        schedule.serve_next()
        seen.append(load(game).game)
    return [each.version for each in seen], [each.revision for each in seen]


def test_resigning_plays_nothing_and_the_clock_plays_the_rest_unseen(user):
    game = seating.play_bots(user, ["novice"] * 2)
    absence.resign(game.id, user.pk, 1)
    table = load(game)
    assert (table.game.version, table.game.paused) == (1, False)
    assert "playing out the rest" in picture_of(table)["private"][str(user.pk)]["prompt"]
    versions, revisions = play_out(game)
    assert max(after - before for before, after in pairwise(versions)) <= 2
    assert set(revisions[:-1]) == {table.game.revision}
    assert revisions[-1] == table.game.revision + 1
    assert (load(game).seats[0].place, disagreements(game.id)) == (3, [])


def test_an_abandoned_game_that_counts_is_finished_the_same_way(time_machine):
    game = started(LOW, HIGH, counts=True, house_rules={"lives": 1})
    time_machine.move_to(pace.abandoned_at(load(game)), tick=True)
    schedule.serve_next()
    assert attempt(game.id, game.host, "move:1:stock").code == "playing_out"
    versions, _ = play_out(game)
    assert len(versions) > 2
    assert (load(game).finished, disagreements(game.id)) == (True, [])

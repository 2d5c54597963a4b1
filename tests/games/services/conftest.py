from datetime import UTC, datetime

import pytest

from games.services import presence, schedule


@pytest.fixture(autouse=True)
def _repeatable(db, time_machine):
    time_machine.move_to(datetime(2030, 1, 1, tzinfo=UTC), tick=False)


@pytest.fixture
def pass_time(time_machine):
    """Let seconds go by with the clock running and these people's pages open."""

    def go_by(seconds, *watching):
        viewers = {(game.id, user.pk) for game, user in watching}
        step = 1 if viewers else seconds
        presence.roll_call(viewers)
        for _ in range(seconds // step):
            time_machine.shift(step)
            presence.roll_call(viewers)
            presence.sweep()
            schedule.serve_next()

    return go_by

"""Joining league nights to the games, the clock and the big screens."""

from games import hooks as game_hooks
from leagues import hooks
from leagues.live import screen
from leagues.services import closing_time, online


def join_hooks() -> None:
    game_hooks.game_finished.connect(online.record_finish)
    game_hooks.clock_tick.connect(closing_time.close_due_nights)
    hooks.season_changed.connect(online.follow_season)
    hooks.season_changed.connect(screen.nudge)

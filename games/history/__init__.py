"""Finished games: lists, summaries, replays, reviews, exports, and checking or recounting them."""

from games.history.listing import history_context

__all__ = ["history_context"]

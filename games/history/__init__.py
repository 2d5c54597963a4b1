from games.history.listing import history_context

__all__ = ["history_context"]

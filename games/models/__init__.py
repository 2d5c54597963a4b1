from games.models.game import Event, Game, Seat
from games.models.results import HeadToHead, Rating, RatingChange, Stats
from games.models.rounds import Round, ShownHand, Turn
from games.models.worker import Worker

__all__ = [
    "Event",
    "Game",
    "HeadToHead",
    "Rating",
    "RatingChange",
    "Round",
    "Seat",
    "ShownHand",
    "Stats",
    "Turn",
    "Worker",
]

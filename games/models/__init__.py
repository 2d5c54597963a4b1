from games.models.game import Event, Game, Seat
from games.models.learning import DailyDeal, DailyEntry, Mistake, PuzzleDay, PuzzleTry, SeatReview
from games.models.results import HeadToHead, Rating, RatingChange, Stats
from games.models.rounds import Round, ShownHand, Turn
from games.models.worker import Worker

__all__ = [
    "DailyDeal",
    "DailyEntry",
    "Event",
    "Game",
    "HeadToHead",
    "Mistake",
    "PuzzleDay",
    "PuzzleTry",
    "Rating",
    "RatingChange",
    "Round",
    "Seat",
    "SeatReview",
    "ShownHand",
    "Stats",
    "Turn",
    "Worker",
]

from games.models.game import Game, Seat
from games.models.rounds import Round, ShownHand, Turn

__all__ = ["Game", "Round", "Seat", "ShownHand", "Turn"]

from lobby.models.friendship import Friendship
from lobby.models.queue import Queue, Ticket

__all__ = ["Friendship", "Queue", "Ticket"]

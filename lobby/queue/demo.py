"""Someone in the demo's queue, and an open table. They stay for half an hour."""

from typing import Any

from django.utils import timezone

from accounts.models import Presence, User
from games.models import Game
from games.services import seating
from lobby.queue import calls, services


def fill(players: list[User], **_: Any) -> None:
    host, second, seeker = players[9:12]  # regulars, who have ratings
    until = timezone.now() + calls.LONGEST_WAIT
    services.join(seeker)
    Presence.objects.filter(user=seeker).update(seen_at=until)
    game = Game.objects.filter(host=host, public=True, status=Game.Status.WAITING).first()
    game = game or seating.open_table(host, size=4, public=True, rated=True, turn_seconds=30)
    seating.join(game.id, second)
    game.seats.update(seen_at=until)

"""Friends for the demo's login, a request each way, and an invitation."""

from typing import Any

from accounts.models import User
from lobby.models import Friendship
from lobby.people import friends, invitations

FRIENDS = 6


def fill(players: list[User], **_: Any) -> None:
    login, *others = players
    if friends.involving(login.pk).exists():
        return
    Friendship.objects.bulk_create(
        Friendship(asker=login, asked=other, state=Friendship.State.FRIENDS)
        for other in others[:FRIENDS]
    )
    friends.ask(others[FRIENDS], login)
    friends.ask(login, others[FRIENDS + 1])
    invitations.invite(others[0], login)

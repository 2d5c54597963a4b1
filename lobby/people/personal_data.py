"""Friendships and blocks follow an account into a download, a merge and its deletion."""

from typing import Any

from accounts import blocks
from accounts.models import Block, User
from lobby.models import Friendship
from lobby.people import blocking, friends
from lobby.people.friends import State, Tie

SECTIONS = {
    Tie.FRIEND: "friends",
    Tie.ASKED: "friend_requests_sent",
    Tie.ASKING: "friend_requests_received",
    Tie.BLOCKED: "blocked",
}


def collect(user: User, **_: Any) -> dict[str, list[str]]:
    tied = friends.ties(user.pk)
    others = list(User.objects.filter(pk__in=tied).order_by("pk"))
    return {
        section: [other.username for other in others if tied[other.pk] == tie]
        for tie, section in SECTIONS.items()
    }


def forget(user: User, **_: Any) -> None:
    friends.involving(user.pk).delete()
    Block.objects.filter(blocks.involving(user.pk)).delete()


def merge(user: User, guest: User, **_: Any) -> None:
    """Blocks hold both ways round, so that signing in is no way out of one."""
    for friendship in friends.involving(guest.pk):
        _move(friendship, guest, user)
    for block in Block.objects.filter(blocks.involving(guest.pk)):
        blocker, blocked = (user if each == guest else each for each in (block.user, block.blocked))
        if blocker != blocked:
            Block.objects.get_or_create(user=blocker, blocked=blocked)
    with_blocks = Block.objects.filter(blocks.involving(user.pk))
    pairs = friends.involving(user.pk).values_list("asker", "asked")
    tied = {each for pair in pairs for each in pair}
    for block in with_blocks.filter(user__in=tied, blocked__in=tied):
        blocking.part(block.user, block.blocked)


def _move(friendship: Friendship, guest: User, user: User) -> None:
    pair = friendship.asker_id, friendship.asked_id
    asker, asked = (user.pk if each == guest.pk else each for each in pair)
    if asker == asked:
        return
    already = friends.between(asker, asked)
    if not already.exists():
        Friendship.objects.create(asker_id=asker, asked_id=asked, state=friendship.state)
    elif friendship.state == State.FRIENDS:
        already.update(state=State.FRIENDS)

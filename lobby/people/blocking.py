"""Blocking someone, and undoing it. accounts/blocks.py is what the rest of the site asks."""

from django.db import transaction

from accounts import inbox
from accounts.inbox import telling
from accounts.models import Block, Notice, User
from core.refusal import Refusal
from games.models import Game
from games.services import by_name, chat, seating
from lobby.models import Friendship
from lobby.people import friends

MOST_BLOCKED = 500
CHATS_CLEARED = 20  # the latest tables that the two have shared


def block(user: User, other: User) -> None:
    with transaction.atomic():
        friends.lock_both(user, other)
        already = user.blocks.filter(blocked__is_active=True).exclude(blocked=other)
        if already.count() >= MOST_BLOCKED:
            raise Refusal(
                f"You have blocked {MOST_BLOCKED} people. Unblock one first.", "too_many_blocks"
            )
        Block.objects.get_or_create(user=user, blocked=other)
        part(user, other)
    _clear_tables(user, other)  # afterwards, since sitting down locks a table before a person


def unblock(user: User, other: User) -> None:
    user.blocks.filter(blocked=other).delete()
    for game_id in _waiting_rooms(user):
        seating.show_afresh(game_id)


def part(user: User, other: User) -> None:
    """To the other it is no more than an unfriending, or a request that gets no answer."""
    friends.unfriend(user, other)
    friends.decline(user, other)
    Friendship.objects.filter(asker=user, asked=other).delete()
    inbox.withdraw(friends.REQUEST, str(user.pk), [other.pk])
    telling.remove(Notice.objects.filter(user=user, sender=other))


def _clear_tables(user: User, other: User) -> None:
    for game_id in _waiting_rooms(user, other):
        by_name.keep_apart(game_id, user.pk, other.pk)
    shared = Game.objects.filter(seats__user=user).filter(seats__user=other).exclude(chat=[])
    for game_id in list(
        shared.order_by("-created_at").values_list("pk", flat=True)[:CHATS_CLEARED]
    ):
        chat.hide(game_id, user.pk, other.pk)


def _waiting_rooms(*hosts: User) -> list[str]:
    rooms = Game.objects.filter(status=Game.Status.WAITING, host__in=hosts)
    return list(rooms.values_list("pk", flat=True))

"""Who has blocked whom. The blocked person is never told."""

from collections import defaultdict
from collections.abc import Collection

from django.db.models import Q

from accounts.models import Block


def has_blocked(user_id: int, other_id: int) -> bool:
    return Block.objects.filter(user=user_id, blocked=other_id).exists()


def blocked_by(user_id: int) -> set[int]:
    return set(Block.objects.filter(user=user_id).values_list("blocked", flat=True))


def blocked_by_each(user_ids: Collection[int | None]) -> defaultdict[int | None, set[int]]:
    found: defaultdict[int | None, set[int]] = defaultdict(set)
    for user_id, blocked in Block.objects.filter(user__in=user_ids).values_list("user", "blocked"):
        found[user_id].add(blocked)
    return found


def kept_apart(user_ids: Collection[int]) -> set[frozenset[int]]:
    """The pairs among these people in which either has blocked the other."""
    among = Block.objects.filter(user__in=user_ids, blocked__in=user_ids)
    return {frozenset(pair) for pair in among.values_list("user", "blocked")}


def involving(user_id: int) -> Q:
    return Q(user=user_id) | Q(blocked=user_id)

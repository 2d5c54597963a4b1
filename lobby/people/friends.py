"""Friends, by mutual consent: asking and answering, and which of them are here."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import timezone

from accounts import blocks, inbox, presence
from accounts.models import Notice, User
from core import limits
from core.alphabet import alphabetical
from core.refusal import Refusal
from games.models import Game, Seat
from games.models.game import PRESENCE_LASTS
from lobby.models import Friendship

State = Friendship.State
MOST_FRIENDS, MOST_WAITING = 500, 50
MOST_ON_HOME = 5
SHOWN = ("username", "display_name", "face", "guest")  # all that a row needs of a user


class Tie(StrEnum):
    """What someone is to the person who is looking."""

    NONE = "none"
    FRIEND = "friend"
    ASKED = "asked"  # by the one who is looking
    ASKING = "asking"
    BLOCKED = "blocked"


TIE_WORDS = {Tie.ASKED: "Request sent", Tie.ASKING: "Asks to be friends", Tie.BLOCKED: "Blocked"}


class Person(NamedTuple):
    """A row of a list, for `lobby/people/row.html`."""

    user: User
    tie: Tie
    here: bool
    playing: bool = False
    watch: str = ""  # the id of their game, if it may be watched

    @property
    def about(self) -> str:
        """With the username, since two people can show the same name."""
        whereabouts = "Playing" if self.playing else "Here now" if self.here else ""
        renamed = not self.user.guest and self.user.name != self.user.username
        parts = self.user.username if renamed else "", TIE_WORDS.get(self.tie, whereabouts)
        return " · ".join(filter(None, parts))


def here(user_id: int, most: int = MOST_ON_HOME) -> list[Person]:
    """Friends who are on the site, those free to play first. Two queries at most."""
    found = presence.here().filter(is_friend_of(user_id)).values("id", *SHOWN)
    games = _games_of([each["id"] for each in found])
    first = sorted(
        found,
        key=lambda row: (row["id"] in games, alphabetical(row["display_name"] or row["username"])),
    )
    users = [User(**row) for row in first[:most]]
    return [
        Person(each, Tie.FRIEND, True, each.pk in games, games.get(each.pk, "")) for each in users
    ]


def as_seen_by(user_id: int, users: Sequence[User]) -> list[Person]:
    """Only a friend is shown to be playing."""
    ids, tied = [each.pk for each in users], ties(user_id)
    present = set(presence.here().filter(pk__in=ids).values_list("pk", flat=True))
    games = _games_of([pk for pk in present if tied.get(pk) == Tie.FRIEND])
    return [
        Person(each, tied.get(pk, Tie.NONE), pk in present, pk in games, games.get(pk, ""))
        for pk, each in zip(ids, users, strict=True)
    ]


def in_order(people: Sequence[Person]) -> list[Person]:
    return sorted(people, key=lambda p: (not p.here, p.playing, alphabetical(p.user.name)))


def _games_of(user_ids: Sequence[int]) -> dict[int, str]:
    """By user id, the game that each is sitting at: its id if anyone may watch, else blank.

    The id of a game that is not public is the secret in its link.
    """
    seats = Seat.objects.filter(
        user__in=user_ids,
        finished_at=None,
        seen_at__gt=timezone.now() - PRESENCE_LASTS,
    ).order_by("game__public", "game__spectators")
    found = seats.values_list("user", "game", "game__status", "game__public", "game__spectators")
    return {
        user_id: game_id if public and spectators else ""
        for user_id, game_id, status, public, spectators in found
        if status == Game.Status.PLAYING
    }


def is_friend_of(user_id: int) -> Q:
    """A filter for users."""
    accepted = Friendship.objects.filter(state=State.FRIENDS)
    return Q(pk__in=accepted.filter(asker=user_id).values("asked")) | Q(
        pk__in=accepted.filter(asked=user_id).values("asker")
    )


def of(user_id: int, **_: Any) -> QuerySet[User]:
    return User.objects.filter(is_friend_of(user_id))


def involving(user_id: int) -> QuerySet[Friendship]:
    return Friendship.objects.filter(Q(asker=user_id) | Q(asked=user_id))


def between(one_id: int, other_id: int) -> QuerySet[Friendship]:
    pair = one_id, other_id
    return Friendship.objects.filter(asker__in=pair, asked__in=pair)


def are_friends(one_id: int, other_id: int) -> bool:
    return between(one_id, other_id).filter(state=State.FRIENDS).exists()


def ties(user_id: int) -> dict[int, Tie]:
    """By the other's id. Nothing here shows who has declined or blocked this person."""
    found = {}
    for asker, asked, state in involving(user_id).values_list("asker", "asked", "state"):
        if asker == user_id:
            found[asked] = Tie.FRIEND if state == State.FRIENDS else Tie.ASKED
        elif state != State.DECLINED:
            found[asker] = Tie.FRIEND if state == State.FRIENDS else Tie.ASKING
    return found | dict.fromkeys(blocks.blocked_by(user_id), Tie.BLOCKED)


@transaction.atomic
def ask(user: User, other: User) -> Tie:
    """Asking someone who has asked you makes you friends."""
    lock_both(user, other)
    check_not_blocking(user, other)
    friendship = between(user.pk, other.pk).first()
    if friendship is None:
        _send_request(user, other)
        return Tie.ASKED
    if friendship.asked_id == user.pk and friendship.state != State.FRIENDS:
        _agree(friendship)
    return Tie.FRIEND if friendship.state == State.FRIENDS else Tie.ASKED


@transaction.atomic
def accept(user: User, other: User) -> None:
    if not between(user.pk, other.pk).filter(Q(asked=user) | Q(state=State.FRIENDS)).exists():
        raise Refusal(f"{other.name} is no longer asking to be friends.", "not_asking")
    ask(user, other)


@transaction.atomic
def decline(user: User, other: User) -> None:
    """The request is kept, so that to its sender it is still waiting."""
    Friendship.objects.filter(asker=other, asked=user, state=State.ASKED).update(
        state=State.DECLINED
    )
    inbox.withdraw(REQUEST, str(other.pk), [user.pk])


@transaction.atomic
def withdraw(user: User, other: User) -> None:
    lock_both(user, other)
    if are_friends(user.pk, other.pk):
        raise Refusal(f"{other.name} has already accepted, so you are friends.", "accepted")
    Friendship.objects.filter(asker=user, asked=other).delete()
    inbox.withdraw(REQUEST, str(user.pk), [other.pk])


@transaction.atomic
def unfriend(user: User, other: User) -> None:
    between(user.pk, other.pk).filter(state=State.FRIENDS).delete()
    inbox.withdraw(ACCEPTED, str(user.pk), [other.pk])
    inbox.withdraw(ACCEPTED, str(other.pk), [user.pk])


def lock_both(user: User, other: User) -> None:
    """In one order, so that two who act on each other at once take turns."""
    if user.pk == other.pk:
        raise Refusal("That is your own account.", "yourself")
    if not all(each.lock_if_active() for each in sorted([user, other], key=lambda each: each.pk)):
        raise Refusal("That account is no longer active.", "account_inactive")


def check_not_blocking(user: User, other: User) -> None:
    if blocks.has_blocked(user.pk, other.pk):
        raise Refusal(f"You have blocked {other.name}. Unblock them first.", "blocking")


def _send_request(user: User, other: User) -> None:
    """Every check is of the asker alone, so that no answer gives a block away."""
    if user.guest:  # or a new guest would be a way round every limit
        raise Refusal("You need an account to send friend requests.", "guest")
    _check_room(user)
    waiting = Friendship.objects.filter(asker=user, asked__is_active=True)
    if waiting.exclude(state=State.FRIENDS).count() >= MOST_WAITING:
        raise Refusal(
            f"You have {MOST_WAITING} requests waiting. Withdraw one first.", "too_many_requests"
        )
    limits.REQUESTS_TO_ONE.count((user.pk, other.pk))
    limits.FRIEND_REQUESTS.count(user.pk)
    state = State.DECLINED if blocks.has_blocked(other.pk, user.pk) else State.ASKED
    Friendship.objects.create(asker=user, asked=other, state=state)
    inbox.tell(REQUEST, [other.pk], str(user.pk), sender=user.pk)


def _agree(friendship: Friendship) -> None:
    asker, asked = friendship.asker_id, friendship.asked_id
    _check_room(friendship.asked)
    if involving(asker).filter(state=State.FRIENDS).count() >= MOST_FRIENDS:
        raise Refusal(f"{friendship.asker.name} has no room for more friends.", "too_many_friends")
    friendship.state = State.FRIENDS
    friendship.save(update_fields=["state"])
    inbox.withdraw(REQUEST, str(asker), [asked])
    inbox.tell(ACCEPTED, [asker], str(asked), sender=asked)


def _check_room(user: User) -> None:
    if involving(user.pk).filter(state=State.FRIENDS).count() >= MOST_FRIENDS:
        raise Refusal(f"You have {MOST_FRIENDS} friends, which is the most.", "too_many_friends")


def _sender_while(notice: Notice, state: str) -> User | None:
    sender = notice.sender
    true = sender and sender.is_active and between(notice.user_id, sender.pk).filter(state=state)
    return sender if true else None


def _describe_request(notice: Notice) -> inbox.Told | None:
    if (sender := _sender_while(notice, State.ASKED)) is None:
        return None
    return inbox.Told(
        f"{sender.name} asks to be friends",
        reverse("friends"),
        actions=(
            inbox.Action("Decline", reverse("friend_decline", args=[sender.username])),
            inbox.Action("Accept", reverse("friend_accept", args=[sender.username]), main=True),
        ),
    )


def _describe_acceptance(notice: Notice) -> inbox.Told | None:
    if (sender := _sender_while(notice, State.FRIENDS)) is None:
        return None
    return inbox.Told(f"You and {sender.name} are now friends", reverse("friends"))


REQUEST = inbox.kind("friend_request", "A friend request", _describe_request, asks=True)
ACCEPTED = inbox.kind(
    "friend_accepted", "A friend request accepted", _describe_acceptance, mail=False
)

"""What a person does in the queue, and what takes them out of it."""

from collections.abc import Collection
from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts import inbox, presence
from accounts.models import User
from core.refusal import Refusal
from games.models import Rating
from games.services import seating
from games.services.table import GameTable
from games.stats.rating import START
from lobby.models import Ticket
from lobby.models.queue import TO_ANSWER
from lobby.queue import calls, notices, tickets

State = Ticket.State


def check_may_join(user: User) -> None:
    if user.guest:
        raise Refusal("Rated games are for people with an account.", "guest_unrated")
    if tickets.seats_in_play([user.pk]).exists():
        raise Refusal("Finish the game you are in before you look for another.", "in_a_game")
    seating.check_room_for_another_table(user)


def join(user: User) -> None:
    """Asking again keeps their place."""
    with tickets.locked():
        if not Ticket.objects.filter(user=user, state__in=Ticket.IN_THE_QUEUE).exists():
            check_may_join(user)
            rating = Rating.objects.filter(user=user).first()
            Ticket(user=user, rating=rating.skill.points if rating else START).save()
        presence.renew([user.pk])  # their page has yet to open its socket


def confirm(user_id: int, call: str) -> None:
    """Only of the call that they were shown. An answer to any other changes nothing."""
    with tickets.locked():
        called = Ticket.objects.filter(user=user_id, call=call, state=State.CALLED)
        in_time = called.filter(changed_at__gt=timezone.now() - TO_ANSWER)
        if in_time.update(state=State.READY):
            inbox.withdraw(notices.CALLED, call, [user_id])
        calls.settle(call, user_id)


def leave(user_id: int) -> bool:
    """False if it is too late, since they have been dealt in."""
    with tickets.locked():
        _take_out([user_id])
        own = Ticket.objects.filter(user=user_id)
        own.exclude(state=State.DEALT).delete()
        return not (own.exists() and tickets.seats_in_play([user_id]).exists())


def _take_out(user_ids: Collection[int]) -> None:
    going = list(Ticket.objects.filter(user__in=user_ids, state__in=Ticket.IN_THE_QUEUE))
    tickets.move(going, State.PLAYING)
    for call in {ticket.call for ticket in going if ticket.state in Ticket.IN_A_CALL}:
        calls.settle(call)


def follow_table(table: GameTable, seating: bool, **_: Any) -> None:
    """Bots will wait for someone who is called away, but people should not have to."""
    if seating and table.playing and len(table.people) > 1:
        user_ids = [seat.user_id for seat in table.people if seat.user_id]
        if Ticket.objects.filter(user__in=user_ids, state__in=Ticket.IN_THE_QUEUE).exists():
            with tickets.locked():
                _take_out(user_ids)


def follow_ending(table: GameTable, **_: Any) -> None:
    """A game can be over before its tickets lapse, and Play now would lead back to it."""
    game = table.game
    if not (table.finished and game.rated and game.public):
        return
    dealt = Ticket.objects.filter(call=game.id, state=State.DEALT)
    if dealt.exists():
        with tickets.locked():
            dealt.delete()
            inbox.withdraw(notices.CALLED, notices.BEGUN + game.id)


def collect(user: User, **_: Any) -> dict[str, Any]:
    return {
        "queue": Ticket.objects.filter(user=user).values("state", "rating", "joined_at").first()
    }


def forget(user: User, **_: Any) -> None:
    """Afterwards, since a deal locks the queue first and its players second."""

    def erase() -> None:
        with tickets.locked():
            _take_out([user.pk])
            Ticket.objects.filter(user=user).delete()

    transaction.on_commit(erase, robust=True)

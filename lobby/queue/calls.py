"""Calling people to a table, and dealing in those who answer."""

from datetime import timedelta
from typing import Any

from django.db.models import Q
from django.utils import timezone

from accounts import blocks, inbox
from accounts.models import User
from core import jobs
from core.refusal import why_not
from games.engine.rules import MIN_SEATS
from games.models.game import new_game_id
from games.services import seating
from lobby.models import Ticket
from lobby.models.queue import TO_ANSWER
from lobby.queue import notices, pairing, tickets

State = Ticket.State

TURN_SECONDS = 30
LONGEST_WAIT = timedelta(minutes=30)
ANSWER_HOLDS = 2 * TO_ANSWER  # after a longer outage, those who were ready are asked again
DEALT_KEPT, ENDED_KEPT = timedelta(minutes=2), timedelta(minutes=10)


def tick(**_: Any) -> None:
    if Ticket.objects.exists():  # looking takes no lock
        advance.run()


@jobs.task(urgent=True)
def advance() -> None:
    """A little of whatever is due. A job does the rest, with pauses for moves."""
    with tickets.locked():
        _drop_those_gone()
        overdue = Ticket.objects.filter(
            state__in=Ticket.IN_A_CALL, changed_at__lte=timezone.now() - TO_ANSWER
        )
        if late := overdue.order_by("changed_at").first():
            settle(late.call)
        if _call_a_party() or late:
            jobs.enqueue(advance, key="more")


def _drop_those_gone() -> None:
    now = timezone.now()
    ended = Ticket.objects.exclude(state__in=Ticket.IN_THE_QUEUE)
    ended.filter(
        Q(changed_at__lte=now - ENDED_KEPT) | Q(state=State.DEALT, changed_at__lte=now - DEALT_KEPT)
    ).delete()
    waiting = Ticket.objects.filter(state=State.WAITING)
    tickets.move(list(waiting.exclude(tickets.present())), State.AWAY)
    tickets.move(list(waiting.filter(joined_at__lte=now - LONGEST_WAIT)), State.EXPIRED)


def _call_a_party() -> bool:
    """Only one, since on SQLite every move waits for the transaction."""
    now = timezone.now()
    waiting = Ticket.objects.filter(state=State.WAITING).values_list("user", "rating", "joined_at")
    seekers = [pairing.Seeker(pk, rating, (now - at).total_seconds()) for pk, rating, at in waiting]
    apart = blocks.kept_apart([seeker.user_id for seeker in seekers])
    if party := next(pairing.parties(seekers, apart), None):
        call, user_ids = new_game_id(), [seeker.user_id for seeker in party]
        called = Ticket.objects.filter(user__in=user_ids)
        called.update(state=State.CALLED, call=call, changed_at=now)
        inbox.tell(notices.CALLED, user_ids, call)
    return bool(party)


def settle(call: str, last_to_answer: int | None = None) -> None:
    """Under the lock. End the call if time is up, or if there is no answer worth waiting for."""
    party = Ticket.objects.filter(call=call, state__in=Ticket.IN_A_CALL).order_by("joined_at")
    if not party:
        return
    age = timezone.now() - party[0].changed_at
    ready = [ticket for ticket in party if ticket.state == State.READY]
    silent = [ticket for ticket in party if ticket.state == State.CALLED]
    if age >= TO_ANSWER:
        tickets.move(silent, State.MISSED)
    elif len(party) < MIN_SEATS:
        tickets.move(silent, State.WAITING)
    elif silent:
        return
    tickets.move(ready, State.WAITING)  # with their place in line, unless they are dealt in
    if age < ANSWER_HOLDS and len(players := _able_to_play(ready)) >= MIN_SEATS:
        _deal(call, players, last_to_answer)


def _able_to_play(ready: list[Ticket]) -> list[User]:
    """Anything may have happened since they were called: a block, a suspension, another game."""
    user_ids = [ticket.user_id for ticket in ready]
    apart = blocks.kept_apart(user_ids)
    busy = set(tickets.seats_in_play(user_ids).values_list("user", flat=True))
    players: list[User] = []
    for ticket in ready:
        user = User(pk=ticket.user_id).lock_if_active()
        if user is None:
            tickets.move([ticket], State.AWAY)
        elif user.pk in busy or why_not(seating.check_room_for_another_table, user):
            tickets.move([ticket], State.PLAYING)
        elif not any(frozenset((user.pk, other.pk)) in apart for other in players):
            players.append(user)
    return players


def _deal(call: str, players: list[User], last_to_answer: int | None) -> None:
    # Public, so that strangers have set phrases and cannot type at one another.
    seating.deal_in(players, id=call, rated=True, public=True, turn_seconds=TURN_SECONDS)
    user_ids = {user.pk for user in players}
    Ticket.objects.filter(user__in=user_ids).update(state=State.DEALT)
    inbox.tell(notices.CALLED, user_ids - {last_to_answer or 0}, notices.BEGUN + call)

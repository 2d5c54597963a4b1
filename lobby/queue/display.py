"""The queue as each person is shown it. One query serves everyone, and it names nobody."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from django.db.models import Case, When
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.safestring import SafeString

from lobby.models import Ticket
from lobby.models.queue import TO_ANSWER
from lobby.queue import tickets

State = Ticket.State


class Held(NamedTuple):
    state: str = ""
    call: str = ""
    changed_at: datetime | None = None
    present: bool = False


class Standing(NamedTuple):
    """One person's, on the queue's page."""

    state: str
    others: int = 0  # who are waiting
    call: str = ""
    answers: tuple[bool, ...] = ()  # of those in the call, whether each is ready
    until: datetime | None = None

    @property
    def in_the_queue(self) -> bool:
        return self.state in Ticket.IN_THE_QUEUE

    @property
    def ready(self) -> int:
        return sum(self.answers)

    @property
    def seconds_left(self) -> int:
        return max(0, int((self.until - timezone.now()).total_seconds())) if self.until else 0


class Note(NamedTuple):
    """One person's, under Play now on the home page."""

    waiting: int = 0
    in_the_queue: bool = False


@dataclass(frozen=True)
class Line:
    held: dict[int, Held]
    waiting: int
    answers: dict[str, list[bool]]  # by call

    def standing(self, user_id: int) -> Standing:
        state, call, changed_at, present = self.held.get(user_id, Held())
        if state in Ticket.IN_A_CALL and changed_at:
            answers = tuple(sorted(self.answers[call], reverse=True))
            return Standing(state, 0, call, answers, changed_at + TO_ANSWER)
        if state == State.DEALT:
            return Standing(state, 0, call)
        return Standing(state, self.waiting - (state == State.WAITING and present), call)

    def note(self, user_id: int) -> Note:
        if user_id in self.held and self.held[user_id].state in Ticket.IN_THE_QUEUE:
            return Note(in_the_queue=True)
        return Note(self.waiting)


def look() -> Line:
    rows = Ticket.objects.annotate(present=Case(When(tickets.present(), then=True), default=False))
    held = {user_id: Held(*rest) for user_id, *rest in rows.values_list("user", *Held._fields)}
    answers = defaultdict(list)
    for each in held.values():
        if each.state in Ticket.IN_A_CALL:
            answers[each.call].append(each.state == State.READY)
    waiting = sum(each.state == State.WAITING and each.present for each in held.values())
    return Line(held, waiting, answers)


def standing_html(standing: Standing) -> SafeString:
    """A call's is drawn afresh, for the seconds that are left."""
    return (_standing_html.__wrapped__ if standing.until else _standing_html)(standing)


@lru_cache(maxsize=64)
def _standing_html(standing: Standing) -> SafeString:
    return render_to_string("lobby/queue/standing.html", {"standing": standing})


@lru_cache(maxsize=64)
def note_html(note: Note) -> SafeString:
    return render_to_string("lobby/queue/note.html", {"note": note})

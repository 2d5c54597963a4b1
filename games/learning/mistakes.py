"""One's own mistakes, which come back until they have been put right three times in a row."""

from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from games.engine import Action
from games.history import reviews
from games.models import Mistake
from games.review.judging import Judgement
from games.services.table import GameTable

# Until the next try, by how many were right in a row. After the last it is learnt.
RESTS = (timedelta(days=1), timedelta(days=3), timedelta(days=10))
# So that one answered this evening is due on the morning of its day.
EARLY = timedelta(hours=12)


def of(user_id: int) -> QuerySet[Mistake]:
    return Mistake.objects.filter(seat__user=user_id)


def due(user_id: int) -> QuerySet[Mistake]:
    """Those that have come back, and then new ones from the latest games."""
    found = of(user_id).filter(due_at__lte=timezone.now()).alias(new=Q(answer=""))
    return found.order_by("new", "-due_at", "pk")


def is_due(mistake: Mistake) -> bool:
    return mistake.due_at is not None and mistake.due_at <= timezone.now()


def position(mistake: Mistake) -> tuple[GameTable, Judgement]:
    table = GameTable.load(mistake.seat.game_id)
    judged = reviews.review(table, mistake.seat).judgements
    at = mistake.round, mistake.move
    return table, next(each for each in judged if (each.view.round_number, each.move) == at)


def answer(mistake: Mistake, judged: Judgement, action: Action) -> None:
    """A move that the review would not mark is right. A second tap finds it no longer due."""
    right = not judged.instead(action).marked
    in_a_row = mistake.right_in_a_row + 1 if right else 0
    due_at = timezone.now() + RESTS[in_a_row] - EARLY if in_a_row < len(RESTS) else None
    if is_due(mistake):
        unanswered = Mistake.objects.filter(pk=mistake.pk, due_at=mistake.due_at)
        unanswered.update(right_in_a_row=in_a_row, due_at=due_at, answer=str(action))

"""A step in a sentence, made from its code and ids whenever it is read."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import BooleanField, Exists, ExpressionWrapper, OuterRef, Q, QuerySet

from leagues.models import Club, Kind, Member, Night, Step, Table
from leagues.nights.services.reseat import games_in_words


class Told(NamedTuple):
    step: Step
    sentence: str
    moves: list[str]  # between divisions
    by: str  # empty for the site itself
    night: Night | None


def for_lists(steps: QuerySet[Step]) -> QuerySet[Step]:
    """Without the recorded rows, which for an import are large."""
    return (
        steps.defer("changes")
        .select_related("season", "club")
        .annotate(
            undone=Exists(Step.objects.filter(undoes=OuterRef("pk"))),
            kept=ExpressionWrapper(Q(changes__isnull=False), BooleanField()),
        )
    )


def tell(club: Club, steps: Sequence[Step]) -> list[Told]:
    names = {
        each.pk: str(each)
        for each in Member.with_deleted.filter(club=club).exclude(deleted_at=None)
    }
    names |= club.labels_by_id
    nights = Night.objects.select_related("season__club").in_bulk(
        {each.night_id for each in steps} - {None}
    )
    tables = Table.objects.select_related("night").in_bulk(
        {each.facts.get("table", 0) for each in steps}
    )

    def name(pk: int) -> str:
        return names.get(pk, "Someone no longer listed")

    def told(step: Step) -> Told:
        night, table = nights.get(step.night_id), tables.get(step.facts.get("table"))
        sentence = Kind(step.kind).label.format(
            *map(name, step.facts.get("members", ())),
            season=step.season,
            night=night or "A night no longer listed",
            table=table.in_a_sentence if table else "a table no longer listed",
            games=games_in_words(step.facts.get("games", ())),
        )
        moves = [_move(name(pk), old, new) for pk, old, new in step.facts.get("moves", ())]
        return Told(step, sentence, moves, name(step.by_id) if step.by_id else "", night)

    return [told(step) for step in steps]


def _move(name: str, old: str, new: str) -> str:
    if old and new:
        return f"{name} moved from {old} to {new}."
    return f"{name} was placed in {new}." if new else f"{name} was taken out of {old}."

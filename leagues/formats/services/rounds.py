"""The rounds of a cup or a Swiss. Each is one game of one night, in the order they were drawn."""

from django.db.models import Min, QuerySet

from core.refusal import Refusal
from leagues.models import Night, Season, Table


def tables_of(season: Season) -> QuerySet[Table]:
    return Table.objects.filter(night__season=season, night__cancelled=False, published=True)


def drafts_of(season: Season) -> QuerySet[Table]:
    """Not those of a night that is over, which can no longer be published."""
    nights = season.nights.filter(closed=False, cancelled=False)
    return Table.objects.filter(night__in=nights, published=False).select_related("night")


def played_or_playing(season: Season) -> QuerySet[Table]:
    return tables_of(season).exclude(result__void=True)


def rounds_of(season: Season) -> list[tuple[int, int]]:
    """Each one's night and game number. A round in which every table is void does not count."""
    games = played_or_playing(season).values("night", "game_number").annotate(first=Min("pk"))
    return [(game["night"], game["game_number"]) for game in games.order_by("first")]


def stamp_of(season: Season) -> list[tuple[int, int | None]]:
    """Different once a round is published or a result changes."""
    return list(tables_of(season).order_by("pk").values_list("pk", "result"))


def check_results_in(night: Night) -> None:
    waiting = tables_of(night.season).filter(result=None).select_related("night")
    if (table := waiting.first()) is None:
        return
    if table.night_id != night.pk:
        sentence = f"The next round needs every result of {table.night}. Enter or void the rest."
    elif (count := waiting.count()) > 1:
        sentence = f"The next round can be drawn once the last {count} results are in."
    else:
        sentence = f"The next round can be drawn once {table.in_a_sentence} has its result."
    raise Refusal(sentence, "round_unfinished")


def check_no_other_draft(night: Night) -> None:
    if other := drafts_of(night.season).exclude(night=night).first():
        raise Refusal(
            f"The next round is already drawn for {other.night}. Publish or discard that draw.",
            "drawn_elsewhere",
        )


def check_draft_is_next(night: Night) -> None:
    """Reopening a night, or an undo, can bring back a draft that the season has passed by."""
    check_results_in(night)
    draft = night.tables.filter(published=False).aggregate(first=Min("pk"))["first"]
    if draft and played_or_playing(night.season).filter(pk__gt=draft).exclude(night=night).exists():
        raise Refusal("Another round has been played since this draw. Draw it again.", "stale")

"""Putting nights in the calendar, moving and cancelling them, and who says they are coming."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django.utils import timezone

from core.refusal import Refusal
from leagues.change import changing_season
from leagues.journal import recorded
from leagues.limits import MAX_NIGHTS
from leagues.models import Attendance, Kind, Member, Night, Season


def recurring(first: datetime, weeks: int, count: int) -> list[datetime]:
    """On the wall clock, so that half past seven survives daylight saving."""
    return [first + timedelta(weeks=weeks * number) for number in range(count)]


def _times(start: datetime, length: timedelta, zone: ZoneInfo) -> dict[str, datetime]:
    """From a time on the club's wall clock. One that the clocks skip comes an hour later."""
    starts_at = start.replace(tzinfo=zone).astimezone(UTC)
    closes_at = (starts_at.astimezone(zone) + length).astimezone(UTC)
    return {"starts_at": starts_at, "closes_at": closes_at}


def add_nights(
    season_id: int, starts: list[datetime], length: timedelta, **details: Any
) -> list[Night]:
    """A time that already has a night is skipped, so a double tap adds nothing."""
    with changing_season(season_id) as season:
        standing, final = season.nights.filter(cancelled=False), details.get("final", False)
        if final:
            _check_may_have_final(season)
        if final and standing.filter(final=True).exists():
            raise Refusal("This season already has a final. Move that one instead.", "second_final")
        taken = set(standing.filter(final=final).values_list("starts_at", flat=True))
        times = [_times(start, length, season.club.zone) for start in starts]
        fresh = [each for each in times if each["starts_at"] not in taken]
        if not fresh:
            raise Refusal("There is already a night at that time.", "time_taken")
        if season.nights.count() + len(fresh) > MAX_NIGHTS:
            raise Refusal(f"A season has {MAX_NIGHTS} nights at most.", "too_many_nights")
        with recorded(Kind.NIGHTS_ADDED, season, [season.nights.all()]):
            added = (Night(season=season, **each, **details) for each in fresh)
            return Night.objects.bulk_create(added)


@contextmanager
def _changing(kind: Kind, night: Night) -> Iterator[Night]:
    """Yield the night as it is now. What is done to its own row is one step."""
    with changing_season(night.season_id) as season:
        row = season.nights.filter(pk=night.pk)
        with recorded(kind, night, [row]):
            yield row.get()


def change_night(
    night: Night, moves: int, start: datetime, length: timedelta, **details: Any
) -> None:
    """`moves` is the count that the organiser's page showed."""
    with _changing(Kind.NIGHT_CHANGED, night) as night:
        season = night.season
        if night.moves != moves:
            raise Refusal(
                "Someone else has just changed this night. Check it, and save again.", "stale"
            )
        if night.tables.filter(game_number__gt=details.get("games", night.games)).exists():
            raise Refusal("More games than that have already been drawn.", "games_drawn")
        times = _times(start, length, season.club.zone)
        night.rename(details.pop("name", night.title))
        season.nights.filter(pk=night.pk).update(
            **times,
            **details,
            name=night.name,
            week=night.week,
            dated=True,
            moves=moves + 1,
            reminded=night.reminded and times["starts_at"] == night.starts_at,
            # With no table published, a night that ran out of time can still be put off.
            closed=night.closed and night.tables.filter(published=True).exists(),
        )


def set_cancelled(night: Night, *, cancelled: bool) -> None:
    with _changing(Kind.CANCELLED if cancelled else Kind.BACK_ON, night) as night:
        (check_cancelling if cancelled else check_restoring)(night)
        # Closing the season closed it too, though its day had not come.
        ahead = night.cancelled and night.closes_at > timezone.now()
        Night.objects.filter(pk=night.pk).update(
            cancelled=cancelled, closed=night.closed and not ahead, moves=night.moves + 1
        )


def check_cancelling(night: Night) -> None:
    if night.tables.filter(published=True).exclude(result__void=True).exists():
        raise Refusal(
            "This night has published tables, so it cannot be cancelled unless they are voided.",
            "tables_published",
        )


def check_restoring(night: Night) -> None:
    finals = night.season.nights.filter(final=True, cancelled=False).exclude(pk=night.pk)
    if night.final:
        _check_may_have_final(night.season)
    if night.final and finals.exists():
        raise Refusal("This season already has another final.", "second_final")


def takes_answers(night: Night) -> bool:
    over = night.closed or night.closes_at <= timezone.now() or night.season.closed_at
    return not (over or night.cancelled)


def answer(night: Night, member: Member, coming: str) -> None:
    if coming not in Attendance.Way.values:
        raise Refusal("Pick one of the answers shown.", "no_such_answer")
    with changing_season(night.season_id):
        if not takes_answers(Night.objects.get(pk=night.pk)):
            raise Refusal("That night is over or cancelled.", "night_over")
        night.attendance.update_or_create(member=member, defaults={"coming": coming})


def _check_may_have_final(season: Season) -> None:
    if season.is_cup:
        raise Refusal("A cup’s last round is its final, on an ordinary night.", "not_for_a_cup")

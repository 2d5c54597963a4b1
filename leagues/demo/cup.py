"""A made-up cup with only its final to play, for the `demo` command."""

from datetime import datetime, time, timedelta
from random import Random

from django.utils import timezone

from leagues.formats.services import cups
from leagues.models import Attendance, Club, Night, Result, Season
from leagues.nights.services import draws
from leagues.standings.services import results

NAME = "Lantern Knock-out"
ENTRANTS = 12  # three tables, so that the best runners-up are needed


def add_cup(club: Club, league: Season, rng: Random) -> Season:
    """Seeded by the league's standings."""
    season = club.seasons.create(name=NAME)
    cups.set_up(season, seeding=Season.Seeding.STANDINGS, seeded_from=league)
    members = list(club.members.filter(active=True).order_by("pk")[:ENTRANTS])
    night = _night(season, days=-3)
    Attendance.objects.bulk_create(
        Attendance(night=night, member=member, checked_in=Attendance.Way.ROOM) for member in members
    )
    while (proposal := draws.proposal_for(night)).pools and not proposal.one_table:
        _play_round(night, rng)
    season.nights.update(closed=True, reminded=True)
    _night(season, days=11)
    return season


def _night(season: Season, days: int) -> Night:
    day = timezone.localdate(timezone=season.club.zone) + timedelta(days=days)
    starts_at = datetime.combine(day, time(19, 30), season.club.zone)
    return season.nights.create(
        starts_at=starts_at,
        closes_at=starts_at + timedelta(hours=4),
        place="The Lantern, back room",
    )


def _play_round(night: Night, rng: Random) -> None:
    draws.draw_night(night, night.version, 1, rng)
    night.refresh_from_db()
    draws.publish(night, night.version)
    night.refresh_from_db()
    for table in night.tables.filter(result=None):
        seated = list(table.chairs.values_list("member", flat=True))
        places = {pk: place for place, pk in enumerate(rng.sample(seated, len(seated)), 1)}
        results.stand(results.enter(table, places, Result.Source.ENTERED))
        table.results.update(entered_at=night.closes_at, confirmed_at=night.closes_at)

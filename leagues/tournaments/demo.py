"""A tournament that has been played and one to come, for the `demo` command."""

from collections.abc import Sequence
from datetime import datetime, time, timedelta
from random import Random
from typing import Any
from zoneinfo import ZoneInfo

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games.models import Game
from games.services.demo import play_game
from leagues.models import Attendance, Chair, Result, Season, Table
from leagues.models.tournament import Tournament
from leagues.nights.services import draws
from leagues.nights.services.online import marks
from leagues.standings.services import results
from leagues.tournaments.services import running
from leagues.tournaments.services.scheduling import Terms, lay_on

ZONE = "Europe/London"
PLAYED, ENTERED = 12, 7
A_ROUND = timedelta(minutes=17)


@transaction.atomic
def add_tournaments(players: Sequence[User], rng: Random, **signal: Any) -> None:
    """The first player played in one, and can enter the other. A second run adds nothing."""
    maker = players[1]
    if Tournament.objects.filter(maker=maker).exists():
        return
    past = lay_on(maker, Terms("Lamplighters’ Swiss", _evening(-3)), ZONE)
    _enter(past, players[:PLAYED], checked_in=Attendance.Way.ONLINE)
    while not past.last_round:
        past.round += 1
        past.night.refresh_from_db()
        draws.draw_night(past.night, past.night.version, 1, rng)
        for table in past.night.tables.filter(published=False):
            _play(table, past.night.starts_at + past.round * A_ROUND, rng)
    running.finish(past)
    past.save()
    about = "One evening, one winner. Newcomers are welcome."
    terms = Terms("Weekly Knock-out", _evening(2), Season.Format.CUP, about, weekly=True)
    _enter(lay_on(maker, terms, ZONE), players[1 : 1 + ENTERED])


def _evening(days: int) -> datetime:
    day = timezone.localdate(timezone=ZoneInfo(ZONE)) + timedelta(days=days)
    return datetime.combine(day, time(20), ZoneInfo(ZONE))


def _enter(tournament: Tournament, users: Sequence[User], checked_in: str = "") -> None:
    for user in users:
        member = tournament.club.members.create(user=user, name=user.name)
        tournament.night.attendance.create(
            member=member, coming=Attendance.Way.ONLINE, checked_in=checked_in
        )


def _play(table: Table, ended: datetime, rng: Random) -> None:
    members = [chair.member for chair in Chair.objects.filter(table=table)]
    game = Game(turn_seconds=table.night.season.turn_seconds, shared=True, **marks(table))
    played = play_game(game, [member.user for member in members], ended, rng)
    table.game, table.published = game, True
    table.save(update_fields=["game", "published"])
    places = {m.pk: seat.place or 0 for m, seat in zip(members, played.seats, strict=True)}
    results.stand(results.enter(table, places, Result.Source.ONLINE))

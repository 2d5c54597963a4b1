"""A made-up club in mid-season, for the `demo` command."""

from collections.abc import Sequence
from datetime import datetime, time, timedelta
from decimal import Decimal
from random import Random
from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games.models import Game
from games.services.demo import make_guest, play_game
from leagues import journal
from leagues.demo.cup import add_cup
from leagues.groups.services import games, groups
from leagues.honours.demo import add_honours
from leagues.models import Attendance, Chair, Club, Group, Member, Night, Result, Season, Table
from leagues.news.demo import add_news
from leagues.nights.services.online import marks
from leagues.seasons.services import schedule
from leagues.standings.services import corrections, results
from leagues.subs.demo import add_subs
from leagues.teams.demo import add_teams

SLUG = "lantern"
WITH_ACCOUNTS = 11
WITHOUT_ACCOUNTS = (
    "Agnes Thorne",
    "Bert Okafor",
    "Chloé Marsh",
    "Des Whitlow",
    "Edie Park",
    "Frank Sousa",
    "Gwen Pryce",
)
PAST_NIGHTS, COMING_NIGHTS = 6, 4
TABLE_SIZE, PRESENT = 4, 16
GROUP_GAMES = 6


@transaction.atomic
def add_club(players: Sequence[User], rng: Random, **signal: Any) -> None:
    """The first player owns it. A second run leaves it as it is."""
    if Club.objects.filter(slug=SLUG).exists():
        return
    club = Club.objects.create(
        slug=SLUG,
        name="The Lantern 31 Club",
        about="Once a week in the back room, with a table online for those who cannot get there.",
        public=True,
        time_zone="Europe/London",
    )
    members = _enrol(club, players[:WITH_ACCOUNTS])
    season = club.seasons.create(name="Lantern League", best=5, minimum_games=3)
    nights = [_night(season, week) for week in range(-PAST_NIGHTS, COMING_NIGHTS)]
    for night in nights[:PAST_NIGHTS]:
        _play_night(night, members, rng)
    for member in rng.sample(members[1:], PRESENT // 2):
        nights[PAST_NIGHTS].attendance.create(member=member, coming=Attendance.Way.ROOM)
    owner = members[0]
    with journal.acting(owner):
        _swap_top_two(nights[PAST_NIGHTS - 2].tables.filter(online=False)[0], owner)
    with journal.acting(members[1]):  # so that there is news in the owner's inbox
        moved = nights[PAST_NIGHTS + 1]
        schedule.change_night(moved, 0, moved.starts_at.replace(hour=20), timedelta(hours=4))
    reason = "Gave up a seat to a newcomer"
    corrections.adjust(season, owner, member=members[-1], points=Decimal(2), reason=reason, seen=0)
    add_cup(club, season, rng)
    add_news(club, rng)
    add_subs(season, rng)
    add_teams(season, rng)
    add_honours(club, rng)


def _enrol(club: Club, players: Sequence[User]) -> list[Member]:
    roles = {0: Member.Role.OWNER, 1: Member.Role.ORGANISER}
    members = [
        club.members.create(user=user, name=user.name, role=roles.get(at, Member.Role.MEMBER))
        for at, user in enumerate(players)
    ]
    return members + [club.members.create(name=name) for name in WITHOUT_ACCOUNTS]


def _night(season: Season, week: int) -> Night:
    """Week 0 is tomorrow, and the last night is the final."""
    day = timezone.localdate(timezone=season.club.zone) + timedelta(weeks=week, days=1)
    starts_at = datetime.combine(day, time(19, 30), season.club.zone)
    return season.nights.create(
        starts_at=starts_at,
        closes_at=starts_at + timedelta(hours=4),
        place="The Lantern, back room",
        closed=week < 0,
        reminded=week < 0,
        final=week == COMING_NIGHTS - 1,
    )


def _play_night(night: Night, members: list[Member], rng: Random) -> None:
    owner, *others = members
    present = rng.sample([owner, *rng.sample(others, PRESENT - 1)], PRESENT)
    if not owner.placings.exists():  # so that whoever signs in has a league game in their history
        present.sort(key=lambda member: member != owner)
    online = [member for member in present if member.user][:TABLE_SIZE]
    room = [member for member in present if member not in online]
    ended = night.starts_at + timedelta(hours=1)
    for start in range(0, len(room), TABLE_SIZE):
        seated = room[start : start + TABLE_SIZE]
        places = {m.pk: place for place, m in enumerate(rng.sample(seated, len(seated)), 1)}
        _record(_seat(night, seated, online=False), places, owner, ended)
    table = _seat(night, online, online=True)
    game = Game(turn_seconds=night.season.turn_seconds, shared=True, **marks(table))
    played = play_game(game, [member.user for member in online], ended, rng)
    table.game = game
    table.save(update_fields=["game"])
    places = {m.pk: seat.place or 0 for m, seat in zip(online, played.seats, strict=True)}
    _record(table, places, None, ended)


def _seat(night: Night, members: list[Member], *, online: bool) -> Table:
    table = night.tables.create(number=night.tables.count() + 1, online=online, published=True)
    way = Attendance.Way.ONLINE if online else Attendance.Way.ROOM
    Chair.objects.bulk_create(Chair(table=table, member=member) for member in members)
    Attendance.objects.bulk_create(
        Attendance(night=night, member=member, coming=way, checked_in=way) for member in members
    )
    return table


def _record(table: Table, places: dict[int, int], by: Member | None, at: datetime) -> None:
    source = Result.Source.ONLINE if table.online else Result.Source.ENTERED
    results.stand(results.enter(table, places, source, by), by)
    table.results.update(entered_at=at, confirmed_at=at)


def _swap_top_two(table: Table, by: Member) -> None:
    assert table.result is not None
    first, second, *rest = table.result.placings.values_list("member", flat=True)
    places = {member: place for place, member in enumerate([second, first, *rest], 1)}
    reason = "The slip had first and second the wrong way round"
    corrections.correct(table, corrections.Correction(table.result.pk, reason, places, {}), by)


@transaction.atomic
def add_group(players: Sequence[User], rng: Random, **signal: Any) -> None:
    """The first player runs it. A second run leaves it as it is."""
    if Group.objects.filter(club__members__user=players[0]).exists():
        return
    group = groups.start(players[0], "Sunday family table", "Europe/London", {"lives": 1})
    groups.change(group, weekday=6, time=time(18))
    family = [players[0], make_guest(), *players[1:3]]
    coming = Group.objects.get(pk=group.pk).meets_at or timezone.now()
    for weeks in range(GROUP_GAMES, 0, -1):
        at = coming - timedelta(weeks=weeks)
        played = play_game(Game(house_rules=group.season.house_rules), family, at, rng)
        group.games.create(game=played.game)
    games.count_finished(group)

"""Making a season's teams, and moving players between them."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from random import Random, SystemRandom
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from core.refusal import Refusal
from leagues.change import changing_season
from leagues.journal import recorded
from leagues.limits import MAX_IN_TEAM, MAX_TEAMS
from leagues.models import Kind, Night, Season, Table, Team, TeamRule, TeamSpell
from leagues.scoring.teams import deal, team_on
from leagues.standings.services.standings import books_of
from leagues.teams.services.lineups import Lineups

# When a change of team takes effect: one of these, or after the night with a given id.
NOW, START = "now", "start"


class NewTeam(NamedTuple):
    name: str
    members: Sequence[int]


def team_mates(night: Night) -> list[list[int]]:
    """The member ids of each team that has two or more on this night."""
    lineups, teams = Lineups(night.season), defaultdict(list)
    for member in sorted(lineups.spells):
        if team := lineups.team_of(member, night.pk):
            teams[team].append(member)
    return [members for members in teams.values() if len(members) > 1]


def nights_played(season: Season) -> QuerySet[Night]:
    """With those whose results are still to come in, since their points are already earned."""
    now, tables = timezone.now(), Table.objects.filter(night=OuterRef("pk"))
    return season.nights.filter(
        Q(Exists(tables.filter(result__void=False)))
        | Q(Exists(tables.filter(published=True)), starts_at__lte=now)
        | Q(closes_at__lte=now, dated=True),
        cancelled=False,
    )


def without_a_team(lineups: Lineups) -> dict[int, str]:
    """Current members' names, by id."""
    labels = lineups.season.club.labels.items()
    return {each.pk: label for each, label in labels if each.active and each.pk not in lineups.now}


@contextmanager
def _changing(kind: Kind, season_id: int, **facts: Any) -> Iterator[Lineups]:
    with changing_season(season_id) as season:
        rule = TeamRule.objects.filter(season=season)
        facts["shows"] = ["teams_setup", season.pk]
        with recorded(kind, season, [season.teams.all(), season.team_spells.all(), rule], **facts):
            yield Lineups(season)


def add_teams(season_id: int, teams: Sequence[NewTeam], when: str = START) -> None:
    with _changing(Kind.TEAMS_ADDED, season_id) as lineups:
        _add(lineups, teams, when)


def deal_teams(
    season: Season,
    members: Collection[int],
    size: int,
    *,
    by: Season | None = None,
    rng: Random | None = None,
) -> int:
    """By lot, or evenly by the standings of a season. Returns how many teams it made."""
    order = (rng or SystemRandom()).sample(sorted(members), len(members))
    if by:
        rows = [row for division in books_of(by).divisions() for row in division.rows]
        place = {row.member: at for at, row in enumerate(rows)}
        order.sort(key=lambda member: place.get(member, len(place)))
    teams = [NewTeam("", team) for team in deal(order, size)]
    add_teams(season.pk, teams)
    return len(teams)


def earlier_with_teams(season: Season) -> Season | None:
    others = season.club.seasons.filter(Exists(Team.objects.filter(season=OuterRef("pk"))))
    return others.filter(pk=season.follows_id or 0).first() or others.exclude(pk=season.pk).first()


def copy_teams(source: Season, season_id: int) -> None:
    with _changing(Kind.TEAMS_ADDED, season_id) as lineups:
        if lineups.teams:
            raise Refusal("This season has teams already.", "has_teams")
        carry_teams(source, lineups.season)


def carry_teams(source: Season, season: Season) -> None:
    """Into a season that has none: the teams as they ended, less those who have left the club."""
    old, new = Lineups(source), Lineups(season)
    if not old.teams:
        return
    free = without_a_team(new)
    staying = {team: [pk for pk in players if pk in free] for team, players in old.players.items()}
    _add(new, [NewTeam(team.name, staying[team.pk]) for team in old.teams], START)
    if old.best:
        _set_best(season, old.best)


def _add(lineups: Lineups, teams: Sequence[NewTeam], when: str) -> None:
    if len(lineups.teams) + len(teams) > MAX_TEAMS:
        raise Refusal(f"A season has {MAX_TEAMS:,} teams at most.", "too_many_teams")
    _check_names([each.name for each in lineups.teams] + [each.name for each in teams])
    for each in teams:
        _check_size(len(each.members))
    last = max((team.number for team in lineups.teams), default=0)
    made = Team.objects.bulk_create(
        Team(season=lineups.season, number=number, name=each.name)
        for number, each in enumerate(teams, last + 1)
    )
    joining = {pk: team.pk for team, each in zip(made, teams, strict=True) for pk in each.members}
    _join(lineups, joining, when)


def _check_names(names: Sequence[str]) -> None:
    seen = set()
    for name in filter(None, names):
        if name.casefold() in seen:
            raise Refusal(f"There is already a team called {name}.", "name_taken")
        seen.add(name.casefold())


def _check_size(size: int) -> None:
    if size > MAX_IN_TEAM:
        raise Refusal(f"A team has {MAX_IN_TEAM} players at most.", "team_full")


def _join(lineups: Lineups, teams: Mapping[int, int], when: str) -> None:
    """For those with no team now. What they scored for an earlier one stays with it."""
    season, free = lineups.season, without_a_team(lineups)
    if taken := next((member for member in teams if member not in free), None):
        name = season.club.labels_by_id[taken] or "Someone"
        raise Refusal(f"{name} has just joined a team, or left the club.", "not_free")
    after = _night_before(season, when)
    first = lineups.first_after(after)
    left_later = {
        member
        for member in teams
        if member in lineups.spells and lineups.spells[member][-1].first >= first
    }
    for spell in season.team_spells.filter(member__in=left_later, team=None):
        if lineups.first_after(spell.after_id) == lineups.spells[spell.member_id][-1].first:
            spell.team_id = teams[spell.member_id]
            spell.save(update_fields=["team"])
    TeamSpell.objects.bulk_create(
        TeamSpell(season=season, member_id=member, team_id=team, after_id=after)
        for member, team in teams.items()
        if member not in left_later
    )


def _night_before(season: Season, when: str) -> int | None:
    if when == START:
        return None
    if when == NOW:
        return nights_played(season).values_list("pk", flat=True).last()
    if not season.nights.filter(pk=int(when)).exists():
        raise Refusal("That night is no longer on the calendar.", "no_night")
    return int(when)


def change_team(team: Team, name: str | None, joining: Collection[int], when: str = NOW) -> None:
    """With no `name`, it keeps the one that it has."""
    with _changing(Kind.TEAM_CHANGED, team.season_id) as lineups:
        _check_there(lineups, team.pk)
        if name is not None:
            _check_names([*(each.name for each in lineups.teams if each != team), name])
            Team.objects.filter(pk=team.pk).update(name=name)
        joining = {*joining} - {*lineups.players[team.pk]}
        _check_size(len(lineups.players[team.pk]) + len(joining))
        _join(lineups, dict.fromkeys(joining, team.pk), when)


def _check_there(lineups: Lineups, team_id: int) -> None:
    if team_id not in lineups.players:
        raise Refusal("That team has been removed.", "no_team")


def move(season_id: int, member_id: int, team_id: int | None, when: str = NOW) -> None:
    """From `when` to the season's end they play for this team, or for none."""
    with _changing(Kind.TEAM_MOVED, season_id, members=[member_id]) as lineups:
        season = lineups.season
        if not season.club.members.filter(pk=member_id).exists():
            raise Refusal("That record has just been merged into another.", "merged")
        if team_id:
            _check_there(lineups, team_id)
            _check_size(len({*lineups.players[team_id], member_id}))
        after = _night_before(season, when)
        first, spells = lineups.first_after(after), lineups.spells.get(member_id, [])
        later = [spell.team for spell in spells if spell.first > first]
        if {team_on(spells, first), *later} == {team_id}:
            return
        for spell in season.team_spells.filter(member=member_id):
            if lineups.first_after(spell.after_id) >= first:
                spell.delete()
        if team_on(spells, first - 1) != team_id:
            season.team_spells.create(member_id=member_id, team_id=team_id, after_id=after)


def remove_team(team: Team) -> None:
    """Its spells stay where they mark the end of one with another team."""
    with _changing(Kind.TEAM_REMOVED, team.season_id) as lineups:
        spells = lineups.season.team_spells
        spells.filter(team=team.pk).update(team=None)
        spells.exclude(member__in=spells.exclude(team=None).values("member")).delete()
        Team.objects.filter(pk=team.pk).delete()


def remove_all(season_id: int) -> None:
    with _changing(Kind.TEAMS_REMOVED, season_id) as lineups:
        lineups.season.team_spells.all().delete()
        lineups.season.teams.all().delete()


def set_best(season_id: int, best: int | None) -> None:
    with _changing(Kind.TEAM_RULE, season_id) as lineups:
        _set_best(lineups.season, best)


def _set_best(season: Season, best: int | None) -> None:
    if best:
        TeamRule.objects.update_or_create(season=season, defaults={"best": best})
    else:
        TeamRule.objects.filter(season=season).delete()

"""Who plays for which team on each night, and the table that follows."""

from collections import Counter, defaultdict
from functools import cached_property

from leagues.models import Season
from leagues.models.team import Team, TeamRule
from leagues.scoring.teams import Spell, TeamRow, team_on, team_standings
from leagues.standings.services.standings import Books

NAMED_FOR = 3  # players at most, so that a pair keeps its names through a transfer


class Lineups:
    """Each part is read when it is first wanted, in one query."""

    def __init__(self, season: Season) -> None:
        self.season = season

    @cached_property
    def teams(self) -> list[Team]:
        return list(self.season.teams.all())

    @cached_property
    def best(self) -> int | None:
        return TeamRule.objects.filter(season=self.season).values_list("best", flat=True).first()

    @cached_property
    def order(self) -> dict[int, int]:
        """Each night's place in the season, by id."""
        return {pk: at for at, pk in enumerate(self.season.nights.values_list("pk", flat=True))}

    @cached_property
    def spells(self) -> dict[int, list[Spell]]:
        """By member id, in order."""
        found = defaultdict(list)
        for member, team, after in self.season.team_spells.values_list("member", "team", "after"):
            found[member].append(Spell(self.first_after(after), team))
        return {member: sorted(each, key=lambda one: one.first) for member, each in found.items()}

    def first_after(self, night_id: int | None) -> int:
        return 0 if night_id is None else self.order.get(night_id, len(self.order)) + 1

    def team_of(self, member_id: int, night_id: int) -> int | None:
        return team_on(self.spells.get(member_id, ()), self.order.get(night_id, len(self.order)))

    @cached_property
    def now(self) -> dict[int, int]:
        """Team ids by member id, after every transfer."""
        return {member: team for member, each in self.spells.items() if (team := each[-1].team)}

    @cached_property
    def players(self) -> dict[int, list[int]]:
        """Member ids by team id, in order of name. Those who have left the club are among them."""
        players: dict[int, list[int]] = {team.pk: [] for team in self.teams}
        for member in self.season.club.labels:
            if (team := self.now.get(member.pk, 0)) in players:
                players[team].append(member.pk)
        return players

    @cached_property
    def names(self) -> dict[int, str]:
        """By team id, and no two alike."""
        names = {team.pk: self._name(team) for team in self.teams}
        uses = Counter(names.values())
        return {
            team.pk: name if uses[name] == 1 else f"{name} (no. {team.number})"
            for team, name in zip(self.teams, names.values(), strict=True)
        }

    def _name(self, team: Team) -> str:
        players = self.players[team.pk]
        if team.name or not 0 < len(players) <= NAMED_FOR:
            return str(team)
        return " & ".join(self.season.club.labels_by_id[member] for member in players)


def team_table(books: Books, lineups: Lineups | None = None) -> list[TeamRow]:
    """Empty in a season without teams, which costs one query."""
    lineups = lineups or Lineups(books.season)
    if not lineups.teams:
        return []
    return team_standings(lineups.names, books.scores, lineups.team_of, lineups.best)

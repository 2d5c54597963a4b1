"""Made-up teams, for the `demo` command."""

from random import Random

from leagues.models import Season
from leagues.teams.services import teams

NAMES = ("The Knockers", "Aces High", "Free Riders", "The Back Room")
BEST = 3


def add_teams(season: Season, rng: Random) -> None:
    """Everyone is in one, and each night its best three count."""
    members = list(season.club.members.filter(active=True).values_list("pk", flat=True))
    rng.shuffle(members)
    lots = [teams.NewTeam(name, members[at :: len(NAMES)]) for at, name in enumerate(NAMES)]
    teams.add_teams(season.pk, lots)
    teams.set_best(season.pk, BEST)

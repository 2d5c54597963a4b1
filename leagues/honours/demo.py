"""A made-up honours board, for the `demo` command."""

from random import Random

from django.utils import timezone

from leagues.honours.services import typed_in
from leagues.models import Club, Honour

LONG_GONE = ("Alf Harris", "Doris Lane", "Alf Harris", "Ted Moss")
RECENT_YEARS = 4


def add_honours(club: Club, rng: Random) -> None:
    """Members won the recent years, and people who are only names the ones before."""
    members = list(club.members.order_by("pk"))
    last = timezone.localdate(timezone=club.zone).year - 1
    honours = []
    for year in range(last, last - RECENT_YEARS, -1):
        honours.append(Honour(year=year, member=rng.choice(members)))
        honours.append(
            Honour(year=year, cup=True, title="Harris Trophy", member=rng.choice(members))
        )
    honours += [
        Honour(year=last - ago, name=name) for ago, name in enumerate(LONG_GONE, RECENT_YEARS)
    ]
    typed_in.add(club.pk, honours)

"""A person's groups at a glance, for the home page and the list of clubs."""

from collections import defaultdict
from typing import NamedTuple

from django.utils import timezone

from core.alphabet import alphabetical
from games.models import Game, Seat
from games.models.game import PRESENCE_LASTS
from leagues.groups.services.scoreboard import headline, scoreboards
from leagues.models import Group

MOST_SHOWN = 30


class Glance(NamedTuple):
    name: str
    page: str  # its scoreboard
    link: str  # to its table: follow it, or post to it
    line: str  # "Grandad leads with 5 wins from 12"
    at_table: list[Seat]  # the people who are there now
    slug: str


def groups_of(user_id: int) -> list[Glance]:
    """Four queries, or one for someone in no group. Those with people at the table come first."""
    theirs = Group.standing.filter(club__members__user=user_id, club__members__active=True)
    groups = list(theirs.select_related("club").order_by("-pk")[:MOST_SHOWN])
    boards = scoreboards([group.pk for group in groups])
    present = _present([group.game_id for group in groups if group.game_id])
    glances = [
        Glance(
            group.club.name,
            group.get_absolute_url(),
            group.link,
            headline(boards[group.pk], user_id),
            present[group.game_id],
            group.club.slug,
        )
        for group in groups
    ]
    return sorted(glances, key=lambda each: (not each.at_table, alphabetical(each.name)))


def _present(game_ids: list[str]) -> defaultdict[str | None, list[Seat]]:
    present: defaultdict[str | None, list[Seat]] = defaultdict(list)
    for seat in Seat.objects.filter(
        game__in=game_ids,
        game__status__in=Game.UNFINISHED,
        reserved=False,
        seen_at__gt=timezone.now() - PRESENCE_LASTS,
    ):
        present[seat.game_id].append(seat)
    return present

"""How one member has finished against each of the others, at real tables and online."""

from collections import Counter, defaultdict
from typing import NamedTuple

from core.alphabet import alphabetical
from leagues.honours.services.annals import Annals
from leagues.models import Placing


class Rivalry(NamedTuple):
    member: int
    name: str
    games: int
    ahead: int
    level: int
    behind: int


def rivalries(annals: Annals, member_id: int) -> list[Rivalry]:
    """The most met first. Finals count, and void tables and nights without places do not."""
    records = [member_id, *(pk for pk in annals.merged if annals.person(pk) == member_id)]
    placings = Placing.objects.filter(
        result__placings__member__in=records,
        result__void=False,
        result__stands_at__night__season__in=list(annals.summaries),
        place__isnull=False,
    )
    tables: dict[int, dict[int, int]] = defaultdict(dict)
    for result, member, place in placings.order_by().values_list("result", "member", "place"):
        tables[result][annals.person(member)] = place or 0
    met: dict[int, Counter[int]] = defaultdict(Counter)
    for places in tables.values():
        if own := places.pop(member_id, None):
            for other, place in places.items():
                met[other][(place > own) - (place < own)] += 1
    names = annals.club.labels_by_id
    found = [Rivalry(pk, names[pk], n.total(), n[1], n[0], n[-1]) for pk, n in met.items()]
    return sorted(found, key=lambda each: (-each.games, alphabetical(each.name)))

"""Who may be drawn with whom: room or online, then division. Awkward counts are explained."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby

from leagues.seating.sizes import fewest_at_a_table, table_sizes

# By whether they are online, and whether there are several.
TABLES_OF = {
    (False, False): "{} table of {} in the room",
    (False, True): "{} tables of {} in the room",
    (True, False): "{} table of {} online",
    (True, True): "{} tables of {} online",
}


@dataclass(frozen=True)
class Player:
    id: int
    name: str
    online: bool = False
    has_account: bool = False
    division: int = 0  # 0 is the top


@dataclass(frozen=True)
class Pool:
    players: list[Player]
    online: bool
    sizes: list[int]


@dataclass
class Proposal:
    pools: list[Pool] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    could_call: Player | None = None  # alone online, and could join the room by video instead

    @property
    def one_table(self) -> bool:
        return sum(len(pool.sizes) for pool in self.pools) == 1

    @property
    def summary(self) -> str:
        """Like “2 tables of 4 in the room, 1 table of 3 online”."""
        counts = Counter((pool.online, size) for pool in self.pools for size in pool.sizes)
        return ", ".join(
            TABLES_OF[online, n > 1].format(n, size) for (online, size), n in counts.items()
        )


def propose(players: Sequence[Player], table_size: int) -> Proposal:
    proposal = Proposal()
    if len(players) < 2:
        return proposal
    room = [player for player in players if not player.online]
    online = [player for player in players if player.online]
    if len(online) == 1:
        proposal.notes.append(_find_company(online, room, table_size))
        proposal.could_call = online[0] if online else None
    elif len(room) == 1:
        proposal.notes.append(_send_online(room, online))
    for is_online, people in ((False, room), (True, online)):
        for group in _by_division(people, table_size):
            pool = Pool(group, is_online, table_sizes(len(group), table_size))
            proposal.pools.append(pool)
            proposal.notes += _remarks(pool, table_size)
    return proposal


def propose_final(finalists: Sequence[Player]) -> Proposal:
    """One table: online if any of them is, provided that all of them can be."""
    if len(finalists) < 2:
        return Proposal()
    away = [player for player in finalists if player.online]
    online = bool(away) and all(player.has_account for player in finalists)
    notes = [f"The finalists are {_names(finalists)}."]
    if away and not online:
        notes.append(f"Not all have accounts, so {_names(away)} can join by video call.")
    return Proposal([Pool(list(finalists), online, [len(finalists)])], notes)


def _find_company(online: list[Player], room: list[Player], table_size: int) -> str:
    """Move people between the two lists so that the one player online has a game."""
    alone = online[0].name
    wanted = table_sizes(len(room) + 1, table_size)[-1] - 1
    helpers = [player for player in room if player.has_account][:wanted]
    if len(room) - len(helpers) == 1:  # that would only strand someone else
        helpers = helpers[:-1]
    if not helpers:
        room.append(online.pop())
        return f"Only {alone} is online, so they join a table in the room by video call."
    for player in helpers:
        room.remove(player)
        online.append(player)
    return (
        f"Only {alone} is online, so {_names(helpers)} will join them online, by phone. "
        f"Or {alone} can join a table in the room by video call: check them in as Room."
    )


def _send_online(room: list[Player], online: list[Player]) -> str:
    alone = room.pop()
    if not alone.has_account:
        return f"Only {alone.name} is in the room, and needs an account to join the others online."
    online.append(alone)
    return f"Only {alone.name} is in the room, so they play online from their phone."


def _by_division(players: list[Player], table_size: int) -> list[list[Player]]:
    """A division too small for a table joins the one below it, or the last the one above."""
    fewest = fewest_at_a_table(table_size)
    groups: list[list[Player]] = []
    ranked = sorted(players, key=lambda player: player.division)
    for _, division in groupby(ranked, lambda player: player.division):
        if not groups or len(groups[-1]) >= fewest:
            groups.append([])
        groups[-1] += division
    if len(groups) > 1 and len(groups[-1]) < fewest:
        groups[-2:] = [groups[-2] + groups[-1]]
    return groups


def _remarks(pool: Pool, table_size: int) -> list[str]:
    notes = []
    count, most = len(pool.players), pool.sizes[0]
    if most > table_size:
        notes.append(
            f"{count} online do not split into tables of {table_size}, "
            f"so {most} share a table and nobody sits out."
            if pool.online
            else f"{count} in the room do not split into tables of {table_size}, "
            f"so {most} share a table and nobody sits out."
        )
    if len({player.division for player in pool.players}) > 1:
        notes.append(
            "A division has too few online for a table, so it mixes with the next."
            if pool.online
            else "A division has too few in the room for a table, so it mixes with the next."
        )
    return notes


def _names(players: Sequence[Player]) -> str:
    *others, last = (player.name for player in players)
    return f"{', '.join(others)} and {last}" if others else last

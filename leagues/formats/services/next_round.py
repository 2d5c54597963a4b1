"""Who plays the next round of a cup or a Swiss, and at which table."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from random import Random
from typing import NamedTuple

from core.alphabet import alphabetical
from core.refusal import Refusal
from games.display.words.lists import some_of
from leagues.formats.services import cups, rounds
from leagues.formats.services.bracket import cup_of
from leagues.models import Club, Night, Season
from leagues.seating.cup import spread
from leagues.seating.history import History, Teams
from leagues.seating.pools import Player, Pool, Proposal, propose, propose_final
from leagues.seating.sizes import fewest_at_a_table, table_sizes
from leagues.seating.swiss import draw_swiss
from leagues.standings.services.standings import books_of

MOST_NAMED = 12


class Drawn(NamedTuple):
    tables: list[tuple[bool, list[int]]]  # whether each is online, and who sits at it
    seeds: Sequence[int] = ()  # members, best first, if this draw gave them


def named(members: Iterable[int], club: Club) -> str:
    return some_of(sorted((club.labels_by_id[pk] for pk in members), key=alphabetical), MOST_NAMED)


def check_due(night: Night) -> None:
    rounds.check_results_in(night)
    if night.season.is_cup and cup_of(night.season).decided:
        raise Refusal("The final has been played, so there is no round to draw.", "cup_decided")
    rounds.check_no_other_draft(night)


def number_of(season: Season) -> int:
    return len(rounds.rounds_of(season)) + 1


def propose_for_cup(season: Season, here: Sequence[Player]) -> Proposal:
    """Of those who are here, the ones still in it."""
    cup = cup_of(season)
    due = cup.left_in if cup.rounds or cup.listed else {each.id for each in here} - cup.gone
    proposal = _propose(season, [each for each in here if each.id in due])
    if missing := named(due - {each.id for each in here}, season.club):
        note = f"Not checked in, and out of the cup if this round is played: {missing}."
        proposal.notes.append(note)
    return proposal


def may_sit(night: Night, game_number: int) -> set[int] | None:
    """Members' ids, or None if anyone may."""
    return cup_of(night.season).due_in(night.pk, game_number) if night.season.is_cup else None


def _propose(season: Season, players: Sequence[Player]) -> Proposal:
    if len(table_sizes(len(players), season.table_size)) == 1:
        return propose_final(players)
    room = [each for each in players if not each.online]
    if len(room) != 1 or room[0].has_account or len(players) == 1:
        return propose(players, season.table_size)
    # In a league they would wait for company, but here that would knock them out.
    callers = [each for each in players if each.online][: fewest_at_a_table(season.table_size) - 1]
    moved = [replace(each, online=False) if each in callers else each for each in players]
    proposal = propose(moved, season.table_size)
    proposal.notes.append(
        f"Only {room[0].name} is in the room, with no account, so their table plays by video call."
    )
    return proposal


def draw(
    season: Season, pools: Sequence[Pool], history: History, rng: Random, apart: Teams
) -> Drawn:
    if season.is_cup:
        return _draw_cup(season, pools, history, rng, apart)
    points = {row.member: row.points for each in books_of(season).divisions() for row in each.rows}
    tables = []
    for pool in pools:
        theirs = {each.id: points.get(each.id, Fraction()) for each in pool.players}
        tables += [(pool.online, at) for at in draw_swiss(theirs, pool.sizes, history, rng, apart)]
    return Drawn(tables)


def _draw_cup(
    season: Season, pools: Sequence[Pool], history: History, rng: Random, apart: Teams
) -> Drawn:
    cup, fresh = cup_of(season), []
    if not cup.rounds:
        entrants = cup.left_in | {each.id for pool in pools for each in pool.players}
        cups.check_size(len(entrants))
        fresh = cups.seed(season, entrants, rng)
    # Table winners are dealt first, or the lot could put them all together.
    places = {line.member: line.place or 1 for each in cup.rounds[-1:] for line in each.lines}
    order = fresh or sorted(cup.seeds, key=lambda pk: (places.get(pk, 1), cup.seeds[pk]))
    tables = []
    for pool in pools:
        ids = {each.id for each in pool.players}
        seating = spread([pk for pk in order if pk in ids], pool.sizes, history, apart)
        tables += [(pool.online, rng.sample(at, len(at))) for at in seating]
    return Drawn(tables, fresh)

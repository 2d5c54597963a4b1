"""Drawing a night's tables, and publishing them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from random import Random
from typing import Any

from django.db.models import Max, Q, QuerySet

from core.refusal import Refusal
from core.rows import insert_for_ids, insert_many
from leagues.formats.services import cups, next_round, rounds
from leagues.journal import night_rows, recorded
from leagues.limits import MAX_GAMES
from leagues.models import Chair, Kind, Member, Night, Placing, Season, Table
from leagues.nights.services import decisions, online
from leagues.nights.services.check_in import Way, present, running
from leagues.seasons.services.finals import finalists
from leagues.seating.draw import draw
from leagues.seating.history import History, Teams
from leagues.seating.pools import Player, Pool, Proposal, propose, propose_final
from leagues.teams.services.teams import team_mates

Game = list[tuple[bool, list[int]]]  # each table: whether it is online, and who sits at it


def check_version(night: Night, version: int) -> None:
    if night.version != version:
        raise Refusal(
            "The seating changed while you were looking, so nothing was done. "
            "Here it is as it stands.",
            "stale",
        )


@contextmanager
def reseating(night: Night, version: int, *, even_closed: bool = False) -> Iterator[Night]:
    """Like `running`, for a change that was decided while looking at this version."""
    with running(night, even_closed=even_closed) as current:
        check_version(current, version)
        yield current
        current.version += 1
        current.save(update_fields=["version", "games"])


@contextmanager
def seating_step(
    kind: Kind, night: Night, version: int, *members: Member, even_closed: bool = False
) -> Iterator[tuple[Night, dict[str, Any]]]:
    """`reseating`, written down for Undo. It yields the step's facts too, to be added to."""
    ids = [member.pk for member in members]
    with (
        reseating(night, version, even_closed=even_closed) as current,
        recorded(kind, current, _rows(kind, current), members=ids, games=[]) as facts,
        decisions.noting_odd_seats(current, facts),
    ):
        yield current, facts
        current.save(update_fields=["games"])


def _rows(kind: Kind, night: Night) -> list[QuerySet[Any]]:
    seeds = kind == Kind.DRAWN and night.season.is_cup
    return [*night_rows(night), *([night.season.entries.all()] if seeds else [])]


def proposal_for(night: Night) -> Proposal:
    here = present(night)
    away = {row.member_id for row in here if row.checked_in == Way.ONLINE}
    members = finalists(night.season) if night.final else [row.member for row in here]
    division = divisions_of(night.season)
    label = night.season.club.label
    players = [
        Player(each.pk, label(each), each.pk in away, each.user_id is not None, division[each.pk])
        for each in members
    ]
    if night.season.is_cup:
        return next_round.propose_for_cup(night.season, players)
    if not night.final:
        return propose(players, night.season.table_size)
    most = night.season.rules.max_seats
    return propose_final(players[:most])


def divisions_of(season: Season) -> defaultdict[int, int]:
    """By member id; 0 is the top."""
    rank = {name: index for index, name in enumerate(season.divisions)}
    lowest = max(0, len(rank) - 1)
    entries = season.entries.values_list("member", "division")
    return defaultdict(lambda: lowest, {pk: rank.get(name, lowest) for pk, name in entries})


def history_of(season: Season, members: Sequence[Member] | None = None) -> History:
    """Published tables: who finished at them or, until there is a result, who is seated.

    Given `members`, only their own meetings are complete, and far less is read.
    """
    tables = Table.objects.filter(night__season=season, night__cancelled=False, published=True)
    if members is not None:
        sat = Chair.objects.filter(member__in=members).values("table")
        stood = Placing.objects.filter(member__in=members).values("result__table")
        tables = tables.filter(Q(pk__in=sat) | Q(pk__in=stood))
    seated = tables.filter(result=None).values_list("pk", "chairs__member")
    placed = tables.filter(result__placings__place__isnull=False).values_list(
        "pk", "result__placings__member"
    )
    players = defaultdict(list)
    for table, member in (*seated, *placed):
        if member:
            players[table].append(member)
    return History(season.table_size, players.values())


def games_published(night: Night) -> int:
    return night.tables.filter(published=True).aggregate(last=Max("game_number"))["last"] or 0


def draw_night(night: Night, version: int, games: int, rng: Random) -> None:
    """Replace the draft with this many games, after any that are published.

    A cup or a Swiss gets its next round alone.
    """
    if by_rounds(night):
        _draw_round(night, version, rng)
        return
    pools = _pools(night, games)
    # The search takes a while, so it runs before the lock. Whoever checks in meanwhile is
    # shown as waiting for a seat.
    history = history_of(night.season)
    apart = team_mates(night)
    drawn = [_draw_game(pools, history, rng, apart) for _ in range(games)]
    with seating_step(Kind.DRAWN, night, version) as (current, facts):
        facts["games"] = _replace_draft(current, drawn)


def by_rounds(night: Night) -> bool:
    """A Swiss may end in a final, which is drawn as a league's is."""
    return night.season.in_rounds and not night.final


def _draw_round(night: Night, version: int, rng: Random) -> None:
    season, stamp = night.season, rounds.stamp_of(night.season)
    next_round.check_due(night)
    drawn = next_round.draw(season, _pools(night, 1), history_of(season), rng, team_mates(night))
    with seating_step(Kind.DRAWN, night, version) as (current, facts):
        rounds.check_no_other_draft(current)
        if rounds.stamp_of(season) != stamp:
            raise Refusal("A result changed during the draw. Draw again.", "stale")
        if drawn.seeds:
            cups.keep_seeds(season, drawn.seeds)
        facts["games"] = _replace_draft(current, [drawn.tables])


def _pools(night: Night, games: int) -> list[Pool]:
    pools = proposal_for(night).pools
    if not pools:
        raise Refusal("A draw needs at least two players who can sit together.", "too_few_players")
    if games_published(night) + games > MAX_GAMES:
        raise Refusal(f"A night has at most {MAX_GAMES} games.", "too_many_games")
    return pools


def _replace_draft(night: Night, drawn: list[Game]) -> list[int]:
    """Returns the games' numbers."""
    _delete_draft(night)
    first = games_published(night) + 1
    _add_draft(night, first, drawn)
    night.games = max(night.games, first + len(drawn) - 1)
    return list(range(first, first + len(drawn)))


def _add_draft(night: Night, first: int, drawn: list[Game]) -> None:
    spots = [
        (game_number, number, is_online)
        for game_number, game in enumerate(drawn, first)
        for number, (is_online, _) in enumerate(game, 1)
    ]
    tables = insert_for_ids(Table, ("game_number", "number", "online"), spots, night=night)
    seats = zip(tables, (members for game in drawn for _, members in game), strict=True)
    chairs = [(table, member) for table, members in seats for member in members]
    insert_many(Chair, ("table_id", "member_id"), chairs)


def _delete_draft(night: Night) -> None:
    Table.objects.filter(night=night, published=False).only("pk").delete()


def _draw_game(pools: Sequence[Pool], history: History, rng: Random, apart: Teams) -> Game:
    game: Game = []
    for pool in pools:
        ids = [player.id for player in pool.players]
        tables = (
            draw(ids, history, rng, apart) if len(pool.sizes) > 1 else [rng.sample(ids, len(ids))]
        )
        history.add(tables)
        game += [(pool.online, table) for table in tables]
    return game


def publish(night: Night, version: int) -> None:
    with seating_step(Kind.PUBLISHED, night, version) as (current, _):
        drafts = current.tables.filter(published=False)
        if by_rounds(current) and drafts.exists():
            rounds.check_draft_is_next(current)
        to_open = list(drafts.filter(online=True))
        if not drafts.update(published=True):
            raise Refusal("There is no draw to publish.", "no_draw")
        for table in to_open:
            table.published = True
            online.sync_game(table)


def discard(night: Night, version: int) -> None:
    with seating_step(Kind.DISCARDED, night, version) as (current, _):
        _delete_draft(current)

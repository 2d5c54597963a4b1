"""Drawing a night's tables, and publishing them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from random import Random

from django.db.models import Max

from core.refusal import Refusal
from leagues.limits import MAX_GAMES
from leagues.models import Chair, Night, Season, Table
from leagues.nights.services import online
from leagues.nights.services.check_in import Way, present, running
from leagues.seasons.services.finals import finalists
from leagues.seating.draw import draw
from leagues.seating.history import History
from leagues.seating.pools import Player, Pool, Proposal, propose, propose_final

Game = list[tuple[bool, list[int]]]  # each table: whether it is online, and who sits at it


@contextmanager
def reseating(night: Night, version: int) -> Iterator[Night]:
    """Like `running`, for a change that was decided while looking at this version."""
    with running(night) as current:
        if current.version != version:
            raise Refusal(
                "The seating changed while you were looking, so nothing was done. "
                "Here it is as it stands.",
                "stale",
            )
        yield current
        current.version += 1
        current.save(update_fields=["version", "games"])


def proposal_for(night: Night) -> Proposal:
    here = present(night)
    away = {row.member_id for row in here if row.checked_in == Way.ONLINE}
    members = finalists(night.season) if night.final else [row.member for row in here]
    division = divisions_of(night.season)
    players = [
        Player(each.pk, each.name, each.pk in away, each.user_id is not None, division[each.pk])
        for each in members
    ]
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


def history_of(season: Season) -> History:
    """Published tables: who finished at them or, until there is a result, who is seated."""
    tables = Table.objects.filter(night__season=season, night__cancelled=False, published=True)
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
    """Replace the draft with this many games, after any that are published."""
    pools = proposal_for(night).pools
    if not pools:
        raise Refusal("A draw needs at least two players who can sit together.", "too_few_players")
    if games_published(night) + games > MAX_GAMES:
        raise Refusal(f"A night has at most {MAX_GAMES} games.", "too_many_games")
    # The search takes a while, so it runs before the lock. Whoever checks in meanwhile is
    # shown as waiting for a seat.
    history = history_of(night.season)
    drawn = [_draw_game(pools, history, rng) for _ in range(games)]
    with reseating(night, version) as current:
        current.tables.filter(published=False).delete()
        first = games_published(current) + 1
        for game_number, game in enumerate(drawn, first):
            for number, (is_online, members) in enumerate(game, 1):
                table = current.tables.create(
                    game_number=game_number, number=number, online=is_online
                )
                Chair.objects.bulk_create(Chair(table=table, member_id=pk) for pk in members)
        current.games = max(current.games, first + games - 1)


def _draw_game(pools: Sequence[Pool], history: History, rng: Random) -> Game:
    game: Game = []
    for pool in pools:
        ids = [player.id for player in pool.players]
        tables = draw(ids, history, rng) if len(pool.sizes) > 1 else [rng.sample(ids, len(ids))]
        history.add(tables)
        game += [(pool.online, table) for table in tables]
    return game


def publish(night: Night, version: int) -> None:
    with reseating(night, version) as current:
        drafts = list(current.tables.filter(published=False))
        if not drafts:
            raise Refusal("There is no draw to publish.", "no_draw")
        for table in drafts:
            table.published = True
            table.save(update_fields=["published"])
            if table.online:
                online.sync_game(table)


def discard(night: Night, version: int) -> None:
    with reseating(night, version) as current:
        current.tables.filter(published=False).delete()

"""Online tables: ordinary games with kept seats, whose results arrive by themselves."""

from datetime import datetime
from functools import cache
from typing import Any

from django.utils import timezone

from core import jobs
from core.refusal import Refusal
from games.engine.rules import MIN_SEATS
from games.hooks import Title
from games.models import Event, Game, Seat
from games.services import events
from games.services.table import GameTable
from leagues import change
from leagues.clubs.access import may_see, member_of
from leagues.models import Member, Night, Result, Table
from leagues.models.tournament import tournament_of
from leagues.nights.services import no_shows, notices
from leagues.standings.services import figures, results

MAX_LABEL = 200


def sync_game(table: Table) -> None:
    """Make or re-seat a published online table's game. Call inside `changing_season`."""
    members = [chair.member for chair in table.chairs.select_related("member__user")]
    check_playable(table, members)
    players = [member.user for member in members if member.user]
    # A later game gets its deadline from `follow_season`, once every seat is settled.
    first = no_shows.first_deadline(table.night, _opened(table)) if table.game_number == 1 else None
    table.game = events.keep_seats(table.game_id, players, **_options(table, first))
    table.save(update_fields=["game"])


def check_playable(table: Table, members: list[Member]) -> None:
    if guest := next((member for member in members if member.user is None), None):
        raise Refusal(f"{guest} has no account, so cannot play online.", "no_account")
    if len(members) < MIN_SEATS:
        raise Refusal("An online table needs at least two players.", "too_few_players")
    if table.night.closed:
        raise Refusal("This night has closed, so no online game can begin.", "night_over")
    if len(members) > (most := table.night.season.rules.max_seats):
        raise Refusal(
            f"With this season’s rules an online table seats {most} at most.", "table_full"
        )


def drop_game(table: Table) -> None:
    """Before deleting a table or moving it into the room. Refused once it has been dealt."""
    if table.game_id:
        events.call_off(table.game_id)
        table.game = None
        table.save(update_fields=["game"])


def marks(table: Table) -> dict[str, Any]:
    """The fields that make a game one of this night's. Call inside `changing_season`."""
    night, title = table.night, _title(table)
    if night.event_id is None:
        night.refresh_from_db(fields=["event"])  # another of its tables may just have made it
    if night.event_id is None:
        night.event = Event.objects.create()
        night.save(update_fields=["event"])
    return {
        "event_id": night.event_id,
        "event_label": title.words[:MAX_LABEL],
        "event_link": title.link,
    }


def title_of(game: Game, viewer: Any = None, **_: Any) -> Title | None:
    table = Table.objects.select_related("night__season__club").filter(game=game).first()
    if table is None:
        return None
    club, title = table.night.season.club, _title(table)
    if tournament := tournament_of(club):
        theirs = tournament.for_club and viewer and member_of(tournament.for_club, viewer.pk)
        return (
            title._replace(link="") if tournament.members_only and viewer and not theirs else title
        )
    shut_out = viewer is not None and not may_see(club, member_of(club, viewer.pk))
    return title._replace(link="") if shut_out or table.night.season.deleted_at else title


def _title(table: Table) -> Title:
    if tournament := tournament_of(table.night.season.club):
        return tournament.title_of(table)
    return Title(f"{table.night.season.club} · {table.night} · {table}", table.get_absolute_url())


def _opened(table: Table) -> datetime:
    return table.game.created_at if table.game else timezone.now()


def _options(table: Table, no_show_at: datetime | None) -> dict[str, Any]:
    night, season = table.night, table.night.season
    tournament = tournament_of(season.club)
    return {
        "created_at": _opened(table),
        **marks(table),
        "event_ends_at": night.closes_at,
        "no_show_at": no_show_at,
        "house_rules": season.house_rules,
        "turn_seconds": season.turn_seconds,
        **(tournament.game_options() if tournament else {}),
    }


def follow_season(season_id: int, **_: Any) -> None:
    """Waiting rooms follow a moved or cancelled night, its results and its earlier games."""
    undealt = Table.objects.filter(night__season=season_id, game__isnull=False)
    undealt = undealt.filter(game__started_at=None, night__closed=False)
    deadlines = cache(no_shows.deadlines)
    for table in undealt.select_related("game", "night__season__club__tournament"):
        game, night = table.game, table.night
        options = _options(table, deadlines(night).get(table.pk))
        assert game is not None
        waiting = game.status == Game.Status.WAITING
        if night.cancelled or night.season.closed_at or night.season.deleted_at or table.result_id:
            if waiting:
                events.call_off(game.id)
        elif not waiting or any(getattr(game, name) != new for name, new in options.items()):
            events.amend(game.id, **options)


def note_deal(table: GameTable, seating: bool, **_: Any) -> None:
    """After a change to any game, on the moves' thread. So the league's part is left to a job."""
    if seating and table.dealt and (event_id := table.game.event_id):
        jobs.enqueue(announce_deal, key=str(event_id), event_id=event_id)


@jobs.task(urgent=True)
def announce_deal(event_id: int) -> None:
    for season_id in Night.objects.filter(event=event_id).values_list("season", flat=True):
        change.announce(season_id)


def record_finish(table: GameTable, **_: Any) -> None:
    """In the transaction that ends the game, which nothing in the league may refuse.

    It locks the table and not the season, since closing time locks the season before the game.
    """
    if not table.game.event_id:
        return
    ours = Table.objects.select_for_update().filter(game=table.game).first()
    if ours is None:
        return
    table.game.shared = True
    season, seats = ours.night.season, _placed_seats(ours, table)
    change.announce(season.pk)
    if season.closed_at or ours.result_id or len(seats) < MIN_SEATS:
        return
    source = Result.Source.TIME if table.state.stopped else Result.Source.ONLINE
    places = {member: seat.place or 0 for member, seat in seats.items()}
    results.stand(results.enter(ours, places, source, figures=figures.from_seats(seats)))
    notices.follow_tables(ours.night_id)


def _placed_seats(ours: Table, played: GameTable) -> dict[int, Seat]:
    """By member id."""
    chairs = list(ours.chairs.values_list("member__user", "member"))
    by_user = {user: member for user, member in chairs if user}
    # Someone who deleted their account in mid-game is still placed: chairs keep the seats' order.
    unlinked = (member for user, member in chairs if not user)
    seats = {}
    for seat in played.seats:
        member = by_user.get(seat.user_id or 0) or next(unlinked, None)
        if member and seat.place:
            seats[member] = seat
    return seats

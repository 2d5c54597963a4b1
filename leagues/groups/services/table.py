"""A group's table: the one that is open now, or else the next."""

from datetime import timedelta
from typing import Any

from django.utils import timezone

from accounts.models import User
from core import limits, rows
from core.refusal import Refusal
from games.hooks import Title
from games.models import Game
from games.services import pace, rematch, seating, standing
from games.services.table import GameTable
from leagues.clubs.services.clubs import changing_club
from leagues.groups.services import people
from leagues.models import Group, GroupGame

FIRST_SEATS = 4  # another is added for each person who finds them all taken
GAME_LEFT = timedelta(minutes=10)


def current(group: Group, user_id: int | None) -> GameTable | None:
    """A game that its players walked away from does not hold up the next one."""
    table = GameTable.load(group.game_id) if group.game_id else None
    if table and table.waiting:
        return None if standing.is_dead_end(table, user_id) else table
    if table is None or not table.playing:
        return None
    wanted = table.attended or table.seat_of(user_id)
    idle = timezone.now() - table.game.waiting_since
    return table if idle < (pace.ONE_SITTING if wanted else GAME_LEFT) else None


def sit_down(group: Group, user: User, *, after: Game | None = None) -> Game:
    """Or watch, if the cards are dealt. The club's lock is why two at once land at one table."""
    with changing_club(group.pk):
        if not (now := Group.standing.select_related("club").filter(pk=group.pk).first()):
            raise Refusal("That link does not work.", "shut_out")
        people.admit(now, user)
        table = current(now, user.pk)
        if table is None:
            return _open(now, user, after)
        standing.squeeze_in(table.game.id, user)
        return table.game


def options_of(group: Group) -> dict[str, Any]:
    return {
        "house_rules": group.season.house_rules,
        "turn_seconds": group.turn_seconds,
        "spectators": True,  # for whoever comes after the deal
        "public": False,
        "rated": False,
        "counts": False,
    }


def _open(group: Group, host: User, after: Game | None) -> Game:
    limits.NEW_TABLES.count(host.pk)
    if after and after.finished_at and timezone.now() - after.finished_at < pace.ONE_SITTING:
        game = _same_seats(group, host, after)
    else:
        game = seating.open_table(host, size=FIRST_SEATS, **options_of(group))
        # So that the last game's tally goes on, and its Play again knows of this one.
        Game.objects.filter(pk=group.game_id, status=Game.Status.FINISHED).update(rematch=game)
    group.games.create(game=game)
    group.game = game
    group.save(update_fields=["game"])
    return game


def _same_seats(group: Group, host: User, after: Game) -> Game:
    game = rematch.keep_the_seats(after.id, host)
    standing.set_terms(game.id, **options_of(group))
    late = group.club.members.filter(active=True, user__in=after.arrived, user__is_active=True)
    for user_id in late.values_list("user", flat=True):
        standing.keep_one_more(game.id, user_id)
    seating.join(game.id, host)
    gone = group.club.members.filter(active=False, user__seats__game=game)
    for user_id in gone.values_list("user", flat=True):
        seating.leave(game.id, user_id)
    return game


def group_at(game: Game) -> Group | None:
    if not rows.among(GroupGame, [game.pk]):  # as for most, and every ending asks several times
        return None
    return Group.standing.select_related("club").filter(games__game=game).first()


def title_of(game: Game, viewer: Any = None, **_: Any) -> Title | None:
    if (group := group_at(game)) is None:
        return None
    user_id = viewer and viewer.pk
    inside = user_id and group.club.members.filter(user=user_id, active=True).exists()
    return Title(group.club.name, group.link if inside else "")


def play_again(game: Game, user: User, **_: Any) -> Game | None:
    """Someone who is not in the group gets a table of their own, with the same rules."""
    if (group := group_at(game)) is None:
        return None
    if group.club.members.filter(user=user, active=True).exists():
        return sit_down(group, user, after=game)
    same = {name: getattr(game, name) for name in ("size", "house_rules", "turn_seconds")}
    theirs = Game.objects.filter(host=user, status=Game.Status.WAITING, in_group=None, **same)
    return theirs.filter(public=False).first() or seating.open_table(user, **same)

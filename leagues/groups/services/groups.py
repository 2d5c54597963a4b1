"""A group's life: keeping one after a game, its settings, and growing into a club."""

from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.text import slugify

from accounts import blocks, inbox
from accounts.models import Notice, User
from accounts.silence import check_may_speak
from core import limits
from core.refusal import Refusal
from games.models import Game
from games.services import seating, standing
from games.services.table import GameTable
from leagues.clubs.services import clubs
from leagues.clubs.services.clubs import changing_club
from leagues.groups.services import games, people, table, weekly
from leagues.models import Club, Group, GroupGame, Member, Table

SEASON_NAME = "Games so far"
MOST_REMATCHES = 20


@transaction.atomic
def start(user: User, name: str, time_zone: str, house_rules: Any = None) -> Group:
    if (current := user.lock_if_active()) is None:
        raise Refusal("This account is no longer active.", "account_inactive")
    people.check_may_run(current)
    check_may_speak(user.pk)
    limits.NEW_GROUPS.count(user.pk)
    # With a random end, so that no address tells outsiders that the group exists.
    slug = f"{slugify(name)[:40] or 'group'}-{get_random_string(8).lower()}"
    club = Club.objects.create(name=name, slug=slug, time_zone=time_zone)
    club.members.create(user=user, name=user.name, role=Member.Role.OWNER)
    season = club.seasons.create(name=SEASON_NAME, house_rules=house_rules or {}, final_size=0)
    return Group.objects.create(club=club, season=season)


def kept_as(game: Game) -> Group | None:
    """Even if it has grown into a club since."""
    found = Group.objects.filter(games__game=game, club__deleted_at=None)
    return found.select_related("club").first()


def players_to_keep(game: Game, user: User) -> list[User]:
    """The others who played, less anyone on the far side of a block."""
    players = User.objects.filter(seats__game=game, is_active=True).order_by("seats__number")
    apart = blocks.kept_apart([each.pk for each in players])
    return [each for each in players if each != user and {each.pk, user.pk} not in apart]


def keep(game_id: str, user: User, name: str, time_zone: str) -> Group:
    """The game's lock is why two players who both keep it make one group."""
    with transaction.atomic():
        played = GameTable.load(game_id, lock=True)
        game = played.game
        played.own_seat(user.pk)
        if not played.finished:
            raise Refusal("A group can be kept once its game has finished.", "not_finished")
        if kept := kept_as(game):
            raise Refusal(f"This game has been kept already, as {kept}.", "kept_already")
        group = start(user, name, time_zone, game.house_rules)
        others = players_to_keep(game, user)
        for other in others:
            people.admit(group, other)
        _adopt(group, game, user)
        games.count_finished(group)
        told = [other.pk for other in others]
        inbox.tell(KEPT, told, str(group.pk), sender=user.pk, group=group.pk)
        seating.show_afresh(game_id)  # the others' button now leads to the scoreboard
    return group


def _adopt(group: Group, game: Game, user: User) -> None:
    """With the rematches that have followed it, since someone may have pressed Play again."""
    for _ in range(MOST_REMATCHES):
        GroupGame.objects.update_or_create(game=game, defaults={"group": group, "table": None})
        group.game = game
        following = game.rematch
        if not following or kept_as(following) or not following.seats.filter(user=user).exists():
            break
        if following.status in Game.UNFINISHED and (following.rated or following.public):
            break  # it was offered on other terms than a group's table is
        game = following
    Game.objects.filter(pk=game.pk, status__in=Game.UNFINISHED).update(spectators=True)
    group.save(update_fields=["game"])


def _describe_kept(notice: Notice) -> inbox.Told | None:
    if not (notice.sender and (group := weekly.group_in(notice))):
        return None
    return inbox.Told(
        f"{notice.sender.name} kept your table as a group: {group}",
        group.get_absolute_url(),
        "It has one link and a scoreboard. You can leave at any time.",
    )


KEPT = inbox.kind("group_kept", "Being added to a group", _describe_kept, mail=False)


def change(group: Group, **settings: Any) -> None:
    """Any of name, time_zone, house_rules, turn_seconds, weekday and time."""
    with changing_club(group.pk):
        group = Group.objects.select_related("club", "season").get(pk=group.pk)
        homes = {"name": group.club, "time_zone": group.club, "house_rules": group.season}
        for field, value in settings.items():
            setattr(row := homes.get(field, group), field, value)
            row.save(update_fields=[field])
        if settings.keys() & {"weekday", "time", "time_zone"}:
            group.meets_at = weekly.next_meeting(group, timezone.now())
            group.save(update_fields=["meets_at"])
        if group.game_id and settings.keys() & {"house_rules", "turn_seconds"}:
            standing.set_terms(group.game_id, **table.options_of(group))


def check_may_grow(group: Group) -> None:
    runners = people.runners(group)
    if runners and not any(runner.user and runner.user.is_staff for runner in runners):
        clubs.check_may_start(runners[0].user or User())
    for runner in runners:
        try:
            clubs.check_may_own_another(runner.user or User())
        except Refusal as refusal:
            raise Refusal(f"{runner} owns too many clubs already.", refusal.code) from None


def grow(group: Group) -> None:
    with changing_club(group.pk):
        if Group.standing.filter(pk=group.pk).exists():
            check_may_grow(group)
            games.count_finished(group)
            Group.objects.filter(pk=group.pk).update(grown_at=timezone.now())


def check_may_shrink(group: Group) -> None:
    """A group's pages could not show what a club has done."""
    club = group.club
    nights = group.season.nights.filter(closed=False)
    unplayed = Table.objects.filter(night__season=group.season, result=None)
    if (
        club.steps.filter(at__gt=group.grown_at).exists()
        or club.seasons.exclude(pk=group.season_id).exists()
        or club.public
        or nights.exists()
        or unplayed.exists()
    ):
        raise Refusal("It has been used as a club since, so it stays one.", "overtaken")


def shrink(group: Group) -> None:
    """Undoes `grow`."""
    with changing_club(group.pk):
        group = Group.objects.select_related("club", "season").get(pk=group.pk)
        if group.grown_at:
            check_may_shrink(group)
            group.grown_at, group.meets_at = None, weekly.next_meeting(group, timezone.now())
            group.save(update_fields=["grown_at", "meets_at"])

"""An invitation is a kept seat, and a notice that lasts as long as the seat is kept."""

from typing import Any

from django.db import transaction
from django.db.models import Count, F
from django.urls import reverse

from accounts import inbox
from accounts.models import Notice, User
from core import limits
from core.refusal import Refusal
from games.display.words.house_rules import rules_name
from games.display.words.lists import listed
from games.forms import NewTableForm
from games.models import Game
from games.services import by_name, seating
from games.services.table import GameTable
from lobby.people import friends

USUAL_TABLE = {"size": "4", "preset": "standard"}


@transaction.atomic
def invite(host: User, other: User, game_id: str = "") -> Game:
    """To this table, or else to the host's latest with a free seat, or else to a new one."""
    if host.pk == other.pk:
        raise Refusal("That is your own account.", "yourself")
    friends.check_not_blocking(host, other)
    if host.guest and not friends.are_friends(host.pk, other.pk):
        raise Refusal("A guest can invite only friends by name. Send the link instead.", "guest")
    game_id = game_id or _table_for(host, other).id
    if by_name.invite(game_id, host.pk, other.pk):
        limits.INVITATIONS_TO_ONE.count((host.pk, other.pk))
        limits.INVITATIONS.count(host.pk)
        inbox.withdraw(INVITED, game_id, [other.pk])  # an earlier one would hold this one back
        inbox.tell(INVITED, [other.pk], game_id, sender=host.pk)
    return Game.objects.get(pk=game_id)


def _table_for(host: User, other: User) -> Game:
    """Never a group's table, since playing there would make them one of the group."""
    rooms = Game.objects.filter(host=host, status=Game.Status.WAITING, in_group=None)
    rooms = rooms.order_by("-created_at")
    suitable = rooms.filter(rated=False) if other.guest else rooms
    with_room = suitable.alias(taken=Count("seats")).filter(taken__lt=F("size"))
    if found := rooms.filter(seats__user=other).first() or with_room.first():
        return found
    friends.lock_both(host, other)  # or two who invite each other at once would deadlock
    limits.NEW_TABLES.count(host.pk)
    friendly = {"access": "link", "rated": ""}
    form = NewTableForm(host.profile.last_table | friendly)
    if not form.is_valid():
        form = NewTableForm(USUAL_TABLE | friendly)
        form.full_clean()
    return seating.open_table(host, **form.table_options())


def accept(table: GameTable, user: User) -> None:
    """Unlike following the link, this takes no seat but the one that was offered."""
    if not table.seat_of(user.pk) or table.game.status == Game.Status.CLOSED:
        raise Refusal("That invitation is no longer open.", "not_invited")
    seating.join(table.game.id, user)


@transaction.atomic
def decline(game_id: str, user: User) -> None:
    if by_name.decline(game_id, user.pk):
        inbox.withdraw(INVITED, game_id, [user.pk])
        _tell_host(Game.objects.get(pk=game_id), user.pk, came=False)


def _tell_host(game: Game, user_id: int, *, came: bool) -> None:
    key = f"{game.id}:{user_id}"
    inbox.withdraw(ANSWERED, key)
    if game.host_id and game.host_id != user_id and game.status == Game.Status.WAITING:
        inbox.tell(ANSWERED, [game.host_id], key, sender=user_id, came=came)


def tell_of_rematch(game: Game, user_ids: list[int], **_: Any) -> None:
    """Past a limit the seat is still kept, but in silence."""
    host_id = game.host_id
    to_tell = [
        user_id for user_id in user_ids if limits.INVITATIONS_TO_ONE.allows((host_id, user_id))
    ]
    inbox.tell(INVITED, to_tell, game.id, sender=host_id)


def follow_table(table: GameTable, seating: bool, **_: Any) -> None:
    """Take back the notices of seats no longer kept, and call a host who has wandered off."""
    if not seating or table.game.event_id:
        return
    notices = Notice.objects.filter(kind=INVITED.code, key=table.game.id)
    if told := list(notices.values_list("user", "sender")):
        table = GameTable.load(table.game.id)  # it may have changed again since
    for user_id, sender_id in told:
        seat = table.seat_of(user_id)
        if seat and not seat.reserved:  # they came, so it was no pestering
            limits.INVITATIONS_TO_ONE.forgive((sender_id, user_id))
            if (host := table.seat_of(table.game.host_id)) and not host.connected:
                _tell_host(table.game, user_id, came=True)
        if not (seat and seat.reserved and table.waiting):
            inbox.withdraw(INVITED, table.game.id, [user_id])


def _waiting_room(game_id: str, notice: Notice) -> GameTable | None:
    try:
        table = GameTable.load(game_id)
    except Game.DoesNotExist:
        return None
    return table if table.waiting and notice.sender and notice.sender.is_active else None


def _describe_invitation(notice: Notice) -> inbox.Told | None:
    table, sender = _waiting_room(notice.key, notice), notice.sender
    seat = table and table.seat_of(notice.user_id)
    if not (table and sender and seat and seat.reserved) or seat.unannounced:
        return None
    game = table.game
    others = [each.label for each in table.seats if each.user_id not in (seat.user_id, sender.pk)]
    about = (
        f"With {listed(others)}" if others else "",
        "Rated" if game.rated else rules_name(game.rules),
        f"{game.turn_seconds} s a turn" if game.turn_seconds else "No clock",
    )
    before = None if seat.invited else Game.objects.filter(rematch=game).first()
    return inbox.Told(
        f"{sender.name} invites you to play"
        if seat.invited
        else f"{sender.name} asks for a rematch",
        game.get_absolute_url(),
        " · ".join(filter(None, about)),
        (
            inbox.Action("Not now", reverse("invitation_decline", args=[game.id])),
            inbox.Action("Sit down", reverse("invitation_accept", args=[game.id]), main=True),
        ),
        said_at=before.get_absolute_url() if before else "",
    )


def _describe_answer(notice: Notice) -> inbox.Told | None:
    table, sender = _waiting_room(notice.key.partition(":")[0], notice), notice.sender
    if not (table and sender and table.seat_of(notice.user_id)):
        return None
    seat, link = table.seat_of(sender.pk), table.game.get_absolute_url()
    if not notice.facts["came"]:
        return None if seat else inbox.Told(f"{sender.name} said not now to your game", link)
    if seat is None or seat.reserved:
        return None
    return inbox.Told(f"{sender.name} has sat down at your table", link)


INVITED = inbox.kind("invited", "An invitation to a table", _describe_invitation, asks=True)
ANSWERED = inbox.kind(
    "invitation_answered", "An answer to your invitation", _describe_answer, mail=False
)

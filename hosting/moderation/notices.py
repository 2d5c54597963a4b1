"""Telling people what staff have done that touches them."""

from datetime import timedelta

from django.urls import reverse
from django.utils import dateformat, timezone

from accounts import inbox
from accounts.models import Notice
from games.models import Seat
from hosting.models import StaffAction
from leagues.models import Member

Kind = StaffAction.Kind
# A suspended person reads why when they try to sign in.
SENTENCES: dict[str, str] = {
    Kind.WARN: "The site’s staff have warned you.",
    Kind.SILENCE: "The site’s staff have silenced you until {until}.",
    Kind.RENAME: "The site’s staff have removed your display name.",
    Kind.ANNUL: "The site’s staff have annulled rated games of yours.",
    Kind.HIDE_CLUB: "The site’s staff have made your club private, as {name}.",
}
NEW_USERNAME = "The site’s staff have changed your username. Sign in as {username} from now on."
POINTS_BACK = "Rated games that you played have been annulled, and no longer count in your rating."


def tell_of(action: StaffAction) -> None:
    if action.kind in SENTENCES and action.user_id:
        inbox.tell(FROM_STAFF, [action.user_id], str(action.pk))


def tell_owners(action: StaffAction) -> None:
    owners = Member.objects.filter(club=action.club, role=Member.Role.OWNER, user__isnull=False)
    inbox.tell(FROM_STAFF, list(owners.values_list("user", flat=True)), str(action.pk))


def tell_opponents(action: StaffAction) -> None:
    theirs = Seat.objects.filter(user=action.user, game__annulled=True).values_list(
        "game", flat=True
    )
    seats = Seat.objects.filter(game__in=theirs, user__isnull=False).exclude(user=action.user)
    games = set(action.after["games"])
    people = {user for game, user in seats.values_list("game", "user") if game in games}
    inbox.tell(FROM_STAFF, people, str(action.pk))


def withdraw(action: StaffAction) -> None:
    inbox.withdraw(FROM_STAFF, str(action.pk))
    if action.user_id and _new_username(action):
        inbox.tell(FROM_STAFF, [action.user_id], str(action.pk))


def _new_username(action: StaffAction) -> bool:
    return action.before.get("username") != action.after.get("username")


def _describe(notice: Notice) -> inbox.Told | None:
    action = StaffAction.objects.filter(pk=int(notice.key)).first()
    if action and _new_username(action):
        sentence = NEW_USERNAME.format(username=notice.user.username)
        return inbox.Told(sentence, reverse("account"), "" if action.undone_at else action.reason)
    if action is None or action.undone_at:
        return None
    if action.kind == Kind.ANNUL and notice.user_id != action.user_id:
        return inbox.Told(POINTS_BACK, reverse("history"))
    until = action.until and dateformat.format(timezone.localtime(action.until), "j F Y, H:i")
    sentence = SENTENCES[action.kind].format(until=until, name=action.after.get("name"))
    return inbox.Told(sentence, reverse("terms"), action.reason)


FROM_STAFF = inbox.kind(
    "from_staff", "A word from the site’s staff", _describe, lasts=timedelta(days=1)
)

"""Staff actions in words: as a button, and as a line of the log."""

from django.utils import dateformat, timezone

from accounts.models import DELETED_NAME
from hosting.models import StaffAction

Kind = StaffAction.Kind
# The button, and what pressing it does.
OFFERS: dict[str, tuple[str, str]] = {
    Kind.WARN: ("Warn", "They get your words in their inbox."),
    Kind.SILENCE: (
        "Silence",
        "They can play, but not chat, post, write to a club or change their name. Nor can they "
        "start, rename or describe a club, a group or a tournament.",
    ),
    Kind.RENAME: ("Rename", "Any display name is removed. Their past games follow."),
    Kind.SUSPEND: ("Suspend", "They are shut out at once, and read why when they come back."),
    Kind.LIFT: ("Lift the suspension", "They can sign in again at once."),
    Kind.ANNUL: (
        "Annul rated games",
        "Everyone’s rating is worked out again without those games. The games stay in history.",
    ),
    Kind.APPOINT: ("Make staff", "They can deal with reports and people, but not change the site."),
    Kind.STAND_DOWN: ("Remove from staff", "They can no longer open this desk."),
    Kind.HIDE_CLUB: ("Make the club private", "Only its members see it, and its description goes."),
    Kind.DISMISS: ("Close with no action", "Nobody is told."),
}
DONE: dict[str, str] = {
    Kind.WARN: "Warned {name}",
    Kind.SILENCE: "Silenced {name} until {until}",
    Kind.RENAME: "Renamed {name}, who was {was}",
    Kind.SUSPEND: "Suspended {name} until {until}",
    Kind.LIFT: "Lifted the suspension of {name}",
    Kind.ANNUL: "Annulled rated games of {name}: {games}",
    Kind.APPOINT: "Made {name} staff",
    Kind.STAND_DOWN: "Removed {name} from staff",
    Kind.HIDE_CLUB: "Made the club {was} private, as {club}",
    Kind.DISMISS: "Closed a report with no action",
    Kind.SETTINGS: "Changed settings: {settings}",
    Kind.INVITE: "Made an invitation link that lasts until {until}",
}
OLD_NAMES = ("name", "display_name", "username")
SUSPENDED_FOR_GOOD = "Suspended {name} until it is lifted"
SETTINGS = {
    "name": "name",
    "contact": "contact",
    "notice": "notice",
    "joining": "who may join",
    "guests": "guests",
    "club_starters": "who may start a club",
    "tournament_starters": "who may schedule a tournament",
    "backups_kept": "backups",
    "about": "the About page",
    "privacy": "the Privacy page",
    "terms": "the Terms page",
}


def in_a_sentence(action: StaffAction) -> str:
    for_good = action.kind == Kind.SUSPEND and action.until is None
    return (SUSPENDED_FOR_GOOD if for_good else DONE[action.kind]).format(
        name=action.user.name if action.user else "",
        until=action.until and dateformat.format(timezone.localtime(action.until), "j F Y, H:i"),
        was=" / ".join(filter(None, map(action.before.get, OLD_NAMES))) or DELETED_NAME,
        games=len(action.after.get("games", ())),
        club=action.after.get("name"),
        settings=", ".join(SETTINGS.get(name, name) for name in action.after),
    )

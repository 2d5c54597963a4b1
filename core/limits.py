"""Every rate limit, counted in the default cache. docs/limits.md lists them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from hashlib import sha256
from typing import Any, TypeVar, cast

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from core.refusal import Refusal

MINUTE, HOUR, DAY = 60, 60 * 60, 24 * 60 * 60
TRY_LATER = "That was too many tries in a short time. Wait a few minutes, then try again."

View = TypeVar("View", bound=Callable[..., Any])


class TooFast(Refusal):
    """Left uncaught by a view, it becomes a page with status 429."""


@dataclass
class Limit:
    name: str
    rate: tuple[int, int]  # so many in so many seconds
    sentence: str = TRY_LATER

    def allows(self, who: object) -> bool:
        return allow(f"{self.name}:{who}", *self.rate)

    def count(self, who: object) -> None:
        if not self.allows(who):
            raise TooFast(self.sentence, "too_fast")

    def forgive(self, who: object) -> None:
        cache.delete(_counter(f"{self.name}:{who}", self.rate[1]))


REQUESTS = Limit("request", (1200, MINUTE))

PREFERENCES = Limit("preferences", (60, MINUTE))
SETTINGS = Limit("settings", (20, MINUTE))
DOWNLOADS = Limit("download", (3, 10 * MINUTE))
INBOX = Limit("inbox", (240, MINUTE))
NOTICE_MAILS = Limit("notice-mail", (30, DAY))  # to one person
NOTICE_MAILS_FROM_ONE = Limit("notice-mail-from", (5, DAY))  # to one person, from another
PUSHES = Limit("push", (60, HOUR))  # to one person
DELETIONS = Limit("delete", (10, 10 * MINUTE))
CODE_REQUESTS = Limit("code-request", (100, 10 * MINUTE))  # from one network address
CODES_TO_AN_INBOX = Limit(
    "code-inbox", (5, HOUR), "That is too many codes for one address. Try again in an hour."
)
CODE_TRIES = Limit("code-try", (5, 10 * MINUTE))  # at one code, in as long as it lasts
PASSKEY_CHALLENGES = Limit("passkey-challenge", (120, MINUTE))
PASSKEY_CHANGES = Limit("passkey", (20, MINUTE))
NEW_PASSWORDS = Limit("new-password", (10, MINUTE))
NEW_GUESTS = Limit(
    "new-guest",
    (300, HOUR),  # for one address, which a whole club may share
    "Too many guests have come from this network. Make an account, or try again in an hour.",
)
NAMES_AT_THE_DOOR = Limit("door", (240, MINUTE))

NEW_TABLES = Limit(
    "new-table",
    (30, 10 * MINUTE),
    "That is a lot of new tables. Play at one you have, or try again in ten minutes.",
)
QUEUE_JOINS = Limit(
    "queue-join",
    (30, 10 * MINUTE),
    "You have joined the queue many times. Try again in ten minutes.",
)
QUEUE_ANSWERS = Limit("queue-answer", (60, MINUTE))
COMMANDS = Limit(
    "command", (600, 10), "That is too many taps at once. Wait a few seconds and try again."
)
POLLS = Limit("poll", (100, 10), "Too many requests. Wait a few seconds.")
CHAT = Limit("chat", (8, 15), "That is a lot of messages. Wait a few seconds.")
HINTS = Limit("hint", (60, MINUTE), "That is a lot of hints. Try again in a minute.")

SEARCHES = Limit("search", (120, MINUTE))
PEOPLE_CHANGES = Limit("people", (60, MINUTE))
FRIEND_REQUESTS = Limit("befriend", (30, DAY), "That is enough friend requests for one day.")
REQUESTS_TO_ONE = Limit(
    "befriend-one", (2, 7 * DAY), "You have asked them twice lately. Try again in a week."
)
INVITATIONS = Limit("invite", (40, HOUR), "That is a lot of invitations. Try again in an hour.")
INVITATIONS_TO_ONE = Limit(
    "invite-one",
    (3, HOUR),
    "You have invited them three times without their coming. Try again in an hour.",
)

FINISHED_GAMES = Limit("finished-game", (60, MINUTE))
REPLAY_STEPS = Limit("replay", (300, 10))
SHARES = Limit("share", (30, MINUTE))
LEARNING = Limit("learning", (240, MINUTE))
ACCURACY_GRAPHS = Limit("accuracy", (30, MINUTE))
HISTORY_EXPORTS = Limit("history-export", (10, 10 * MINUTE))

REPORTS = Limit("report", (10, DAY), "That is enough reports for one day.")
DESK = Limit("desk", (240, MINUTE))
TEST_MAILS = Limit("test-mail", (10, HOUR), "That is enough tests for one hour.")

NEW_CLUBS = Limit("new-club", (10, DAY), "That is enough new clubs for one day.")
CLUB_JOINS = Limit("join-club", (30, HOUR), "That is too many tries at joining. Wait an hour.")
CLUB_CHANGES = Limit("club", (600, MINUTE), "That is too many changes at once. Wait a minute.")
NEWS_POSTS = Limit("news-post", (20, DAY), "That is enough posts for one club in one day.")
NEW_GROUPS = Limit("new-group", (10, DAY), "That is enough new groups for one day.")
NEW_TOURNAMENTS = Limit("new-tournament", (10, DAY), "That is enough new tournaments for one day.")
TOURNAMENT_CHANGES = Limit(
    "tournament", (10, HOUR), "That is a lot of changes to one tournament. Try again in an hour."
)
GROUP_REMINDERS = Limit("group-reminder", (3, DAY))  # of one group, whose time keeps changing
NEW_PHONE_LINKS = Limit("new-phone", (10, DAY), "That is enough links for new phones for one day.")
STANDINGS = Limit("standings", (240, MINUTE))
_SHEETS = "That is too many spreadsheets at once. Wait a minute."
SHEET_READS = Limit("sheet-read", (30, MINUTE), _SHEETS)
SHEET_PREVIEWS = Limit("sheet-preview", (60, MINUTE), "That is too many changes. Wait a minute.")
SHEET_EXPORTS = Limit("sheet-export", (30, MINUTE), _SHEETS)
BIG_SCREENS = Limit("screen", (120, MINUTE))
REMINDERS = Limit("reminder", (5, DAY))  # to one address

# allauth counts these itself. A whole club shares one address (ip), so the tight limits are per
# account (key, user).
SIGNING_IN = {
    "signup": "100/m/ip,500/h/ip",
    "login": "120/m/ip",
    "login_failed": "60/m/ip,600/h/ip,10/10m/key",
    "reset_password": "30/m/ip,100/h/ip,5/h/key",
    "reset_password_from_key": "60/m/ip",
    "manage_email": "10/m/user,30/h/user",
    "confirm_email": "3/10m/key",
}


def limited(limit: Limit, only: str = "") -> Callable[[View], View]:
    """Count each call against whoever asks, or `only` those made by one method.

    The first argument of what it guards is a request, or has one as `.request`.
    """

    def guard(view: View) -> View:
        @wraps(view)
        def counted(first: Any, *args: Any, **kwargs: Any) -> Any:
            request = getattr(first, "request", first)
            if only in ("", request.method):
                limit.count(asker(request))
            return view(first, *args, **kwargs)

        return cast(View, counted)

    return guard


def asker(request: HttpRequest) -> object:
    return request.user.pk or request.META.get("REMOTE_ADDR")


def allow(key: str, limit: int, seconds: int) -> bool:
    """Count one use of `key`; true for the first `limit` within `seconds` of the first."""
    counter = _counter(key, seconds)
    try:
        uses = cache.incr(counter)
    except ValueError:  # no window is open
        return limit > 0 if cache.add(counter, 1, seconds) else allow(key, limit, seconds)
    if uses == 1:  # it ended in mid-count, and Redis began another that would never end
        cache.touch(counter, seconds)
    return uses <= limit


def _counter(key: str, seconds: int) -> str:
    """Hashed, so that a key may hold any text of any length."""
    return f"limit:{seconds}:{sha256(key.encode(errors='replace')).hexdigest()}"


class RequestLimit(MiddlewareMixin):
    """A ceiling over every page, so that one with no limit of its own still has one."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        return None if REQUESTS.allows(asker(request)) else _too_fast(request, REQUESTS.sentence)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return _too_fast(request, str(error)) if isinstance(error, TooFast) else None


def _too_fast(request: HttpRequest, sentence: str) -> HttpResponse:
    return render(request, "429.html", {"sentence": sentence}, status=429)

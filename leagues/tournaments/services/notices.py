"""What a tournament tells its entrants through the inbox."""

from collections.abc import Iterable
from datetime import timedelta

from django.urls import reverse
from django.utils import timezone
from django.utils.dateformat import format as format_date

from accounts import inbox
from accounts.inbox import Action, Told
from accounts.models import Notice
from core import jobs
from games.models import Game, Seat
from leagues.models import Attendance
from leagues.models.tournament import Tournament
from leagues.tournaments.services.change import whole

State, Way = Tournament.State, Attendance.Way
EARLY_CALL, LAST_CALL = timedelta(hours=1), timedelta(minutes=5)
DAY = timedelta(days=1)
TABLES_AT_ONCE = 5


def tell(
    kind: inbox.Kind, tournament: Tournament, user_ids: Iterable[int | None] | None = None
) -> None:
    """Everyone who has entered, or only these. Once for each starting time and round."""
    if user_ids is None:
        entered = tournament.night.attendance.filter(coming=Way.ONLINE)
        user_ids = entered.values_list("member__user", flat=True)
    inbox.tell(kind, [each for each in user_ids if each], key_of(tournament))


def key_of(tournament: Tournament) -> str:
    return f"{tournament.pk}:{tournament.night.moves}:{tournament.round}"


@jobs.task(atomic=True, urgent=True)
def call_to_tables(game_ids: list[str]) -> None:
    for game_id in game_ids[:TABLES_AT_ONCE]:
        awaited = Seat.objects.filter(game=game_id, game__status=Game.Status.WAITING)
        inbox.tell(SEATED, list(awaited.values_list("user", flat=True)), game_id)
    if rest := game_ids[TABLES_AT_ONCE:]:
        jobs.enqueue(call_to_tables, game_ids=rest)


def _about(notice: Notice, *states: str) -> Tournament | None:
    """While it is in one of these states, has not been changed again, and has them entered."""
    pk, moves, _ = notice.key.split(":")
    return (
        whole()
        .filter(pk=int(pk), state__in=states, night__moves=int(moves))
        .filter(
            night__attendance__member__user=notice.user_id, night__attendance__coming=Way.ONLINE
        )
        .first()
    )


def _when(tournament: Tournament, notice: Notice) -> str:
    zone = notice.user.profile.time_zone or tournament.club.time_zone
    with timezone.override(zone):
        return format_date(timezone.localtime(tournament.night.starts_at), r"l j F \a\t H:i T")


def _describe_reminder(notice: Notice) -> Told | None:
    if (tournament := _about(notice, State.COMING)) is None:
        return None
    if notice.kind == SOON.code and tournament.night.starts_at - timezone.now() <= LAST_CALL:
        return None
    return Told(
        f"{tournament} starts on {_when(tournament, notice)}"
        if notice.kind == SOON.code
        else f"{tournament} is about to start",
        tournament.get_absolute_url(),
        "It starts with those who have the site open.",
    )


def _describe_change(notice: Notice) -> Told | None:
    if tournament := _about(notice, State.COMING):
        sentence = f"{tournament} has changed. It starts on {_when(tournament, notice)}"
        return Told(sentence, tournament.get_absolute_url(), "You are still entered.")
    if tournament := _about(notice, State.CANCELLED):
        return Told(f"{tournament} has been cancelled", tournament.get_absolute_url())
    return None


def _describe_too_few(notice: Notice) -> Told | None:
    if (tournament := _about(notice, State.TOO_FEW)) is None:
        return None
    sentence = f"Too few came for {tournament}, so it is off this time"
    return Told(sentence, tournament.get_absolute_url(), "Thank you for entering.")


def _describe_table(notice: Notice) -> Told | None:
    seats = Seat.objects.filter(game=notice.key, game__status=Game.Status.WAITING)
    if (seat := seats.filter(user=notice.user_id).select_related("game").first()) is None:
        return None
    return Told(
        "Your tournament table is ready", seat.game.get_absolute_url(), seat.game.event_label
    )


def _describe_missed(notice: Notice) -> Told | None:
    if (tournament := _about(notice, *Tournament.UNDER_WAY)) is None:
        return None
    theirs = tournament.night.attendance.filter(member__user=notice.user_id, checked_in=Way.ABSENT)
    later = Notice.objects.filter(
        user=notice.user_id, kind=notice.kind, key__startswith=f"{tournament.pk}:", pk__gt=notice.pk
    )
    if not theirs.exists() or later.exists():
        return None
    sentence, link = (
        f"You were away, so {tournament} has gone on without you",
        tournament.get_absolute_url(),
    )
    if tournament.is_cup or tournament.round >= tournament.rounds:
        return Told(sentence, link, "You can still watch.")
    again = Action("Rejoin", reverse("tournament_enter", args=[tournament.club.slug]), True)
    return Told(sentence, link, actions=(again,))


def _describe_podium(notice: Notice) -> Told | None:
    tournament = whole().get(pk=int(notice.key.partition(":")[0]))
    if (trophy := tournament.trophies.filter(user=notice.user_id).first()) is None:
        return None
    sentences = {1: "You won {}", 2: "You came second in {}", 3: "You came third in {}"}
    sentence = sentences[trophy.place].format(tournament)
    return Told(sentence, tournament.get_absolute_url(), "The trophy is on your profile.")


SOON = inbox.kind(
    "tournament_soon", "A tournament, an hour before", _describe_reminder, lasts=EARLY_CALL
)
STARTING = inbox.kind(
    "tournament_starting",
    "A tournament, five minutes before",
    _describe_reminder,
    mail=False,
    lasts=LAST_CALL,
)
CHANGED = inbox.kind(
    "tournament_changed", "A tournament changed or cancelled", _describe_change, lasts=DAY
)
TOO_FEW = inbox.kind(
    "tournament_too_few", "Too few came to a tournament", _describe_too_few, mail=False
)
SEATED = inbox.kind(
    "tournament_table",
    "Your tournament table is ready",
    _describe_table,
    mail=False,
    lasts=timedelta(minutes=2),
    asks=True,
)
MISSED = inbox.kind(
    "tournament_missed", "A tournament went on without you", _describe_missed, mail=False
)
PODIUM = inbox.kind("tournament_podium", "A trophy", _describe_podium, mail=False, lasts=DAY)

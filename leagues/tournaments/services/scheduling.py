"""Scheduling a tournament, changing it, cancelling it, and laying on next week's."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.text import slugify

from accounts.models import User
from accounts.silence import check_may_speak
from core import site
from core.models import Site
from core.refusal import Refusal
from games.engine import Rules
from leagues.clubs.access import member_of
from leagues.clubs.services.clubs import changing_club
from leagues.models import Club, Season
from leagues.models.tournament import Tournament, a_real_club
from leagues.scoring.points import WIN
from leagues.tournaments.services import entries, notices
from leagues.tournaments.services.change import changing_tournament

State = Tournament.State
MOST_COMING = 5  # made by one person
LEAST_NOTICE, MOST_NOTICE = timedelta(minutes=1), timedelta(days=90)
# A tournament ends by itself, so its night's closing time is only kept out of the way.
NIGHT_LASTS = timedelta(days=3650)


@dataclass(frozen=True)
class Terms:
    """What its maker chooses."""

    name: str
    starts_at: datetime
    format: str = Season.Format.SWISS
    about: str = ""
    rounds: int = 3
    rules: Rules = Rules()  # noqa: RUF009
    turn_seconds: int = 30
    round_seconds: int = 900
    rated: bool = False
    weekly: bool = False
    for_club: Club | None = None


def terms_of(tournament: Tournament) -> Terms:
    club, season = tournament.club, tournament.season
    own = ("rounds", "round_seconds", "rated", "weekly", "for_club")
    return Terms(
        name=club.name,
        about=club.about,
        starts_at=tournament.night.starts_at,
        format=season.format,
        rules=season.rules,
        turn_seconds=season.turn_seconds,
        **{name: getattr(tournament, name) for name in own},
    )


def clubs_of(user: User) -> list[Club]:
    """Those that this person can hold one for."""
    theirs = Club.objects.filter(a_real_club(), members__user=user, members__active=True)
    return list(theirs)


def check_account_may_schedule(user: User) -> None:
    if site.current().tournament_starters == Site.Starters.STAFF and not user.is_staff:
        sentence = (
            "Only the site’s staff can schedule a tournament here. Ask whoever runs this site."
        )
        raise Refusal(sentence + site.current().contact_line, "staff_only")
    if user.guest:
        raise Refusal("Only someone with an account can schedule a tournament.", "guest_cannot_run")


def check_may_schedule(user: User) -> None:
    check_account_may_schedule(user)
    if Tournament.objects.filter(maker=user, state=State.COMING).count() >= MOST_COMING:
        raise Refusal(
            f"You have {MOST_COMING} tournaments to come, which is the most at once.",
            "too_many_tournaments",
        )


@transaction.atomic
def schedule(maker: User, terms: Terms, time_zone: str = "UTC") -> Tournament:
    if maker.lock_if_active() is None:  # so that the count holds
        raise Refusal("This account is no longer active.", "account_inactive")
    check_may_schedule(maker)
    check_may_speak(maker.pk)
    _check_time(terms.starts_at)
    _check_rules(terms)
    if terms.for_club and terms.for_club not in clubs_of(maker):
        raise Refusal("You can hold a tournament only for a club that you are in.", "not_member")
    return lay_on(maker, terms, time_zone)


def _check_time(starts_at: datetime) -> None:
    if starts_at < timezone.now() + LEAST_NOTICE:
        raise Refusal("Pick a time at least a minute from now.", "too_soon")
    if starts_at > timezone.now() + MOST_NOTICE:
        raise Refusal(f"Pick a time within {MOST_NOTICE.days} days.", "too_far")


def _check_rules(terms: Terms) -> None:
    if terms.rated and terms.rules != Rules():
        raise Refusal("A rated tournament needs the standard rules.", "cannot_be_rated")


def lay_on(maker: User, terms: Terms, time_zone: str, **more: Any) -> Tournament:
    """With no questions asked."""
    slug = f"{slugify(terms.name)[:40] or 'tournament'}-{get_random_string(8).lower()}"
    club = Club.objects.create(name=terms.name, slug=slug, time_zone=time_zone)
    # The one player who comes to a table has won it.
    season = club.seasons.create(name=terms.name, final_size=0, ladder={"1": [str(WIN)]})
    season.tie_breaks = ["wins", "opponents"]
    # Undated, which keeps it out of the calendars, reminders and notices of club nights.
    night = season.nights.create(starts_at=terms.starts_at, closes_at=terms.starts_at, dated=False)
    tournament = Tournament(club=club, season=season, night=night, maker=maker, **more)
    tournament.for_club, tournament.members_only = terms.for_club, terms.for_club is not None
    _apply(tournament, terms)
    tournament.save(force_insert=True)
    return tournament


def _apply(tournament: Tournament, terms: Terms) -> None:
    club, season, night = tournament.club, tournament.season, tournament.night
    club.name, club.about = terms.name, terms.about
    club.save(update_fields=["name", "about"])
    season.name, season.format, season.turn_seconds = terms.name, terms.format, terms.turn_seconds
    season.house_rules = terms.rules.to_dict()
    season.save()
    night.starts_at, night.closes_at = terms.starts_at, terms.starts_at + NIGHT_LASTS
    night.save()
    for name in ("rounds", "round_seconds", "rated", "weekly"):
        setattr(tournament, name, getattr(terms, name))
    tournament.due_at = next_call(tournament)


def next_call(tournament: Tournament) -> datetime:
    """Its next reminder, or else its start."""
    start = tournament.night.starts_at
    calls = (start - notices.EARLY_CALL, start - notices.LAST_CALL)
    return next((call for call in calls if call > timezone.now()), start)


def may_manage(tournament: Tournament, user: Any) -> bool:
    """Its maker, the organisers of the club that it is for, and the site's staff."""
    if not user.is_authenticated:
        return False
    if user.pk == tournament.maker_id or entries.moderates(user):
        return True
    member = tournament.for_club and member_of(tournament.for_club, user.pk)
    return bool(member and member.organises)


def check_coming(tournament: Tournament) -> None:
    if tournament.state == State.CANCELLED:
        raise Refusal("This tournament has been cancelled.", "cancelled")
    if tournament.state != State.COMING:
        raise Refusal("It is too late to change this tournament.", "started")


def change(tournament: Tournament, **changes: Any) -> None:
    """Any of the Terms but its club. Entrants are told of what could change their mind."""
    # It renames the club, and a merge of members locks that before the season.
    with changing_club(tournament.club_id), changing_tournament(tournament) as current:
        check_coming(current)
        was = terms_of(current)
        terms = replace(was, **changes)
        if terms.starts_at != was.starts_at:
            _check_time(terms.starts_at)
        _check_rules(terms)
        guests = current.club.members.filter(user__guest=True, active=True)
        if terms.rated and guests.exists():
            raise Refusal("A guest has entered, so it cannot become rated.", "guest_unrated")
        news = replace(terms, name=was.name, about=was.about, weekly=was.weekly) != was
        current.night.moves += news
        _apply(current, terms)
        if news:
            notices.tell(notices.CHANGED, current)


def cancel(tournament: Tournament, *, keep_weekly: bool = False) -> None:
    with changing_tournament(tournament) as current:
        if current.state != State.CANCELLED:
            check_coming(current)
            _announce(current, State.CANCELLED, None)
            if keep_weekly:
                lay_on_next(current)


def check_may_put_back(tournament: Tournament) -> None:
    if tournament.night.starts_at < timezone.now() + LEAST_NOTICE:
        raise Refusal("Its time has passed, so it cannot be put back on.", "too_late")
    if tournament.maker:
        check_may_schedule(tournament.maker)


def put_back(tournament: Tournament) -> None:
    """Undoes `cancel`. Whoever had entered still has."""
    with changing_tournament(tournament) as current:
        if current.state == State.CANCELLED:
            check_may_put_back(current)
            _announce(current, State.COMING, next_call(current))


def _announce(tournament: Tournament, state: str, due_at: datetime | None) -> None:
    tournament.state, tournament.due_at = state, due_at
    tournament.night.moves += 1
    tournament.night.save(update_fields=["moves"])
    notices.tell(notices.CHANGED, tournament)


def lay_on_next(tournament: Tournament) -> None:
    """Of a weekly one, while its maker is active, and in any club that it is for.

    Call under its lock.
    """
    maker, terms = tournament.maker, terms_of(tournament)
    if not (tournament.weekly and maker and maker.is_active) or hasattr(tournament, "sequel"):
        return
    if tournament.members_only and terms.for_club not in clubs_of(maker):
        return
    # Adding days to a local time keeps the wall clock, when the clocks change.
    starts_at = terms.starts_at.astimezone(tournament.club.zone) + timedelta(weeks=1)
    while starts_at <= timezone.now():
        starts_at += timedelta(weeks=1)
    terms = replace(terms, starts_at=starts_at.astimezone(UTC))
    lay_on(maker, terms, tournament.club.time_zone, follows=tournament)

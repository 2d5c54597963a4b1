"""Starting a club, and getting into one."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from zoneinfo import ZoneInfo

from django.db import transaction
from django.db.models import QuerySet
from django.utils.crypto import get_random_string
from django.utils.text import slugify

from accounts.models import User
from accounts.silence import check_may_speak
from core import site
from core.models import Site
from core.refusal import Refusal
from core.rows import update_each
from leagues.change import announce
from leagues.journal import recorded
from leagues.limits import MAX_MEMBERS
from leagues.models import Club, Kind, Member, Night
from leagues.models.club import new_code
from leagues.models.tournament import a_real_club, tournament_of

MAX_CLUBS_OWNED = 10
MAX_REQUESTS = 200
# These follow /clubs/ in addresses that are not a club's.
RESERVED_SLUGS = frozenset(
    {"new", "join", "claim", "calendar", "reminders", "counter", "lives", "lives-counter", "shared"}
)


@contextmanager
def changing_club(club_id: int) -> Iterator[Club]:
    """Yield the locked club. Read the members you will change only once inside."""
    with transaction.atomic():
        # no_key, or adding a member under a season's lock would wait for this one, and deadlock.
        yield Club.with_deleted.select_for_update(no_key=True).get(pk=club_id)


@transaction.atomic
def start_club(user: User, name: str, **settings: Any) -> Club:
    check_may_start(user)
    check_may_speak(user.pk)
    user.lock_if_active()  # so that the count holds
    check_may_own_another(user)
    club = _at_a_free_slug(name=name, **settings)
    club.members.create(user=user, name=user.name, role=Member.Role.OWNER)
    return club


def check_may_start(user: User) -> None:
    if site.current().club_starters == Site.Starters.STAFF and not user.is_staff:
        sentence = "Only the site’s staff can start a club here. Ask whoever runs this site."
        raise Refusal(sentence + site.current().contact_line, "staff_only")
    check_may_run_a_club(user)


def check_may_run_a_club(user: User) -> None:
    """A guest can lose their device, and the club would be lost with it."""
    if user.guest:
        raise Refusal("Only someone with an account can run a club.", "guest_cannot_run")


def check_may_own_another(user: User) -> None:
    owned = user.memberships.filter(role=Member.Role.OWNER, club__deleted_at=None)
    if owned.filter(a_real_club("club__")).count() >= MAX_CLUBS_OWNED:
        raise Refusal(f"One person can own {MAX_CLUBS_OWNED} clubs at most.", "too_many_clubs")


def _at_a_free_slug(**fields: Any) -> Club:
    slug = slugify(fields["name"])[:50] or "club"
    if slug not in RESERVED_SLUGS:
        club, is_new = Club.with_deleted.get_or_create(slug=slug, defaults=fields)
        if is_new:
            return club
    return Club.objects.create(slug=f"{slug}-{get_random_string(6).lower()}", **fields)


def change_settings(club: Club, **settings: Any) -> None:
    Club.with_deleted.filter(pk=club.pk).update(**settings)


def edit_settings(club: Club, *, keep_clock: bool = False, **settings: Any) -> None:
    """With `keep_clock`, a night at 19:30 is at 19:30 in a new time zone too."""
    with changing_club(club.pk) as was:
        seasons = list(club.seasons.select_for_update(no_key=True))
        nights = Night.objects.filter(season__club=club, dated=True)
        rows = [Club.objects.filter(pk=club.pk), *([nights] if keep_clock else [])]
        with recorded(Kind.CLUB_SETTINGS, club, rows):
            change_settings(club, **settings)
            if keep_clock and "time_zone" in settings:
                _move_by_the_clock(nights, was.zone, ZoneInfo(settings["time_zone"]))
        for season in seasons:
            announce(season.pk)


def _move_by_the_clock(nights: QuerySet[Night], old: ZoneInfo, new: ZoneInfo) -> None:
    moved = [
        (*(time.astimezone(old).replace(tzinfo=new) for time in times), moves + 1, pk)
        for pk, moves, *times in nights.values_list("pk", "moves", "starts_at", "closes_at")
    ]
    update_each(Night, ["starts_at", "closes_at", "moves"], moved)


def renew_invite(club: Club) -> None:
    change_settings(club, invite_code=new_code())


def check_room(club: Club, newcomers: int) -> None:
    if club.members.count() + newcomers > MAX_MEMBERS:
        raise Refusal(f"A club has {MAX_MEMBERS:,} members at most.", "club_full")


def join(club: Club, user: User) -> Member:
    """Someone who comes back gets their old record."""
    with changing_club(club.pk):
        if not club.members.filter(user=user).update(active=True):
            check_room(club, 1)
            club.members.create(user=user, name=user.bare_name, guest=user.guest)
        club.requests.filter(user=user).delete()
        member = club.members.get(user=user)
        member.removed_from.clear()  # of a group, before it became a club
        return member


def keep_an_owner(club: Club) -> None:
    """The longest-standing organiser inherits, or else the longest-standing member."""
    if tournament_of(club):  # whose members are only its entrants
        return
    able = club.members.filter(active=True, user__guest=False).order_by("pk")
    if able.filter(role=Member.Role.OWNER).exists():
        return
    if heir := able.filter(role=Member.Role.ORGANISER).first() or able.first():
        able.filter(pk=heir.pk).update(role=Member.Role.OWNER)


def shut_doors(club: Club) -> None:
    """With no owner, nobody is left to answer requests or to withdraw a link."""
    change_settings(club, public=False, invite_code=new_code())
    members = club.members.values_list("pk", flat=True)
    update_each(Member, ["claim_code"], [(new_code(), pk) for pk in members])


def appoint_owner(club: Club, user: User) -> None:
    """For the site's staff. Someone who is not a member becomes one."""
    check_may_run_a_club(user)
    with changing_club(club.pk):
        club.members.filter(pk=join(club, user).pk).update(role=Member.Role.OWNER)


def ask_to_join(club: Club, user: User, message: str) -> None:
    if message:
        check_may_speak(user.pk)
    with changing_club(club.pk):
        if club.members.filter(user=user, active=True).exists():
            raise Refusal("You are already a member.", "already_member")
        if club.requests.count() >= MAX_REQUESTS:
            raise Refusal(
                "This club has too many requests waiting. Try again later.", "too_many_requests"
            )
        club.requests.update_or_create(user=user, defaults={"message": message})


def answer_request(club: Club, request_id: int, *, approve: bool) -> None:
    with changing_club(club.pk):
        request = club.requests.filter(pk=request_id).first()
        if request is None:
            raise Refusal("That request has already been answered.", "already_answered")
        request.delete()
        if approve:
            join(club, request.user)

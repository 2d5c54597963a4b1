"""Who is here tonight. Checking in moves nobody's seat, so it never conflicts with a draw."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db.models import F, QuerySet

from core.refusal import Refusal
from leagues.change import changing_season
from leagues.clubs.services.clubs import check_room
from leagues.formats.services.next_round import may_sit
from leagues.journal import night_rows, recorded
from leagues.models import Attendance, Chair, Kind, Member, Night
from leagues.models.club import name_order
from leagues.nights.services import decisions

Way = Attendance.Way
PRESENT = (Way.ROOM, Way.ONLINE)


@contextmanager
def running(night: Night, *, even_closed: bool = False) -> Iterator[Night]:
    """Yield the night as it is now, with its season locked."""
    with changing_season(night.season_id) as season:
        nights = season.nights.filter(pk=night.pk, cancelled=False)
        current = (nights if even_closed else nights.filter(closed=False)).first()
        if current is None:
            raise Refusal(
                "This night is closed or cancelled, so its seating cannot change.", "night_over"
            )
        yield current


def check_in(night: Night, member: Member, way: str) -> None:
    with running(night):
        mark(night, member, way)


def mark(night: Night, member: Member, way: str) -> None:
    """Call inside `running`."""
    if way == Way.ONLINE:
        need_account(member)
    night.attendance.update_or_create(member=member, defaults={"checked_in": way})


def need_account(member: Member) -> None:
    if member.user_id is None:
        name = member.club.label(member)
        raise Refusal(f"{name} has no account, so cannot play online.", "no_account")


def check_in_expected(night: Night) -> int:
    """Everyone who said yes, except those an organiser has already marked."""
    with running(night), recorded(Kind.EXPECTED, night, night_rows(night)):
        expected = night.attendance.filter(checked_in="", coming__in=PRESENT, member__active=True)
        able = expected.exclude(coming=Way.ONLINE, member__user=None)
        return able.update(checked_in=F("coming"))


def add_newcomer(night: Night, name: str) -> Member:
    with running(night):
        members = night.season.club.members
        check_room(night.season.club, 1)
        # Names may be shared, but here a second one is nearly always a double tap.
        if members.filter(name__iexact=name, active=True).exists():
            raise Refusal(
                f"{name} is on the list already. Add an initial if this is someone else.",
                "already_listed",
            )
        rows = [*night_rows(night), members.filter(name=name)]
        with recorded(Kind.NEWCOMER, night, rows) as facts:
            member = members.create(name=name)
            mark(night, member, Way.ROOM)
            facts["members"] = [member.pk]
        return member


def present(night: Night) -> list[Attendance]:
    return _in_order(_present(night))


def waiting(night: Night, game_number: int) -> list[Attendance]:
    """Those present who have no seat in this game, and are not sitting it out or knocked out."""
    seated = Chair.objects.filter(table__night=night, table__game_number=game_number)
    resting = [member for member, game in decisions.sitting_out(night) if game == game_number]
    rows = _present(night).exclude(member__in=seated.values("member"))
    if (due := may_sit(night, game_number)) is not None:
        rows = rows.filter(member__in=due)
    return _in_order(rows.exclude(member__in=resting))


def _present(night: Night) -> QuerySet[Attendance]:
    return night.attendance.filter(checked_in__in=PRESENT, member__active=True)


def _in_order(rows: QuerySet[Attendance]) -> list[Attendance]:
    return sorted(rows.select_related("member"), key=lambda row: name_order(row.member))

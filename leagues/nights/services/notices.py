"""Telling members of their club's nights, their tables, and results that wait for their word.

It follows the journal, so an Undo is news like any other change.
"""

from collections import defaultdict
from datetime import datetime, timedelta
from typing import Any

from django.contrib.humanize.templatetags.humanize import ordinal
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.dateformat import format as format_date

from accounts import inbox
from accounts.inbox import Told
from accounts.models import Notice
from core import jobs
from leagues.journal import Change
from leagues.models import Chair, Kind, Member, Night, Result, Step, Table
from leagues.standings.services.lineup import author_of, entries_at, lines_of

TABLES_AT_ONCE = 5
DAY = timedelta(days=1)


def follow_step(instance: Step, created: bool, **_: Any) -> None:
    """In the transaction that writes the step."""
    step = instance
    if not created or not step.changes or step.kind == Kind.IMPORTED:
        return
    # A new time zone changes the stored time of nights that keep their time on the clock.
    if (nights := step.changes.get("leagues.night")) and step.kind != Kind.CLUB_SETTINGS:
        _follow_calendar(step, nights)
    reseated = "leagues.table" in step.changes or "leagues.night" in step.changes
    if step.night_id and reseated:
        follow_tables(step.night_id)


def follow_tables(night_id: int) -> None:
    if _open_chairs(night_id).exists():
        jobs.enqueue(tell_of_tables, key=str(night_id), night_id=night_id)


def _follow_calendar(step: Step, nights: Change) -> None:
    ahead = {night.pk: night for night in _ahead().filter(pk__in=nights["after"])}
    if not ahead:
        return
    members = _with_accounts().filter(club=step.club_id).values_list("user", flat=True)
    people = [user_id for user_id in members if not step.by or user_id != step.by.user_id]
    if added := [pk for pk in ahead if str(pk) not in nights["before"]]:
        inbox.tell(ADDED, people, str(step.pk), nights=added)
    for pk in ahead.keys() - set(added):
        night, key = ahead[pk], f"{pk}:{step.pk}"
        was = dict(zip(nights["columns"], nights["before"][str(pk)], strict=True))
        if was["cancelled"] != night.cancelled:
            inbox.tell(CANCELLED, people, key, cancelled=night.cancelled)
        elif night.cancelled:
            continue
        elif datetime.fromisoformat(was["starts_at"]) != night.starts_at:
            inbox.tell(MOVED, people, key, was=was["starts_at"])
        elif was["place"] != night.place and night.place:
            inbox.tell(MOVED, people, key, was=None)


@jobs.task(atomic=True)
def tell_of_tables(night_id: int) -> None:
    """Each player hears of their next table, and again if they are moved to another."""
    chairs = _open_chairs(night_id).order_by("-table__game_number")
    seats = chairs.values_list("member__user", "table", "table__online")
    wanted = {
        (user_id, (ONLINE if online else SEATED).code, f"{night_id}:{table_id}")
        for user_id, table_id, online in {seat[0]: seat for seat in seats}.values()
    }
    ours = Notice.objects.filter(
        kind__in=[SEATED.code, ONLINE.code], key__startswith=f"{night_id}:"
    )
    told = set(ours.values_list("user", "kind", "key"))
    work = defaultdict(list)
    for user_id, kind, key in told ^ wanted:
        work[(user_id, kind, key) in wanted, kind, key].append(user_id)
    for (telling, kind, key), people in list(work.items())[:TABLES_AT_ONCE]:
        if telling:
            inbox.tell(inbox.KINDS[kind], people, key)
        else:
            inbox.withdraw(inbox.KINDS[kind], key, people)
    if len(work) > TABLES_AT_ONCE:
        jobs.enqueue(tell_of_tables, key=str(night_id), night_id=night_id)


def tell_of_entry(entry: Result) -> None:
    """The table's other players, and the organisers too if those cannot settle it."""
    table = entry.table
    others = (
        _with_accounts()
        .filter(club=table.night.season.club_id)
        .exclude(pk=entry.entered_by_id or 0)
    )
    people = set(others.filter(chairs__table=table).values_list("user", flat=True))
    if not people or any(lines_of(each) != lines_of(entry) for each in entries_at(table)):
        people |= set(others.exclude(role=Member.Role.MEMBER).values_list("user", flat=True))
    inbox.tell(TO_CONFIRM, people, f"{table.pk}:{entry.pk}")


def _with_accounts() -> QuerySet[Member]:
    return Member.objects.filter(active=True, user__is_active=True)


def _in_open_seasons() -> QuerySet[Night]:
    return Night.objects.filter(
        season__closed_at=None, season__deleted_at=None, season__club__deleted_at=None
    )


def _ahead() -> QuerySet[Night]:
    return _in_open_seasons().filter(closed=False, dated=True, closes_at__gt=timezone.now())


def _open_chairs(night_id: int) -> QuerySet[Chair]:
    return Chair.objects.filter(
        table__night__in=_ahead().filter(pk=night_id, cancelled=False),
        table__published=True,
        table__result=None,
        member__active=True,
        member__user__is_active=True,
    )


def _theirs(notice: Notice) -> QuerySet[Night]:
    clubs = _with_accounts().filter(user=notice.user_id).values("club")
    return _ahead().filter(season__club__in=clubs).select_related("season__club")


def _night_of(notice: Notice) -> Night | None:
    """Unless they have had later news of the same kind about it."""
    night_id = notice.key.partition(":")[0]
    same = Notice.objects.filter(
        user=notice.user_id, kind=notice.kind, key__startswith=f"{night_id}:"
    )
    if same.filter(pk__gt=notice.pk).exists():
        return None
    return _theirs(notice).filter(pk=int(night_id)).first()


def _when(night: Night, moment: datetime | None = None) -> str:
    local = (moment or night.starts_at).astimezone(night.season.club.zone)
    return format_date(local, r"l j F \a\t H:i")


def _where(night: Night) -> str:
    return " · ".join(
        filter(None, [night.title, night.place, f"{night.season.club.time_zone} time"])
    )


def _describe_added(notice: Notice) -> Told | None:
    nights = _theirs(notice).filter(pk__in=notice.facts["nights"], cancelled=False)
    if (first := nights.first()) is None:
        return None
    club, count = first.season.club, nights.count()
    if count == 1:
        sentence = f"{club} has a new night on {_when(first)}"
    else:
        sentence = f"{club} has {count} new nights, starting on {_when(first)}"
    return Told(sentence, first.get_absolute_url(), _where(first))


def _describe_moved(notice: Notice) -> Told | None:
    if (night := _night_of(notice)) is None or night.cancelled:
        return None
    club, link = night.season.club, night.get_absolute_url()
    if was := notice.facts["was"]:
        detail = f"It was on {_when(night, datetime.fromisoformat(was))} · {_where(night)}"
        return Told(f"{club} has moved a night to {_when(night)}", link, detail)
    return Told(f"{club} has a new place for {_when(night)}", link, _where(night))


def _describe_cancelled(notice: Notice) -> Told | None:
    if (night := _night_of(notice)) is None or night.cancelled != notice.facts["cancelled"]:
        return None
    club, link = night.season.club, night.get_absolute_url()
    if night.cancelled:
        return Told(f"{club} has cancelled its night on {_when(night)}", link, night.title)
    return Told(f"{club} is playing on {_when(night)} after all", link, _where(night))


def _describe_table(notice: Notice) -> Told | None:
    night_id, table_id = map(int, notice.key.split(":"))
    chairs = _open_chairs(night_id).filter(table=table_id, table__online=notice.kind == ONLINE.code)
    chair = (
        chairs.filter(member__user=notice.user_id)
        .select_related("table__night__season__club")
        .first()
    )
    if chair is None:
        return None
    table, club = chair.table, chair.table.night.season.club
    others = table.chairs.exclude(pk=chair.pk).select_related("member")
    detail = f"{table.night} · With {', '.join(str(each.member) for each in others)}"
    if table.online:
        sentence = f"{club} has seated you online, at {table.in_a_sentence}"
    else:
        sentence = f"{club} has seated you at {table.in_a_sentence}"
    return Told(sentence, table.get_absolute_url(), detail)


def _describe_entry(notice: Notice) -> Told | None:
    table_id, entry_id = map(int, notice.key.split(":"))
    tables = Table.objects.filter(night__in=_in_open_seasons().filter(cancelled=False), result=None)
    table = (
        tables.filter(pk=table_id, published=True, online=False)
        .select_related("night__season__club")
        .first()
    )
    if table is None:
        return None
    club, entries = table.night.season.club, entries_at(table)
    me = _with_accounts().filter(club=club, user=notice.user_id).first()
    entry = next((each for each in entries if each.pk == entry_id), None)
    if not (me and entry and (me.organises or me.pk in lines_of(entry))):
        return None
    if any(each.entered_by_id == me.pk and each.pk > entry_id for each in entries):
        return None  # they have answered with their own
    order = ", ".join(
        f"{ordinal(each.place)} {club.labels_by_id[each.member_id]}"
        for each in entry.placings.all()
    )
    sentence = (
        f"{author_of(table, entry)} has entered the result of {table.in_a_sentence}. Is it right?"
    )
    return Told(sentence, table.get_absolute_url(), f"{club} · {order}")


ADDED = inbox.kind(
    "nights_added", "New nights in a club’s calendar", _describe_added, mail=False, lasts=DAY
)
MOVED = inbox.kind("night_moved", "A club night moved", _describe_moved, lasts=DAY)
CANCELLED = inbox.kind(
    "night_cancelled", "A club night cancelled, or back on", _describe_cancelled, lasts=DAY
)
SEATED = inbox.kind(
    "night_seated", "Your table in the room is published", _describe_table, mail=False
)
ONLINE = inbox.kind("night_online", "Your online club table is published", _describe_table)
TO_CONFIRM = inbox.kind("result_to_confirm", "A result to confirm", _describe_entry, asks=True)

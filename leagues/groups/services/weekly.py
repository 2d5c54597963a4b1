"""A group's weekly time, and the reminder of it."""

from datetime import UTC, datetime, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.dateformat import format as format_date

from accounts import inbox
from accounts.models import Block, Notice
from core import jobs, limits
from leagues.models import Group, Member

DAYS = ("Mondays", "Tuesdays", "Wednesdays", "Thursdays", "Fridays", "Saturdays", "Sundays")
AHEAD = timedelta(hours=1)
STALE_AFTER = timedelta(hours=2)
MOST_AT_ONCE = 50


def in_words(group: Group) -> str:
    return "" if group.weekday is None else f"{DAYS[group.weekday]} at {group.time:%H:%M}"


def next_meeting(group: Group, after: datetime) -> datetime | None:
    """By the group's own wall clock, so 18:00 is still 18:00 when the clocks change.

    A time that the change skips comes an hour later, and one that it repeats comes once.
    """
    if group.weekday is None or group.time is None:
        return None
    today = after.astimezone(group.club.zone).date()
    first = today + timedelta(days=(group.weekday - today.weekday()) % 7)
    days = (first, first + timedelta(weeks=1))
    times = (datetime.combine(day, group.time, group.club.zone).astimezone(UTC) for day in days)
    return next(time for time in times if time > after)


@jobs.task()
def remind() -> None:
    now = timezone.now()
    due = Group.standing.filter(meets_at__lte=now + AHEAD).select_related("club")
    groups = list(due[:MOST_AT_ONCE])
    for group in groups:
        _remind(group, now)
    if len(groups) == MOST_AT_ONCE:
        jobs.enqueue(remind)


@transaction.atomic
def _remind(group: Group, now: datetime) -> None:
    """A meeting that began while the site was down is passed over."""
    at = group.meets_at
    assert at is not None
    unchanged = Group.objects.filter(pk=group.pk, meets_at=at)
    ours = unchanged.update(meets_at=next_meeting(group, max(at, now)))
    if ours and at > now and limits.GROUP_REMINDERS.allows(group.pk):
        stamp = int(at.timestamp())
        inbox.tell(MEETS, _to_remind(group), f"{group.pk}:{stamp}", group=group.pk, at=stamp)


def _to_remind(group: Group) -> list[int]:
    """Whoever runs it wrote its name and chose its time, so a block on them stops the reminder."""
    current = group.club.members.filter(active=True, user__is_active=True)
    runners = current.filter(role=Member.Role.OWNER).values("user")
    blocking = Block.objects.filter(blocked__in=runners).values("user")
    wanting = current.filter(reminders=True).exclude(user__in=blocking)
    return list(wanting.values_list("user", flat=True))


def group_in(notice: Notice) -> Group | None:
    """The one that it is about, while its reader is still a member."""
    theirs = Group.standing.filter(club__members__user=notice.user_id, club__members__active=True)
    return theirs.select_related("club").filter(pk=notice.facts["group"]).first()


def _describe(notice: Notice) -> inbox.Told | None:
    group, at = group_in(notice), datetime.fromtimestamp(notice.facts["at"], UTC)
    if not group or timezone.now() > at + STALE_AFTER or next_meeting(group, at - AHEAD) != at:
        return None
    there = at.astimezone(group.club.zone)
    return inbox.Told(
        f"{group} plays on {format_date(there, 'l')} at {there:%H:%M %Z}",
        group.link,
        actions=(inbox.Action("Sit down", group.link, main=True),),
    )


MEETS = inbox.kind("group_meets", "A group’s weekly game, an hour before", _describe, asks=True)

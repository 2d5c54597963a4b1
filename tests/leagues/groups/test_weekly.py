from datetime import UTC, datetime, time

import pytest

from accounts.models import Block, Notice
from leagues.groups.services import groups, weekly
from leagues.models import Club, Group
from tests.leagues.groups.family import Family, browser

SUNDAY = 6


def utc(*parts):
    return datetime(*parts, tzinfo=UTC)


@pytest.mark.parametrize(
    ("zone", "at", "after", "expected"),
    [
        ("Europe/London", time(18), utc(2031, 3, 23, 18), utc(2031, 3, 30, 17)),
        ("Europe/London", time(18), utc(2031, 10, 19, 17), utc(2031, 10, 26, 18)),
        ("Europe/London", time(1, 30), utc(2031, 3, 29), utc(2031, 3, 30, 1, 30)),  # skipped
        ("Europe/London", time(1, 30), utc(2031, 10, 26, 0, 30), utc(2031, 11, 2, 1, 30)),  # twice
        ("Pacific/Auckland", time(9), utc(2031, 1, 4, 19), utc(2031, 1, 4, 20)),
    ],
)
def test_the_weekly_time_goes_by_the_groups_wall_clock(zone, at, after, expected):
    group = Group(club=Club(time_zone=zone), weekday=SUNDAY, time=at)
    assert weekly.next_meeting(group, after) == expected


@pytest.fixture
def sundays(db, clock):
    clock.return_value = utc(2031, 3, 29, 12)
    family = Family()
    groups.change(family.group, weekday=SUNDAY, time=time(18))
    return family


def reminded(clock, *moment):
    clock.return_value = utc(*moment)
    weekly.remind.run()
    notices = Notice.objects.filter(kind="group_meets").order_by("user")
    return [each.user.bare_name for each in notices if weekly.MEETS.describe(each)]


def test_members_are_reminded_once_each_week_unless_they_opt_out(sundays, clock):
    assert reminded(clock, 2031, 3, 30, 15, 59) == []
    for minute in 0, 5:
        assert reminded(clock, 2031, 3, 30, 16, minute) == ["Rosa", "Walter", "Grandad"]
    assert "Sundays plays on Sunday at 18:00 BST" in browser(sundays.grandad).get("/inbox/").text
    sundays.post(sundays.walter, "group_you", name="Walter")
    sundays.post(sundays.grandad, "group_leave")
    assert reminded(clock, 2031, 4, 6, 16, 1) == ["Rosa"]


def test_a_meeting_missed_while_the_site_was_down_is_passed_over(sundays, clock):
    assert reminded(clock, 2031, 4, 6, 17, 30) == []
    assert sundays.group.meets_at == utc(2031, 4, 13, 17)


@pytest.mark.slow
@pytest.mark.parametrize("change", ["moved", "group_delete", "group_grow"])
def test_a_reminder_that_is_no_longer_true_goes(sundays, clock, change):
    assert reminded(clock, 2031, 3, 30, 16)
    if change == "moved":
        groups.change(sundays.group, weekday=0)
    else:
        sundays.post(sundays.rosa, change)
    assert reminded(clock, 2031, 3, 30, 16, 5) == []


def test_settings_are_saved_and_bad_ones_explained(family):
    form = {"name": "Family", "weekday": SUNDAY, "time_zone": "Asia/Tokyo", "turn_seconds": 60}
    assert "Give a time too" in family.post(family.rosa, "group_settings", **form).text
    assert "such as 18:00" in family.post(family.rosa, "group_settings", **form, time="25:00").text
    page = family.post(family.rosa, "group_settings", **form, time="18:00", lives=2)
    assert "Sundays at 18:00" in page.text
    group = family.group
    assert (str(group), group.meets_at.hour, group.season.rules.lives) == ("Family", 9, 2)
    family.post(family.rosa, "group_settings", **form | {"weekday": ""}, time="18:00")
    assert family.group.meets_at is None


def test_nobody_is_reminded_by_someone_they_have_blocked(sundays, clock):
    Block.objects.create(user=sundays.walter, blocked=sundays.rosa)
    assert reminded(clock, 2031, 3, 30, 16, 0) == ["Rosa", "Grandad"]


def test_changing_the_time_again_and_again_sends_three_reminders_at_most(sundays, clock):
    for minute in range(5):
        groups.change(sundays.group, time=time(18, minute))
        reminded(clock, 2031, 3, 30, 16, 30)
    assert sundays.walter.notices.filter(kind="group_meets").count() == 3

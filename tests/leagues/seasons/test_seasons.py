import re
from datetime import UTC, datetime, timedelta

import pytest
from django.urls import reverse
from django.utils import timezone
from icalendar import Calendar

from core.refusal import Refusal
from leagues.models import Night, Season
from leagues.seasons.services import finals, reminders, schedule, seasons
from tests.factories import UserFactory
from tests.leagues.factories import MemberFactory, NightFactory, SeasonFactory, played, seated

pytestmark = pytest.mark.django_db
NIGHT = {"day": "2030-03-26", "time": "19:30", "hours": 4, "games": 1}


@pytest.fixture
def season():
    return SeasonFactory(final_size=2)


@pytest.fixture
def organiser(season, client):
    member = MemberFactory(club=season.club, user=UserFactory(), role="organiser")
    client.force_login(member.user)
    return member


@pytest.fixture
def four(season):
    return MemberFactory.create_batch(4, club=season.club)


def url(name, thing):
    return reverse(name, args=[getattr(thing, "season", thing).club.slug, thing.pk])


def settings_shown(client, season):
    """As a program posts them, with the version but not what the page showed."""
    form = client.get(url("season_settings", season)).context["form"]
    fields = (field for field in form if field.name != "shown")
    return {field.name: field.value() for field in fields if field.value() is not None}


def tonight(season):
    return NightFactory(season=season, starts_at=timezone.now() + timedelta(hours=5))


def test_settings_are_saved_as_typed(client, season, organiser):
    typed = {"ladder": "5-3-2-1\n5, 2.5, 1", "lives": "2", "tie_break_1": "head_to_head"}
    client.post(url("season_settings", season), settings_shown(client, season) | typed)
    season.refresh_from_db()
    assert season.ladders == {4: (5, 3, 2, 1), 3: (5, 2.5, 1)}
    assert (season.rules.lives, season.tie_breaks) == (2, ["head_to_head", "mean"])


@pytest.mark.parametrize("ladder", ["five", "5", "1 2 3", "5 3\n4 2", "1/0 0", "1e999 0"])
def test_a_bad_ladder_is_explained(client, season, organiser, ladder):
    typed = settings_shown(client, season) | {"ladder": ladder}
    assert client.post(url("season_settings", season), typed).context["form"].errors["ladder"]


def test_two_organisers_cannot_overwrite_each_other(client, season, organiser):
    shown = settings_shown(client, season)
    client.post(url("season_settings", season), shown | {"best": 8})
    assert "Someone else" in client.post(url("season_settings", season), shown).text
    assert Season.objects.get().best == 8


def test_a_renamed_division_keeps_its_members(client, season, organiser):
    seasons.change_settings(season.pk, 0, divisions=["A", "B"])
    client.post(url("season_divisions", season), {"version": 1, f"member-{organiser.pk}": "A"})
    seasons.change_settings(season.pk, 2, divisions=["Premier", "B"])
    assert season.entries.get().division == "Premier"


def test_weekly_nights_keep_local_time_and_a_double_tap_adds_none(client, season, organiser):
    for _ in range(2):
        client.post(url("season_add_nights", season), NIGHT | {"weeks": 1, "count": 2})
    assert [night.starts_at for night in season.nights.all()] == [
        datetime(2030, 3, 26, 19, 30, tzinfo=UTC),
        datetime(2030, 4, 2, 18, 30, tzinfo=UTC),
    ]


def test_the_calendar_follows_a_move_and_a_cancellation(client, season, organiser):
    night = NightFactory(season=season, reminded=True)

    def event():
        feed = client.get(reverse("season_calendar", args=[season.members_code]))
        return Calendar.from_ical(feed.content).events[0]

    before = event()
    client.post(url("night_edit", night), NIGHT | {"moves": 0, "hours": 72})
    client.post(url("night_cancel", night))
    client.logout()
    after = event()
    assert (after["uid"], after["sequence"], after["status"]) == (before["uid"], 2, "CANCELLED")
    assert after.end == datetime(2030, 3, 29, 19, 30, tzinfo=UTC)
    assert not Night.objects.get().reminded


def feed_lines(client, season):
    feed = client.get(reverse("season_calendar", args=[season.members_code]))
    return feed.text.replace("\r\n ", "").split("\r\n")


def test_the_calendars_name_is_escaped(client):
    season = SeasonFactory(club__name="Kings, Queens; Jacks", name="A\\B")
    assert r"X-WR-CALNAME:Kings\, Queens\; Jacks: A\\B" in feed_lines(client, season)


@pytest.mark.parametrize("control", ["\x07", "\x1b", "\x7f", "\x85", "\r", "\r\n", "\uffff"])
def test_no_control_character_reaches_the_calendar(client, control):
    text = f"a{control}b"
    night = NightFactory(season__club__name=text, season__name=text, place=text)
    lines = feed_lines(client, night.season)
    assert {"X-WR-CALNAME:a b: a b", "SUMMARY:a b: a b", "LOCATION:a b"} <= set(lines)


def test_a_calendar_with_no_nights_has_the_one_component_that_the_format_demands(client, season):
    calendar = Calendar.from_ical("\r\n".join(feed_lines(client, season)))
    assert [each.name for each in calendar.walk()] == ["VCALENDAR", "VTIMEZONE", "STANDARD"]


def test_a_cancelled_night_says_so_in_its_title_until_it_is_restored(client, season):
    night = NightFactory(season=season)
    schedule.set_cancelled(night, cancelled=True)
    assert "SUMMARY:Cancelled: Tuesday Club: Spring" in feed_lines(client, season)
    schedule.set_cancelled(night, cancelled=False)
    assert "SUMMARY:Tuesday Club: Spring" in feed_lines(client, season)


def test_a_night_with_published_tables_cannot_be_cancelled(season, four):
    table = seated(NightFactory(season=season), *four)
    with pytest.raises(Refusal, match="published tables"):
        schedule.set_cancelled(table.night, cancelled=True)


def test_a_member_can_change_their_answer(client, season, organiser):
    night = tonight(season)
    for coming in ("room", "online", "nonsense"):
        client.post(url("night_rsvp", night), {"coming": coming})
    assert night.attendance.get().coming == "online"
    assert 'value="online" aria-pressed="true"' in client.get(url("season", season)).text


def test_a_reminder_goes_once_a_day_ahead_to_those_who_want_it(season):
    night = NightFactory(season=season)
    MemberFactory(club=season.club, email="ann@example.org")
    MemberFactory(club=season.club, email="off@example.org", reminders=False)
    MemberFactory(club=season.club, email="left@example.org", active=False)
    away = MemberFactory(club=season.club, email="away@example.org")
    night.attendance.create(member=away, coming="absent")
    due = [reminders.claim_due(night.starts_at - timedelta(hours=h)) for h in (25, 23, 22)]
    assert [[message.to for message in batch] for batch in due] == [[], [["ann@example.org"]], []]


def test_a_reminders_link_turns_them_off_without_an_account(client, season, organiser):
    ann = MemberFactory(club=season.club, email="ann@example.org")
    client.post(url("season_add_nights", season), NIGHT | {"weeks": 0, "count": 1})
    client.logout()
    [message] = reminders.claim_due(season.nights.get().starts_at - timedelta(hours=1))
    link = re.search(r"http://testserver(/clubs/reminders/\S+)/", message.body)[1]
    assert client.post(link + "x/").status_code == 404
    assert "Reminders are on" in client.get(link + "/").text
    client.post(link + "/")
    ann.refresh_from_db()
    assert not ann.reminders


def test_a_tie_at_the_cut_seats_both_until_an_organiser_picks(client, season, organiser, four):
    played(NightFactory(season=season), *four, places=[1, 2, 2, 4])
    assert set(finals.finalists(season)) == set(four[:3])
    assert "level for the last seat" in client.get(url("season_final", season)).text
    client.post(url("season_finalists", season), {"member": [four[0].pk, four[2].pk]})
    assert set(finals.finalists(season)) == {four[0], four[2]}


@pytest.mark.parametrize(("final", "winner"), [(True, 1), (False, 0)])
def test_closing_names_the_champion_and_freezes_the_season(season, four, final, winner):
    played(NightFactory(season=season), *four)
    if final:
        played(NightFactory(season=season, final=True), four[1], four[0])
    seasons.close_season(season.pk)
    assert season.champions.get() == four[winner]
    with pytest.raises(Refusal, match="closed"):
        seasons.change_settings(season.pk, 0, best=1)


def test_a_season_with_an_unfinished_table_stays_open(season, four):
    seated(NightFactory(season=season), *four)
    with pytest.raises(Refusal, match="no result"):
        seasons.close_season(season.pk)


def test_the_next_season_is_a_copy_with_promotions_to_edit(client, season, organiser, four):
    seasons.change_settings(season.pk, 0, divisions=["A", "B"], promoted=1, best=6)
    seasons.set_divisions(season.pk, 1, {four[0].pk: "A", four[1].pk: "A"})
    played(NightFactory(season=season), *four)
    client.post(url("season_next", season), {"name": "Autumn", f"member-{four[3].pk}": "A"})
    autumn = Season.objects.get(name="Autumn")
    assert autumn.best == 6
    assert [autumn.entries.get(member=member).division for member in four] == list("ABAA")


def test_a_closed_season_lists_the_nights_played_first(client, season, organiser):
    first, second = NightFactory.create_batch(2, season=season)
    never = NightFactory(season=season, starts_at=timezone.now() + timedelta(days=7))
    for night in (first, second):
        played(night, organiser, MemberFactory(club=season.club))
    seasons.close_season(season.pk)
    page = client.get(season.get_absolute_url()).text
    assert page.index(f"<b>{second}") < page.index(f"<b>{first}") < page.index(f"<b>{never}")


def test_a_result_that_arrives_as_the_season_closes_still_decides_the_title(db, monkeypatch):
    night = NightFactory()
    ann, bob = MemberFactory.create_batch(2, club=night.season.club)
    played(night, ann, bob)
    champions, late = finals.champions, [(bob, ann), (bob, ann)]

    def overtaken(season):
        found = champions(season)
        while late:
            played(NightFactory(season=night.season), *late.pop())
        return found

    monkeypatch.setattr(finals, "champions", overtaken)
    seasons.close_season(night.season_id)
    assert list(night.season.champions.all()) == [bob]


def test_closing_says_why_an_empty_top_division_gives_no_champion(season, organiser, client):
    Season.objects.update(divisions=["Top", "Low"])
    played(NightFactory(season=season), *MemberFactory.create_batch(2, club=season.club))
    page = client.get(reverse("season_close", args=[season.club.slug, season.pk])).text
    assert "Nobody in Top, the top division, has played" in page

"""What a silenced person may not do to a club, a group or a tournament."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from hosting.models import Report
from hosting.moderation import actions, undoing
from leagues.clubs.services import clubs
from leagues.groups.services import groups
from leagues.models import Club, Tournament
from leagues.tournaments.services import scheduling
from tests.factories import UserFactory
from tests.leagues.tournaments.test_pages import filled

STARTS = ("/clubs/new/", "/groups/new/", "/tournaments/new/")


@pytest.mark.parametrize("address", STARTS)
def test_they_start_none(boss, user, browser_of, address):
    client, form = browser_of(user), filled(name="Rude", time_zone="UTC")
    action = actions.silence(boss, user, "Spam", 1)
    assert "silenced you" in client.get(address, follow=True).text
    assert "silenced you" in client.post(address, form).text
    assert not Club.objects.exists()
    undoing.undo(boss, action.pk)
    client.post(address, form)
    assert Club.objects.get().name == "Rude"


def own(kind, user):
    """Its club, and the address of its settings."""
    if kind == "club_settings":
        club = clubs.start_club(user, "Polite")
    elif kind == "group_settings":
        club = groups.start(user, "Polite", "UTC").club
    else:
        soon = timezone.now().replace(second=0, microsecond=0) + timedelta(hours=3)
        club = scheduling.schedule(user, scheduling.Terms("Polite", soon)).club
    return club, reverse(kind, args=[club.slug])


@pytest.mark.parametrize("kind", ["club_settings", "group_settings", "tournament_change"])
def test_they_rename_none_but_can_still_save_its_settings(boss, user, browser_of, kind):
    club, address = own(kind, user)
    client = browser_of(user)
    actions.silence(boss, user, "Spam", 1)
    form = {field.name: field.value() for field in client.get(address).context["form"]}
    form = {name: value for name, value in form.items() if f"{value}" not in ("None", "False")}
    page = client.post(address, form | {"name": "Rude"}).text
    assert "silenced you" in page
    assert 'value="Rude"' in page
    assert Club.objects.get(pk=club.pk).name == "Polite"
    assert client.post(address, form).status_code == 302


def test_they_can_take_words_away_but_not_publish_them(boss, user, browser_of):
    club = clubs.start_club(user, "Polite", about="Rude")
    actions.silence(boss, user, "Spam", 1)
    address, form = reverse("club_settings", args=[club.slug]), {"name": club, "time_zone": "UTC"}
    page = browser_of(user).post(address, form | {"about": "Rude", "public": "on"})
    assert "silenced you" in page.text
    browser_of(user).post(address, form | {"about": ""})
    assert Club.objects.values_list("about", "public").get() == ("", False)


def test_they_cannot_put_back_a_cancelled_tournament(boss, user, browser_of):
    club, _ = own("tournament_change", user)
    scheduling.cancel(club.tournament)
    actions.silence(boss, user, "Spam", 1)
    page = browser_of(user).post(reverse("tournament_put_back", args=[club.slug]), follow=True)
    assert "Put it back on" not in page.text
    assert Tournament.objects.get().state == Tournament.State.CANCELLED


@pytest.mark.parametrize(
    ("kind", "page"), [("club_settings", "club_own_details"), ("group_settings", "group_you")]
)
def test_they_keep_their_own_name_there(boss, user, browser_of, kind, page):
    club, _ = own(kind, user)
    actions.silence(boss, user, "Spam", 1)
    page = browser_of(user).post(reverse(page, args=[club.slug]), {"name": "Rude"})
    assert "silenced you" in page.text
    assert club.members.get().name == user.name


def test_a_report_keeps_the_words_of_their_tournaments(desk, user, browser_of):
    club, _ = own("tournament_change", user)
    browser_of(UserFactory()).post(f"/report/player/{user.username}/", {"kind": "player"})
    scheduling.change(club.tournament, name="Other")
    assert "Polite" in desk.get(f"/host/reports/{Report.objects.get().pk}/").text

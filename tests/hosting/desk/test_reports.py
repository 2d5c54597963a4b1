from datetime import timedelta

import pytest
from django.test import Client

from accounts.deletion import delete_account
from accounts.models import User
from games.services import chat, seating
from hosting.models import Report, StaffAction
from hosting.moderation import own_data
from tests.factories import GuestFactory, UserFactory
from tests.games.tables import waiting_room
from tests.leagues.factories import MemberFactory


@pytest.fixture
def bully():
    return UserFactory(display_name="Rude Rex")


def report(client, player, **form):
    return client.post(f"/report/player/{player.username}/", {"kind": "name"} | form)


def test_a_name_is_kept_as_it_was_and_staff_hear_of_it_once(desk, browser_of, bully):
    guest = browser_of(GuestFactory())
    assert f"/report/player/{bully.username}/" in guest.get(f"/players/{bully.username}/").text
    for _ in range(2):
        report(guest, bully, note="<b>Look</b>")
    User.objects.filter(pk=bully.pk).update(display_name="Angel")
    page = desk.get(Report.objects.get().get_absolute_url()).text
    assert "Rude Rex" in page
    assert "&lt;b&gt;Look" in page
    assert "A player has sent a report" in desk.get("/inbox/").text
    assert "1 report is waiting" in desk.get("/host/").text


def test_a_message_can_be_reported_even_if_its_speaker_leaves_meanwhile(
    desk, browser_of, user, bully
):
    room, mine = waiting_room(user, bully), browser_of(user)
    address = f"/report/game/{room.id}/"
    assert "Nobody else has said anything" in mine.get(address).text
    chat.say(room.id, user.pk, "Hello there")
    chat.say(room.id, bully.pk, "Go away")
    form = mine.get(address).context["form"]
    [(number, _)] = form.fields["number"].choices
    seating.leave(room.id, bully.pk)
    sent = {"number": number, "chat": form["chat"].value()}
    assert browser_of(UserFactory()).post(address, sent).status_code == 404
    mine.post(address, sent | {"chat": "made up"})
    assert not Report.objects.exists()
    mine.post(address, sent)
    page = desk.get(Report.objects.get(about=bully).get_absolute_url()).text
    assert "Hello there" in page
    assert "Go away</mark>" in page
    delete_account(user)
    assert [line["text"] for line in Report.objects.get().evidence["chat"]] == ["Go away"]


def test_a_club_is_reported_by_those_who_can_see_it_and_can_be_hidden(
    desk, browser_of, user, bully
):
    club = MemberFactory(user=bully, role="owner", club__about="Nasty words").club
    address, mine = f"/report/club/{club.slug}/", browser_of(user)
    assert (mine.post(address).status_code, Client().get(address).status_code) == (404, 302)
    type(club).objects.update(public=True)
    club.posts.create(title="For members", public=False)
    mine.post(address)
    page = Report.objects.get().get_absolute_url()
    assert "For members" not in desk.get(page).text
    desk.post(page, {"do": "hide_club", "reason": "Rude", "name": "A club"})
    club.refresh_from_db()
    assert (club.public, club.about, club.name) == (False, "", "A club")
    assert "made your club private" in browser_of(bully).get("/inbox/").text
    assert "Nasty words" in desk.get(page).text
    desk.post(f"/host/log/{StaffAction.objects.get().pk}/undo/")
    club.refresh_from_db()
    assert (club.public, club.about) == (True, "Nasty words")


def test_closing_one_can_be_undone_and_a_second_tap_does_nothing(desk, browser_of, user, bully):
    report(browser_of(user), bully)
    for _ in range(2):
        desk.post(Report.objects.get().get_absolute_url(), {"do": "dismiss"})
    assert "Nothing is waiting" in desk.get("/host/reports/").text
    desk.post(f"/host/log/{StaffAction.objects.get().pk}/undo/")
    assert Report.objects.get().closed_at is None


def test_a_member_of_staff_does_not_see_a_report_about_themselves(browser_of, user):
    moderator = UserFactory(is_staff=True)
    report(browser_of(user), moderator)
    theirs, address = browser_of(moderator), Report.objects.get().get_absolute_url()
    assert theirs.get(address).status_code == 404
    for page in "/inbox/", "/host/reports/", f"/host/people/{moderator.pk}/":
        assert address not in theirs.get(page).text


def test_only_an_administrator_settles_a_report_about_staff_or_undoes_that(desk, browser_of, user):
    moderator = UserFactory(is_staff=True)
    report(browser_of(user), moderator)
    address = Report.objects.get().get_absolute_url()
    browser_of(UserFactory(is_staff=True)).post(address, {"do": "dismiss"})
    assert not StaffAction.objects.exists()
    desk.post(address, {"do": "dismiss"})
    browser_of(moderator).post(f"/host/log/{StaffAction.objects.get().pk}/undo/")
    assert StaffAction.objects.get().undone_at is None


def test_there_is_a_limit(browser_of, user, bully):
    mine = browser_of(user)
    answers = [report(mine, bully, note=f"Again {number}") for number in range(11)]
    assert "enough reports" in answers[-1].text
    assert "at most 1000" in report(mine, bully, note="x" * 1001).text
    assert Report.objects.count() == 10


def test_evidence_outlasts_a_deletion_only_until_it_is_seen(
    desk, browser_of, user, bully, time_machine
):
    report(browser_of(user), bully, note="Mine")
    report(browser_of(UserFactory()), user)
    assert [each["note"] for each in own_data.collect(user)["reports_sent"]] == ["Mine"]
    delete_account(bully)
    for each in Report.objects.all():
        assert "As it was then" in desk.get(each.get_absolute_url()).text
        desk.post(each.get_absolute_url(), {"do": "dismiss"})
    own_data.clear_old.run()
    assert Report.objects.get().about == user
    time_machine.shift(timedelta(days=366))
    own_data.clear_old.run()
    assert not Report.objects.exists()

"""The site is the host's: its name, its pages, and who may do what."""

from datetime import timedelta

import pytest
from django.apps import apps
from django.core import mail
from django.forms import model_to_dict
from django.test import Client

from accounts.models import SiteInvitation, User
from core import site
from core.jobs.running import run_due
from core.refusal import Refusal
from games.learning.puzzles import collection
from hosting.models import StaffAction
from leagues.clubs.services import clubs
from leagues.groups.services import groups
from leagues.tournaments.services import scheduling
from tests.factories import PASSWORD, GuestFactory
from tests.games.tables import waiting_room
from tests.leagues.factories import MemberFactory

NASTY = "<b>Ann & Bo’s</b>"


def save(desk, **changes):
    form = {key: value for key, value in (model_to_dict(site.stored()) | changes).items() if value}
    return desk.post("/host/site/", form)


def sign_up(client, name="newcomer"):
    client.post("/accounts/signup/", {"username": name, "password1": PASSWORD})
    return User.objects.filter(username=name).exists()


def invitation(desk, people=1):
    desk.post("/host/invitations/", {"note": "Gran", "people": people, "days": 7})
    return f"/join/{SiteInvitation.objects.latest('pk').code}/"


def test_its_name_notice_and_contact_show_as_text_in_pages_mail_and_the_manifest(desk, client):
    save(desk, name=NASTY, notice="Down at <9>", contact="Ring Ann & Bo")
    page = client.get("/accounts/password/reset/").text
    assert NASTY not in page
    assert "Thirty-One" not in page
    for text in "&lt;b&gt;Ann &amp; Bo’s", "Down at &lt;9&gt;", "Ring Ann &amp; Bo":
        assert text in page
    assert client.get("/manifest.webmanifest").json()["name"] == NASTY
    client.post("/accounts/password/reset/", {"email": "nobody@example.org"})
    run_due()
    assert mail.outbox[0].subject == f"No {NASTY} account has this address"
    assert "To reach whoever runs the site: Ring Ann & Bo" in mail.outbox[0].body


def test_a_change_is_logged_once_and_can_be_undone_unless_it_was_changed_again(desk):
    for name in "One", "One", "Two":
        save(desk, name=name)
    second, first = StaffAction.objects.all()
    assert "changed again since" in desk.post(f"/host/log/{first.pk}/undo/", follow=True).text
    for action in second, first:
        desk.post(f"/host/log/{action.pk}/undo/")
    assert site.current().name == "Thirty-One"


def test_a_page_is_the_hosts_text_until_it_is_emptied(desk, client):
    default = desk.get("/host/site/privacy/").context["form"]["text"].value()
    desk.post("/host/site/privacy/", {"text": default.replace("\n", "\r\n")})
    assert site.stored().privacy == ""
    desk.post("/host/site/privacy/", {"text": "# Ours\r\n- <i>one</i>\r\n\r\nSee example.org"})
    page = client.get("/privacy/").text
    assert "<h2>Ours</h2>" in page
    assert "<li>&lt;i&gt;one&lt;/i&gt;</li>" in page
    desk.post("/host/site/privacy/", {"text": ""})
    assert "latest 7 daily backups" in client.get("/privacy/").text


# Each table that refers to a person, and words of the privacy page that cover it.
DECLARED = {
    "Your account": "Profile SignIn Presence EmailAddress Authenticator",
    "Your games": "Game Seat Stats HeadToHead Rating RatingChange",
    "Your learning": "PuzzleTry PuzzleDay DailyEntry",
    "Your friends": "Friendship Block Notice InboxChoices PushDevice",
    "place in the queue": "Ticket",
    "Your clubs": "Member JoinRequest Tournament Trophy",
    "What staff have done": "Report StaffAction LogEntry",
}


def test_the_privacy_page_covers_every_table_that_refers_to_a_person(client):
    stored = {
        model.__name__
        for model in apps.get_models()
        if any(field.related_model is User for field in model._meta.concrete_fields)
    }
    assert stored == {name for names in DECLARED.values() for name in names.split()}
    page = client.get("/privacy/").text
    assert [words for words in DECLARED if words not in page] == []


def test_by_invitation_a_link_admits_as_many_as_it_says(desk):
    save(desk, joining="invited")
    assert "by invitation" in Client().get("/accounts/signup/").text
    assert not sign_up(Client())
    link, (one, two, three) = invitation(desk, people=2), (Client() for _ in range(3))
    for each in one, two, three:
        assert each.get(link).url == "/accounts/signup/"
    assert not sign_up(one, "a b")
    assert [sign_up(*each) for each in ((one, "one"), (two, "two"), (three, "three"))] == [1, 1, 0]
    assert "no longer works" in Client().get(link).text


@pytest.mark.parametrize(("asked", "shared"), [("old", "old"), ("", "new"), ("gone", "new")])
def test_any_invitation_can_be_the_one_to_copy(desk, asked, shared):
    links = {"old": invitation(desk), "new": invitation(desk)}
    asked = SiteInvitation.objects.earliest("pk").pk if asked == "old" else asked
    page = desk.get("/host/invitations/", {"share": asked}).text
    assert f'id="address" readonly value="http://testserver{links[shared]}"' in page
    assert page.count("?share=") == 1


@pytest.mark.parametrize("end", ["withdrawn", "late", "closed"])
def test_an_invitation_ends(desk, client, time_machine, end):
    save(desk, joining="invited")
    client.get(invitation(desk))
    if end == "withdrawn":
        desk.post(f"/host/log/{StaffAction.objects.first().pk}/undo/")
    elif end == "late":
        time_machine.shift(timedelta(days=7))
    else:
        save(desk, joining="closed")
    assert not sign_up(client)


def test_a_guest_cannot_get_round_a_closed_site(desk, browser_of):
    save(desk, joining="closed")
    assert not sign_up(browser_of(GuestFactory()))


def test_with_guests_off_every_door_asks_for_a_sign_in(desk, client, user):
    room, member = waiting_room(user), MemberFactory(user=None)
    group = groups.start(user, "Family", "UTC")
    save(desk, guests=False)
    people = User.objects.count()
    doors = [
        *("/games/bots/", f"/games/{room.id}/sit/", group.link, "/learn/first-game/"),
        *("/learn/ladder/", "/learn/daily/play/", f"/clubs/join/{member.club.invite_code}/"),
        f"/clubs/claim/{member.claim_code}/",
        f"/learn/puzzles/{next(iter(collection.puzzles()))}/",
    ]
    for door in doors:
        answer = client.post(door, {"name": "Jo", "command": "stock"})
        assert answer.url.startswith("/accounts/login/"), door
    assert client.get(room.get_absolute_url()).url.endswith(f"next={room.get_absolute_url()}")
    assert User.objects.count() == people
    assert "Deal me in" not in client.get("/").text


@pytest.mark.parametrize("private", [True, False])
def test_a_private_site_tells_both_ends_of_a_link_that_it_needs_an_account(
    desk, client, user, browser_of, private
):
    room = waiting_room(user).get_absolute_url()
    save(desk, guests=not private, joining="invited")
    assert ("only for people who have an account" in browser_of(user).get(room).text) is private
    assert ("you need an account" in client.get(room, follow=True).text) is private


def test_clubs_and_tournaments_can_be_left_to_staff(desk, boss, user, browser_of):
    group, theirs = groups.start(user, "Family", "UTC"), browser_of(user)
    save(desk, club_starters="staff", tournament_starters="staff")
    for attempt in (
        lambda: clubs.start_club(user, "Mine"),
        lambda: groups.grow(group),
        lambda: scheduling.check_may_schedule(user),
    ):
        with pytest.raises(Refusal, match="Only the site’s staff"):
            attempt()
    assert "/clubs/new/" not in theirs.get("/clubs/").text
    assert "/tournaments/new/" not in theirs.get("/tournaments/").text
    assert clubs.start_club(boss, "Ours").name == "Ours"

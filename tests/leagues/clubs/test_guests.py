"""Guests in clubs."""

import pytest
from django.contrib.auth import get_user
from django.test import Client
from django.urls import reverse

from accounts.deletion import delete_account
from accounts.guests import endings
from accounts.models import User
from core.refusal import Refusal
from games.services import seating
from leagues.clubs.services import clubs, members
from leagues.models import JoinRequest, Member, Placing
from leagues.nights.services import online
from leagues.standings.services import results
from tests.factories import PASSWORD, GuestFactory, UserFactory
from tests.leagues.factories import ClubFactory, MemberFactory, NightFactory, seated
from tests.leagues.groups.family import Family, finish

pytestmark = pytest.mark.django_db


@pytest.fixture
def club():
    return clubs.start_club(UserFactory(), "Lantern")


@pytest.fixture
def guest(club):
    return clubs.join(club, GuestFactory())


def result(club, *in_order):
    table = seated(NightFactory(season__club=club), *in_order)
    places = {member.pk: place for place, member in enumerate(in_order, 1)}
    results.stand(results.enter(table, places, "online"))


def test_a_visitor_joins_by_name_and_only_by_a_post(client, club):
    link = reverse("club_invitation", args=[club.invite_code])
    assert "What shall we call you?" in client.get(link).text
    assert "Type a name" in client.post(link).text
    assert not User.objects.filter(guest=True).exists()
    assert client.post(link, {"name": "Edie"}).url == club.get_absolute_url()
    assert str(club.members.get(user=get_user(client))) == "Edie (guest)"


def test_a_visitor_claims_their_record_by_its_personal_link(client, club):
    record = MemberFactory(club=club, name="Edie Park")
    link = reverse("club_claim", args=[record.claim_code])
    assert 'value="Edie Park"' in client.get(link).text
    client.post(link, {"name": "Edie"})
    assert get_user(client).memberships.get() == record


def test_a_guest_runs_no_club_until_they_sign_up(client, club, guest):
    client.force_login(guest.user)
    assert client.post(reverse("club_new"), {"name": "Mine", "time_zone": "UTC"}).url.startswith(
        reverse("account_signup")
    )
    for attempt in (
        lambda: clubs.start_club(guest.user, "Mine"),
        lambda: clubs.appoint_owner(club, guest.user),
        lambda: members.set_role(guest, Member.Role.OWNER),
        lambda: members.set_role(guest, Member.Role.ORGANISER),
    ):
        with pytest.raises(Refusal) as refusal:
            attempt()
        assert refusal.value.code == "guest_cannot_run"
    delete_account(club.members.get(role=Member.Role.OWNER).user)
    assert not club.members.filter(role=Member.Role.OWNER).exists()
    endings.sign_up(guest.user, "Jurgen", PASSWORD, "")
    assert club.members.get(role=Member.Role.OWNER).name == "Jürgen"


def test_a_guests_record_follows_their_name_and_keeps_its_mark(client, club, guest):
    client.force_login(guest.user)
    client.post(reverse("club_own_details", args=[club.slug]), {"name": "Des", "email": "a@b.org"})
    assert Member.objects.values_list("name", "email").get(pk=guest.pk) == (guest.name, "a@b.org")
    client.post(reverse("account_settings"), {"display_name": "Opa"})
    assert (members.reread(guest).name, str(members.reread(guest))) == ("Opa", "Opa (guest)")


def test_a_name_that_an_organiser_typed_stays(client, guest):
    members.edit_details(guest, name="Jürgen Kahl")
    client.force_login(guest.user)
    client.post(reverse("account_settings"), {"display_name": "Opa"})
    assert str(members.reread(guest)) == "Jürgen Kahl"


def test_a_personal_link_sent_again_after_a_lost_answer_signs_the_same_guest_in(client, club):
    record = MemberFactory(club=club, name="Edie Park")
    link, typed = reverse("club_claim", args=[record.claim_code]), {"name": "Edie"}
    typed["csrfmiddlewaretoken"] = "the same form"
    Client().post(link, typed)
    assert client.post(link, typed).url == reverse("clubs")
    assert get_user(client).memberships.get() == record
    assert Client().post(link, {"name": "Edie"}).status_code == 404


def test_an_account_takes_over_the_guests_record_and_requests(club, guest, user):
    elsewhere = ClubFactory(public=True)
    clubs.ask_to_join(elsewhere, guest.user, "")
    clubs.ask_to_join(club, user, "")
    endings.merge(guest.user, user)
    assert (user.memberships.get(), user.memberships.get().name) == (guest, user.name)
    assert list(JoinRequest.objects.values_list("club", "user")) == [(elsewhere.pk, user.pk)]


def test_two_records_in_one_club_become_one_with_both_results(club, guest):
    owner, other = club.members.get(role=Member.Role.OWNER), MemberFactory(club=club)
    result(club, guest, other)
    result(club, other, owner)
    assert endings.merge(guest.user, owner.user) == []
    assert set(club.members.all()) == {owner, other}
    assert sorted(owner.placings.values_list("place", flat=True)) == [1, 2]
    assert members.reread(owner).role == Member.Role.OWNER


def test_two_records_that_shared_a_table_stay_apart_and_the_person_is_told(club, guest):
    owner = club.members.get(role=Member.Role.OWNER)
    result(club, guest, owner)
    (told,) = endings.merge(guest.user, owner.user)
    assert "In Lantern" in told
    assert [str(each.member) for each in Placing.objects.order_by("place")] == [
        "Jürgen (guest)",
        owner.name,
    ]
    assert not members.reread(guest).active


def test_a_league_seat_and_its_chair_move_together(club, guest):
    owner, other = club.members.get(role=Member.Role.OWNER), clubs.join(club, UserFactory())
    table = seated(NightFactory(season__club=club), guest, other, online=True)
    online.sync_game(table)
    endings.merge(guest.user, owner.user)
    assert {chair.member for chair in table.chairs.all()} == {owner, other}
    assert {seat.user for seat in table.game.seats.all()} == {owner.user, other.user}


def test_a_groups_scoreboard_follows_a_guest_who_signs_in_during_its_game():
    family, phone = Family(), GuestFactory(display_name="Walt")
    family.play(phone, family.rosa)
    game = family.sit(phone, family.rosa)
    seating.start(game.id, phone.pk)
    endings.merge(phone, family.walter)
    finish(game, family.walter)
    assert family.board() == {"Walter": (2, 3), "Grandad (guest)": (1, 1), "Rosa": (0, 3)}

import json

import pytest
from django.db import OperationalError
from django.urls import reverse
from django.utils import timezone

from accounts.deletion import delete_account
from core.refusal import Refusal
from leagues.clubs.services import members, merging, personal_data
from leagues.models import Club, Member, Season
from leagues.standings.services.standings import books_of
from tests.factories import PASSWORD, UserFactory
from tests.leagues.factories import ClubFactory, MemberFactory, NightFactory, played

pytestmark = pytest.mark.django_db


@pytest.fixture
def club():
    return ClubFactory()


@pytest.fixture
def owner(club, client):
    member = MemberFactory(club=club, user=UserFactory(), role="owner", name="Olive")
    client.force_login(member.user)
    return member


def about(member, name):
    return reverse(name, args=[member.club.slug, member.pk])


def points(season):
    return {row.name: row.points for row in books_of(season).divisions()[0].rows}


@pytest.mark.parametrize("name", ["The Crown", "New", "三十一"])
def test_whoever_starts_a_club_owns_it(client, user, name):
    client.force_login(user)
    page = client.post(reverse("club_new"), {"name": name, "time_zone": "UTC"}, follow=True)
    assert page.context["me"].role == "owner"


def test_the_list_keeps_private_clubs_to_their_members(client, club, owner):
    ClubFactory(name="Open House", public=True)
    assert club.name in client.get(reverse("clubs")).text
    client.logout()
    page = client.get(reverse("clubs")).text
    assert "Open House" in page
    assert club.name not in page


def test_an_invite_link_survives_signing_up(client, club, owner):
    client.logout()
    link = reverse("club_invitation", args=[club.invite_code])
    assert f"{reverse('account_signup')}?next={link}" in client.get(link).text
    details = {"username": "rosa", "password1": "correct horse 31", "next": link}
    assert client.post(reverse("account_signup"), details).url == link
    client.post(link)
    assert club.members.get(user__username="rosa").role == "member"


def test_renewing_the_invite_link_ends_the_old_one(client, club, owner):
    client.post(reverse("club_renew_invite", args=[club.slug]))
    assert client.get(reverse("club_invitation", args=[club.invite_code])).status_code == 404


@pytest.mark.parametrize(("answer", "joined"), [({"approve": ""}, True), ({}, False)])
def test_a_request_waits_for_an_organiser(client, club, owner, user, answer, joined):
    Club.objects.update(public=True)
    client.force_login(user)
    client.post(reverse("club_ask", args=[club.slug]), {"message": "Hello"})
    assert not user.memberships.exists()
    client.force_login(owner.user)
    client.post(reverse("club_request", args=[club.slug, club.requests.get().pk]), answer)
    assert user.memberships.exists() == joined
    assert not club.requests.exists()


def test_the_last_owner_leaves_only_after_handing_over(client, club, owner, user):
    heir = MemberFactory(club=club, user=user)
    leave = reverse("club_leave", args=[club.slug])
    assert "needs an owner" in client.post(leave, follow=True).text
    client.post(about(heir, "member_role"), {"role": "owner"})
    client.post(leave)
    assert list(club.members.filter(active=True, role="owner")) == [heir]


def test_an_organiser_cannot_remove_an_owner(club, owner, user):
    MemberFactory(club=club, user=UserFactory(), role="owner")
    with pytest.raises(Refusal, match="Only an owner"):
        members.remove(owner, MemberFactory(club=club, user=user, role="organiser"))


def test_coming_back_restores_the_record_but_not_the_role(client, club, owner, user):
    member = MemberFactory(club=club, user=user, role="organiser")
    members.leave(member)
    client.force_login(user)
    client.post(reverse("club_invitation", args=[club.invite_code]))
    assert club.members.get(user=user, active=True, role="member") == member


def test_members_see_neither_addresses_nor_links(client, club, owner, user):
    MemberFactory(club=club, user=user, email="ann@example.org")
    page = reverse("club_members", args=[club.slug])
    for secret in ("ann@example.org", club.invite_code):
        client.force_login(owner.user)
        assert secret in client.get(page).text
        client.force_login(user)
        assert secret not in client.get(page).text


def test_two_members_may_share_a_name(client, club, owner):
    page = client.post(reverse("member_add", args=[club.slug]), {"name": "Olive"}, follow=True)
    assert "Another member has this name" in page.text
    assert len(set(club.labels.values())) == 2


def test_a_personal_link_works_once(client, club, owner, user):
    ann = MemberFactory(club=club)
    link = reverse("club_claim", args=[ann.claim_code])
    client.force_login(user)
    client.post(link)
    client.force_login(UserFactory())
    assert client.post(link).status_code == 404
    assert user.memberships.get() == ann


def test_claiming_as_a_member_merges_the_records(client, club, owner):
    old, bob = MemberFactory(club=club, name="Olive B"), MemberFactory(club=club, name="Bob")
    night = NightFactory(season__club=club)
    played(night, old, bob)
    played(NightFactory(season=night.season), owner, bob)
    client.post(reverse("club_claim", args=[old.claim_code]))
    assert points(night.season) == {"Olive B": 24, "Bob": 0}
    assert owner.user.memberships.get().role == "owner"


def test_records_that_shared_a_table_cannot_merge(client, club, owner):
    ann = MemberFactory(club=club)
    played(NightFactory(season__club=club), ann, owner)
    page = client.post(about(owner, "member_merge") + f"?with={ann.pk}", follow=True)
    assert "shared a table" in page.text
    assert club.members.count() == 2


def test_a_record_of_another_club_cannot_be_merged_in(client, owner):
    stranger = MemberFactory()
    client.post(about(owner, "member_merge") + f"?with={stranger.pk}")
    assert Member.objects.filter(pk=stranger.pk).exists()


def test_merging_leaves_a_closed_seasons_standings_alone(club):
    ann, anne, bob = (MemberFactory(club=club, name=name) for name in ("Ann", "Anne", "Bob"))
    old, new = NightFactory.create_batch(2, season__club=club)
    for night in (old, new):
        played(night, ann, bob)
        played(NightFactory(season=night.season), anne, bob)
    Season.objects.filter(pk=old.season_id).update(closed_at=timezone.now())
    merging.merge(ann, anne)
    assert points(old.season) == {"Ann": 12, "Anne": 12, "Bob": 0}
    assert points(new.season) == {"Ann": 24, "Bob": 0}


def test_deleting_an_account_keeps_results_and_passes_the_club_on(club, owner, user):
    members.change_details(owner, email="olive@example.org")
    bob = MemberFactory(club=club, user=UserFactory(), name="Bob")
    organiser = MemberFactory(club=club, user=user, role="organiser")
    night = NightFactory(season__club=club)
    played(night, owner, bob)
    delete_account(owner.user)
    owner.refresh_from_db()
    assert (owner.user, owner.email) == (None, "")
    assert points(night.season)["Deleted player"] == 12
    assert club.members.get(role="owner") == organiser


def test_a_deletion_that_a_club_cannot_save_changes_nothing(client, club, owner, monkeypatch):
    def locked(club):
        raise OperationalError("database is locked")

    monkeypatch.setattr(personal_data, "keep_an_owner", locked)
    owner.user.set_password(PASSWORD)
    owner.user.save()
    client.force_login(owner.user)
    page = client.post(reverse("account_delete"), {"password": PASSWORD})
    assert "nothing changed" in page.text
    kept = club.members.get()
    assert (kept.role, kept.user.username) == ("owner", owner.user.username)


def test_a_club_with_no_account_left_waits_for_staff_to_appoint_an_owner(client, club, owner, user):
    ann = MemberFactory(club=club)
    delete_account(owner.user)
    client.force_login(user)
    for route, code in (("club_claim", ann.claim_code), ("club_invitation", club.invite_code)):
        assert client.post(reverse(route, args=[code])).status_code == 404
    assert merging.claim(members.reread(ann), user).role == "member"
    page = reverse("admin:leagues_club_change", args=[club.pk])
    client.post(page, {"new_owner": user.username})
    assert not club.members.filter(role="owner").exists()
    client.force_login(UserFactory(is_staff=True, is_superuser=True))
    assert "No active account" in client.post(page, {"new_owner": "nobody"}).text
    assert "Nobody" in client.get(reverse("admin:leagues_club_changelist")).text
    client.post(page, {"new_owner": user.username})
    assert club.members.get(role="owner") == ann
    assert ann.name in client.get(reverse("admin:leagues_member_change", args=[ann.pk])).text


def test_records_that_played_at_the_same_time_cannot_merge(club):
    ann, anne, bob, cat = MemberFactory.create_batch(4, club=club)
    night = NightFactory(season__club=club)
    played(night, ann, bob)
    other = played(night, anne, cat)
    with pytest.raises(Refusal, match="at the same time"):
        merging.merge(ann, anne)
    night.tables.filter(pk=other.pk).update(game_number=2)
    merging.merge(ann, anne)
    assert ann.placings.count() == 2


@pytest.mark.parametrize("claiming", [False, True])
def test_only_their_own_claim_brings_back_someone_who_left(club, user, claiming):
    left = MemberFactory(club=club, user=user, active=False, email="own@example.org")
    record = MemberFactory(club=club, email="typed@example.org")
    if claiming:
        merging.claim(record, user)
    else:
        merging.merge(record, left)
    merged = user.memberships.get()
    assert (merged.active, merged.email) == (claiming, record.email if claiming else left.email)


def test_a_download_holds_club_results(club, owner):
    played(NightFactory(season__club=club), owner, MemberFactory(club=club))
    download = json.loads(json.dumps(personal_data.collect(owner.user)))
    assert download["clubs"][0]["results"][0]["place"] == 1

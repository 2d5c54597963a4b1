import pytest
from asgiref.sync import async_to_sync, sync_to_async
from channels.testing import WebsocketCommunicator
from django.urls import reverse

from config.asgi import sockets
from core import limits
from leagues.change import changing_season
from leagues.nights import big_screen as screen
from tests.leagues.factories import MemberFactory, NightFactory, played, seated


def socket(night, code, origin=b"http://testserver"):
    headers = [(b"host", b"testserver"), (b"origin", origin)]
    return WebsocketCommunicator(sockets, f"/ws/nights/{night.pk}/?code={code}", headers)


def test_the_public_link_and_the_members_code_are_kept_apart(client, user):
    night = NightFactory()
    season, club = night.season, night.season.club
    big_screen = reverse("night_screen", args=[club.slug, night.pk])
    assert client.get(big_screen, {"code": season.share_code}).status_code == 302
    assert client.get(reverse("season_calendar", args=[season.share_code])).status_code == 404
    MemberFactory(club=club, user=user, role="organiser")
    client.force_login(user)
    feed = reverse("season_calendar", args=[season.members_code])
    for route, status in (("renew_standings_link", 200), ("renew_members_code", 404)):
        client.post(reverse(route, args=[club.slug, season.pk]))
        assert client.get(feed).status_code == status


def test_a_private_clubs_screen_opens_with_the_seasons_code_and_hides_drafts(client, db):
    night = NightFactory()
    club = night.season.club
    seated(night, MemberFactory(club=club, name="Drawn"))
    seated(night, MemberFactory(club=club, name="Drafted"), published=False)
    url = reverse("night_screen", args=[club.slug, night.pk])
    assert client.get(url, {"code": "wrong"}).status_code == 302
    page = client.get(url, {"code": night.season.members_code}).text
    assert "Drawn" in page
    assert "Drafted" not in page


@pytest.mark.django_db(transaction=True)
def test_the_socket_needs_the_code_and_our_own_origin():
    night = NightFactory()

    @async_to_sync
    async def admitted(*options):
        tv = socket(night, *options)
        accepted, _ = await tv.connect(10)
        await tv.disconnect()
        return accepted

    assert not admitted("wrong")
    assert not admitted(night.season.members_code, b"http://elsewhere.example")


@pytest.mark.django_db(transaction=True)
def test_a_result_is_pushed_to_the_screen(monkeypatch):
    monkeypatch.setattr(screen, "REST_SECONDS", 0)
    night = NightFactory()

    @sync_to_async
    def finish_a_table():
        with changing_season(night.season_id):
            played(night, *MemberFactory.create_batch(2, club=night.season.club))

    @async_to_sync
    async def watch():
        tv = socket(night, night.season.members_code)
        await tv.connect(10)
        before = await tv.receive_from(10)
        await finish_a_table()
        after = await tv.receive_from(10)
        await tv.disconnect()
        return before, after

    before, after = watch()
    assert "No results yet" in before
    assert "12 pts" in after


def test_the_screen_lists_every_player(db):
    night = NightFactory()
    members = MemberFactory.create_batch(30, club=night.season.club)
    for start in range(0, 30, 5):
        played(night, *members[start : start + 5])
    standings = screen.board(night).partition("Standings")[2]
    assert all(f">{member}<" in standings for member in members)


@pytest.mark.django_db(transaction=True)
def test_screens_cannot_be_opened_without_end(monkeypatch):
    monkeypatch.setattr(limits.BIG_SCREENS, "rate", (1, 60))
    night = NightFactory()

    @async_to_sync
    async def admitted():
        tv = socket(night, night.season.members_code)
        accepted, _ = await tv.connect(10)
        await tv.disconnect()
        return accepted

    assert [admitted(), admitted()] == [True, False]

"""A night's page: its socket, and what the page, the big screen and the slips say."""

import json
import re

import pytest
from asgiref.sync import async_to_sync, sync_to_async
from channels.testing import WebsocketCommunicator
from django.urls import reverse

from config.asgi import sockets
from games.live.socket import SHUT_OUT
from leagues.change import changing_season
from leagues.nights import big_screen
from leagues.nights.cards import card_of
from leagues.nights.live_page import stamp_of
from leagues.nights.services import check_in
from tests.leagues.factories import MemberFactory, NightFactory, played, seated


@pytest.fixture
def night(db):
    return NightFactory(games=2, closes_at="2999-01-01T00:00Z", season__club__public=True)


@pytest.fixture
def members(night):
    return MemberFactory.create_batch(4, club=night.season.club)


@pytest.fixture
def organiser(client, user, night):
    MemberFactory(club=night.season.club, user=user, role="organiser")
    client.force_login(user)
    return client


def url(route, night, *more):
    return reverse(route, args=[night.season.club.slug, night.pk, *more])


def socket(night):
    headers = [(b"host", b"testserver"), (b"origin", b"http://testserver")]
    path = f"/ws/nights/{night.pk}/page/?code={night.season.members_code}"
    return WebsocketCommunicator(sockets, path, headers)


@pytest.mark.django_db(transaction=True)
def test_a_visitor_gets_changed_cards_until_the_club_is_private(night, members, monkeypatch):
    monkeypatch.setattr(big_screen, "REST_SECONDS", 0)
    table, club = seated(night, *members[:2]), night.season.club
    seated(night, *members[2:])
    seated(night, *members, published=False, game_number=2)

    @sync_to_async
    def change(thing, **values):
        with changing_season(night.season_id):
            type(thing).objects.filter(pk=thing.pk).update(**values)

    @async_to_sync
    async def watch():
        page = socket(night)
        await page.connect(10)
        frames = [json.loads(await page.receive_from(10))]
        await change(table, counter=[f"{members[0].pk}--"])
        frames.append(json.loads(await page.receive_from(10)))
        await change(club, public=False)
        closed = await page.receive_output(10)
        await page.disconnect()
        return *frames, closed

    first, second, closed = watch()
    assert len(first["cards"]) == 2
    assert ["Round 2" in card for card in second["cards"]] == [True]
    assert first["stamp"] == second["stamp"]
    assert closed["code"] == SHUT_OUT


def test_only_organisers_fetch_the_page_again_for_a_check_in_or_a_draft(night, members):
    def stamps():
        return stamp_of(night, organiser=False), stamp_of(night, organiser=True)

    def differs_after(change):
        before = stamps()
        change()
        return [old != new for old, new in zip(before, stamps(), strict=True)]

    assert differs_after(lambda: check_in.check_in(night, members[0], "room")) == [False, True]
    assert differs_after(lambda: seated(night, *members, published=False)) == [False, True]
    assert differs_after(lambda: night.tables.update(published=True)) == [True, True]


def test_a_page_that_fetches_itself_leaves_messages_for_the_next(organiser, night):
    organiser.post(url("night_newcomer", night), {"name": "Newt"})
    part = organiser.get(url("night", night), {"part": 1}).text
    assert part.strip().startswith('<div id="night"')
    assert "Newt has joined" in organiser.get(url("night", night)).text


def test_a_mis_tap_is_cleared(organiser, night, members):
    address, in_place = url("night_check_in", night, members[0].pk), {"HX-Request": "true"}
    assert 'value="clear"' in organiser.post(address, {"way": "room"}, headers=in_place).text
    assert 'value="clear"' not in organiser.post(address, {"way": "clear"}, headers=in_place).text
    assert night.attendance.get().checked_in == ""


def test_the_big_screen_shows_game_two_while_a_slip_is_out(night, members):
    played(night, *members[:2])
    late = seated(night, *members[2:])
    seated(night, *members, game_number=2)
    assert re.findall(r"Game (\d),", big_screen.board(night)) == ["1", "1", "2"]
    late.delete()
    assert re.findall(r"Game (\d),", big_screen.board(night)) == ["2"]


def test_a_finished_counter_shows_the_rounds_that_were_played(night, members, client):
    table = seated(night, *members[:2], counter=[f"{members[0].pk}--"] * 3)
    assert card_of(table).state == "Round 4"
    table.counter.append(table.counter[0])
    assert card_of(table).state == "Over after 4 rounds"
    alone = client.get("/lives/?names=Ann,Bob&lives=2&failed_knock=2&r=0--&r=0--")
    assert "The game is over after 2 rounds" in alone.text


@pytest.mark.parametrize(("rules", "shown"), [({}, True), ({"free_ride": False}, False)])
def test_slips_show_the_free_ride_if_there_is_one(organiser, night, members, rules, shown):
    night.season.house_rules = rules
    night.season.save()
    seated(night, *members)
    page = organiser.get(url("night_print", night)).text
    assert (page.count("☆</td>"), "free ride" in page) == (4 * shown, shown)


@pytest.mark.parametrize(
    ("name", "heading"),
    [("", "Final"), ("Final", "Final"), ("Grand final", "Grand final"), ("Cup", "Cup Final")],
)
def test_the_final_says_so_once(client, db, name, heading):
    night = NightFactory(final=True, name=name, season__club__public=True)
    h1 = re.search("<h1>(.*?)</h1>", client.get(url("night", night)).text, re.S)[1]
    assert re.sub("<.*?>", "", h1).split() == heading.split()

import asyncio
import json

import pytest
from asgiref.sync import async_to_sync
from channels.db import database_sync_to_async as in_database
from django.utils import timezone

from accounts import export
from accounts.inbox import reading
from accounts.models import Presence
from core import limits
from games.models import Game
from games.services import absence
from lobby.models import Ticket
from lobby.queue import calls, services
from lobby.socket import QueueConsumer
from tests.factories import GuestFactory
from tests.lobby.queue.queueing import call_of, called, confirm, dealt, later, queued, states
from tests.lobby.test_socket import PATIENCE, watching

pytestmark = pytest.mark.django_db


def test_play_now_says_how_many_wait_and_names_none(client, user):
    client.force_login(user)
    assert "nobody is waiting" in client.get("/").text
    others = queued(2)
    assert "2 people are waiting" in client.get("/").text
    assert "Join the queue" in client.get("/play/").text
    assert states([user]) == [None]
    page = client.post("/play/join/", follow=True).text
    assert "2 other people are waiting" in page
    assert not any(other.username in page for other in others)
    assert "You are in the queue" in client.get("/").text
    assert client.post("/play/leave/").url == "/"
    assert states([user]) == [None]


def test_the_notices_button_leads_to_the_table(client):
    first, last = called(2)
    confirm(first)
    client.force_login(last)
    assert "1 of 2 is ready" in client.get("/play/").text
    (entry,) = reading.entries(last.pk)
    table = Game(id=call_of(last)).get_absolute_url()
    for _ in range(2):
        assert client.post(entry.told.actions[0].address, follow=True).request["PATH_INFO"] == table
    assert client.post("/play/leave/", follow=True).request["PATH_INFO"] == table


def test_an_outsider_cannot_answer_anothers_call(client, user):
    people = called(2)
    confirm(people[0])
    client.force_login(user)
    for call in call_of(people[0]), "x" * 500:
        assert "Join the queue" in client.post(f"/play/ready/{call}/", follow=True).text
    assert (dealt(), states(people)) == ([], ["ready", "called"])


def test_a_stale_button_says_that_the_call_was_missed(client, time_machine):
    person, _ = called(2)
    later(time_machine, 30)
    client.force_login(person)
    page = client.post(f"/play/ready/{call_of(person)}/", follow=True).text
    assert "did not answer in time" in page


def test_someone_in_a_rated_game_is_shown_the_way_back(client, time_machine):
    people = called(2)
    confirm(*people)
    later(time_machine, 120)
    client.force_login(people[0])
    page = client.post("/play/join/", follow=True).text
    assert f'{Game.objects.get().get_absolute_url()}">Back to your game' in page
    assert not Ticket.objects.exists()


def test_a_game_that_ends_at_once_is_not_led_back_to(client, django_capture_on_commit_callbacks):
    first, second = called(2)
    confirm(first, second)
    with django_capture_on_commit_callbacks(execute=True):
        absence.resign(Game.objects.get().id, second.pk, 1)
    client.force_login(first)
    assert "Join the queue" in client.get("/play/").text
    assert "has begun" not in client.get("/inbox/").text


def test_a_guest_is_offered_an_account_instead(client):
    client.force_login(GuestFactory())
    assert "/play/join/" not in client.get("/").text
    assert (
        "Rated games are for people with an account" in client.post("/play/join/", follow=True).text
    )
    assert not Ticket.objects.exists()


@pytest.mark.parametrize(
    ("back", "led_to"), [("/rules/", "/rules/"), ("//example.org/", "/"), ("nonsense", "/")]
)
def test_leaving_from_a_notice_stays_on_that_page(client, user, back, led_to):
    client.force_login(user)
    assert client.post("/play/leave/", {"next": back}).url == led_to


def test_joining_too_often_gets_a_sentence(client, user, monkeypatch):
    monkeypatch.setattr(limits.QUEUE_JOINS, "rate", (0, 600))
    client.force_login(user)
    assert "joined the queue many times" in client.post("/play/join/", follow=True).text
    assert not Ticket.objects.exists()


def test_a_page_with_no_socket_keeps_its_place_by_polling(client):
    (person,) = queued(1)
    client.force_login(person)
    before = timezone.now()
    part = client.get("/play/", headers={"HX-Request": "true"}).text
    assert part.strip().startswith('<section id="standing"')
    assert Presence.objects.get().seen_at >= before


def test_the_download_has_the_ticket():
    (person,) = queued(1)

    @async_to_sync
    async def download():
        return "".join([piece async for piece in export.stream(person)])

    assert json.loads(download())["queue"]["state"] == "waiting"


@pytest.mark.django_db(transaction=True)
async def test_the_count_and_the_call_arrive_live(user, monkeypatch):
    rests = asyncio.Queue()
    monkeypatch.setattr("lobby.socket.rest", rests.get)
    monkeypatch.setattr("lobby.socket.NOTE_SECONDS", 0)

    async def after(socket, change, *arguments):
        await in_database(change)(*arguments)
        rests.put_nowait(None)
        while (frame := await socket.receive_from(PATIENCE)).startswith("<!--inbox"):
            pass
        return frame

    async with watching(user) as home:
        assert "1 person is waiting" in await after(home, queued, 1)
    async with watching(user, QueueConsumer) as page:
        assert "your-games" not in page.first
        assert "Looking for players" in await after(page, services.join, user)
        assert "3 other people are waiting" in await after(page, queued, 2)
        assert "Deal me in" in await after(page, calls.tick)

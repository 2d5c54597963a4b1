from datetime import timedelta
from unittest.mock import Mock

import pytest
from asgiref.sync import async_to_sync
from channels.db import database_sync_to_async as in_database
from channels.testing import WebsocketCommunicator
from django.db.models import F

from accounts import hooks, inbox, presence
from accounts.inbox import reading, telling
from accounts.models import Block, Notice, User
from config.asgi import sockets
from core.jobs.running import run_due
from games.live.inbox import check
from tests.factories import GuestFactory, UserFactory
from tests.games.tables import HIGH, LOW, session_cookie, started


def headers_of(user):
    cookie = session_cookie(user).encode()
    return [(b"host", b"site"), (b"origin", b"http://site"), (b"cookie", cookie)]


def sentences(user):
    return [entry.told.sentence for entry in reading.entries(user.pk)]


def test_a_notice_is_counted_until_the_inbox_is_opened(client, user, news):
    assert "Nothing is waiting" in client.get("/inbox/").text
    for key in "one", "<two>", "one":
        inbox.tell(news, [user.pk], key)
    assert "<b>2</b>" in client.get("/rules/").text
    page = client.get("/inbox/").text
    assert page.index("News of &lt;two&gt;") < page.index("News of one")
    assert 'formaction="/accept/"' in page
    assert client.get("/inbox/poll/").json() == {"stamp": "0.0", "badge": "", "arriving": []}


def test_only_a_fresh_notice_arrives_on_other_pages(client, user, news):
    inbox.tell(news, [user.pk], "old")
    Notice.objects.update(created_at=F("created_at") - reading.ARRIVING)
    inbox.tell(news, [user.pk], "new")
    answer = client.get("/inbox/poll/").json()
    assert answer["badge"] == "2"
    assert ["News of new" in each["html"] for each in answer["arriving"]] == [True]


def test_nobody_reads_or_closes_anothers_notice(client, news):
    inbox.tell(news, [UserFactory().pk], "theirs")
    client.post(f"/inbox/{Notice.objects.get().pk}/read/")
    assert "theirs" not in client.get("/inbox/").text
    assert Notice.objects.get().read_at is None


def test_what_is_stale_is_neither_shown_nor_counted(client, user, news, stale):
    inbox.tell(news, [user.pk], "one")
    stale.add("one")
    assert client.get("/inbox/poll/").json()["badge"] == ""
    assert sentences(user) == []
    stale.clear()
    assert sentences(user) == ["News of one"]


def test_withdrawing_takes_it_from_those_named(user, news):
    other = UserFactory()
    inbox.tell(news, [user.pk, other.pk], "one")
    inbox.withdraw(news, "one", [other.pk])
    assert (sentences(user), sentences(other)) == (["News of one"], [])


def test_nothing_shows_from_someone_blocked_or_suspended(user, news):
    pest, cheat = UserFactory.create_batch(2)
    inbox.tell(news, [user.pk], "before", sender=pest.pk)
    inbox.tell(news, [user.pk], "cheat", sender=cheat.pk)
    Block.objects.create(user=user, blocked=pest)
    User.objects.filter(pk=cheat.pk).update(is_active=False)
    inbox.tell(news, [user.pk], "after", sender=pest.pk)
    assert (sentences(user), reading.unread(user.pk).number) == ([], 0)
    Block.objects.all().delete()
    assert sentences(user) == ["News of before"]


def test_a_crowd_is_told_in_parts(db, news, monkeypatch):
    monkeypatch.setattr(telling, "AT_ONCE", 2)
    inbox.tell(news, [each.pk for each in GuestFactory.create_batch(5)], "one")
    assert not Notice.objects.exists()
    run_due()
    assert Notice.objects.count() == 5


def test_old_notices_are_cleared(user, news):
    inbox.tell(news, [user.pk], "old")
    Notice.objects.update(created_at=F("created_at") - timedelta(days=31))
    inbox.tell(news, [user.pk], "new")
    telling.clear_old.run()
    assert sentences(user) == ["News of new"]


def test_a_guests_notices_come_along(user, news):
    guest = GuestFactory()
    inbox.tell(news, [user.pk, guest.pk], "both")
    inbox.tell(news, [guest.pk], "guest")
    inbox.tell(news, [guest.pk], "from themselves", sender=user.pk)
    hooks.guest_merged.send(User, user=user, guest=guest)
    assert sentences(user) == ["News of guest", "News of both"]


@pytest.mark.parametrize("address", ["/ws/inbox/", "/ws/games/{}/"])
def test_any_socket_says_that_the_inbox_changed_and_keeps_its_person_here(
    transactional_db, news, address
):
    game = started(LOW, HIGH)
    headers = headers_of(game.host)

    @async_to_sync
    async def listen():
        socket = WebsocketCommunicator(sockets, address.format(game.id), headers)
        await socket.connect(20)
        await check()
        await in_database(inbox.tell)(news, [game.host.pk], "one")
        while await socket.receive_from(20) != "<!--inbox changed 0-->":
            pass
        await socket.disconnect(timeout=20)

    listen()
    assert list(presence.here()) == [game.host]


def test_sockets_opened_moments_apart_are_renewed_together_and_in_time(
    transactional_db, monkeypatch
):
    headers = [headers_of(user) for user in UserFactory.create_batch(2)]
    monkeypatch.setattr("games.live.socket.SignedInSocket.everyone", set())
    monkeypatch.setattr("games.live.inbox.time", clock := Mock())
    renewed = []
    monkeypatch.setattr(
        presence, "renew", lambda ids: renewed.append((clock.monotonic(), len(ids)))
    )

    @async_to_sync
    async def stay():
        opened = []
        for second in range(101, 126):
            if second in (101, 104):
                opened.append(WebsocketCommunicator(sockets, "/ws/inbox/", headers.pop()))
                await opened[-1].connect(20)
                await opened[-1].receive_from(20)
            clock.monotonic.return_value = second
            await check()
        for socket in opened:
            await socket.disconnect(timeout=20)

    stay()
    assert renewed == [(101, 1), (104, 1), (120, 2)]

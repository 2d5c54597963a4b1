"""The home page's own panels."""

import re
from datetime import timedelta
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts import presence
from accounts.models import Block
from games.models import Game
from leagues.groups.services import groups
from leagues.models import Night, Season
from leagues.nights.services import draws
from tests.factories import GuestFactory, UserFactory
from tests.games.tables import HIGH, LOW, finished, started
from tests.leagues.factories import MemberFactory, NightFactory, SeasonFactory
from tests.lobby.people.acting import befriend, browser, page, post, press

QUERIES = 25


def headings(user, address="/"):
    shown = re.sub(r"<section[^>]* hidden>.*?</section>", "", page(user, address), flags=re.S)
    return re.findall(r"<h2[^>]*>(.*?)</h2>", shown)


def main_button(user):
    return re.search(r'class="way main".*?<button[^>]*>(.*?)<', page(user, "/"), re.S)[1]


def night_for(user, days=1):
    season = SeasonFactory(name="Cup", table_size=3)
    MemberFactory(club=season.club, user=user)
    return NightFactory(season=season, starts_at=timezone.now() + timedelta(days=days))


@pytest.mark.parametrize("make", [UserFactory, GuestFactory])
def test_a_newcomer_on_an_empty_site_has_one_next_step(db, make):
    user = make()
    assert headings(user) == ["Open tables"]
    assert main_button(user) == "Play against bots"
    assert "Start with a game against the bots" in page(user, "/")


def test_play_now_leads_while_someone_waits_but_not_for_a_newcomer_or_a_guest(user):
    guest = GuestFactory()
    finished(players=[user, guest])
    assert main_button(user) == "Play against bots"
    post(UserFactory(), "/play/join/")
    assert main_button(user) == "Play now"
    assert {main_button(guest), main_button(UserFactory())} == {"Play against bots"}


def test_an_invitation_waits_until_it_is_answered_even_once_read(user):
    host = UserFactory(username="Walter")
    press(host, "invite_player", user)
    page(user, "/inbox/")
    for address in "/", "/for-you/":
        assert "Walter invites you to play" in page(user, address)
        assert ">Sit down</button>" in page(user, address)
    press(user, "invitation_decline", Game.objects.get())
    assert "Waiting for you" not in headings(user)


def test_a_request_from_someone_since_blocked_is_not_shown(user):
    other = UserFactory()
    press(other, "friend_ask", user)
    assert "Waiting for you" in headings(user)
    Block.objects.create(user=user, blocked=other)
    assert "Waiting for you" not in headings(user)


def test_the_next_night_can_be_answered_and_then_names_your_table(user):
    night = night_for(user)
    later = NightFactory(season=night.season, starts_at=night.starts_at + timedelta(days=7))
    home = page(user, "/")
    assert (night.get_absolute_url() in home, later.get_absolute_url() in home) == (True, False)

    post(user, re.search(r'action="([^"]*/rsvp/)"', home)[1], coming="room")
    assert "You’re coming" in page(user, "/")

    for member in MemberFactory.create_batch(2, club=night.season.club):
        night.attendance.create(member=member)
    night.attendance.update(checked_in="room")
    draws.draw_night(night, 0, 1, Random(1))
    assert "you are at" not in page(user, "/")
    draws.publish(night, 1)
    assert "Cup: you are at table 1" in page(user, "/")


@pytest.mark.parametrize(
    "change",
    [
        lambda night: Night.objects.update(cancelled=True),
        lambda night: Night.objects.update(closes_at=timezone.now()),
        lambda night: Season.objects.update(deleted_at=timezone.now()),
        lambda night: night.season.club.members.update(active=False),
    ],
    ids=["cancelled", "over", "season deleted", "left the club"],
)
def test_a_night_that_is_not_yours_to_come_to_is_not_shown(user, change):
    change(night_for(user))
    assert "Waiting for you" not in headings(user)


def test_the_last_game_can_be_reviewed_and_played_again(user):
    finished(players=[user, UserFactory(username="Earlier")])
    game = finished(players=[UserFactory(username="Mina"), user])
    home = page(user, "/")
    assert ("1st of 2" in home, "With Mina" in home, "Earlier" in home) == (True, True, False)
    assert browser(user).get(re.search(r'href="([^"]*)">Review', home)[1]).status_code == 200
    again = post(user, f"{game.get_absolute_url()}again/")
    assert again.url == Game.objects.get(status=Game.Status.WAITING).get_absolute_url()


def test_only_friends_who_are_here_are_listed(user):
    here, away, stranger = (UserFactory(username=name) for name in ("Hattie", "Awen", "Stan"))
    befriend(user, here, away)
    presence.renew([here.pk, stranger.pk])
    home = page(user, "/")
    assert [name in home for name in ("Hattie", "Awen", "Stan")] == [True, False, False]


def test_the_queries_do_not_grow_with_friends_games_groups_or_clubs(user):
    client, counts = browser(user), []
    press(UserFactory(), "invite_player", user)
    for _ in range(3):
        friend = UserFactory()
        befriend(user, friend)
        presence.renew([friend.pk])
        groups.keep(finished(players=[user, friend]).id, user, friend.username, "UTC")
        started(LOW, HIGH, players=[user, friend])
        night_for(user)
        client.get("/")
        with CaptureQueriesContext(connection) as queries:
            client.get("/")
        counts.append(len(queries))
    assert counts == [QUERIES] * 3
    assert {"Your groups", "Friends", "Your last game", "Your games"} < set(headings(user))

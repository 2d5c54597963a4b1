import html
import re
from datetime import timedelta

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.deletion import delete_account
from accounts.guests import endings
from accounts.hooks import collect_data
from accounts.models import Block, User
from leagues.models import Tournament, Trophy
from leagues.tournaments.services import entries, scheduling
from tests.factories import GuestFactory, UserFactory
from tests.leagues.factories import MemberFactory
from tests.leagues.groups.family import browser
from tests.leagues.tournaments import routes
from tests.leagues.tournaments.evening import Evening, told

NEW = "/tournaments/new/"


def filled(hours=3, **changes):
    return {
        "name": "<b>Friday</b>",
        "starts_at": f"{timezone.now() + timedelta(hours=hours):%Y-%m-%dT%H:%M}",
        "format": "swiss",
        "rounds": 3,
        "rules": "standard",
        "turn_seconds": 30,
        "round_seconds": 900,
        **changes,
    }


def for_a_club(clock, **terms):
    maker = MemberFactory(user=UserFactory())
    return Evening(clock, maker=maker.user, for_club=maker.club, **terms), maker.club


def test_a_save_after_it_was_cancelled_keeps_the_typing(clock, user):
    client = browser(user)
    client.post(NEW, filled())
    scheduling.cancel(made := Tournament.objects.get())
    page = client.post(f"{made.get_absolute_url()}change/", filled(about="Bring biscuits")).text
    assert "has been cancelled" in page
    assert "Bring biscuits" in page
    assert "Cancel it" not in page


def test_others_can_report_whoever_scheduled_it(clock, user):
    browser(user).post(NEW, filled())
    address, link = Tournament.objects.get().get_absolute_url(), f"/report/player/{user.username}/"
    viewers = UserFactory(), user, None
    assert [link in browser(each).get(address).text for each in viewers] == [True, False, False]


def test_scheduling_enters_its_maker_once_and_makes_no_club_to_be_seen(clock, user):
    client = browser(user)
    for _ in range(2):
        page = client.post(NEW, filled(csrfmiddlewaretoken="same"), follow=True)
    made = Tournament.objects.get()
    assert "You are entered" in page.text
    for address in made.get_absolute_url(), "/tournaments/", "/":
        assert "&lt;b&gt;Friday" in client.get(address).text
    assert "Friday" not in client.get("/clubs/").text
    assert client.get(made.club.get_absolute_url()).url == made.get_absolute_url()
    assert client.get(f"/clubs/join/{made.club.invite_code}/").status_code == 404


@pytest.mark.parametrize(
    ("changes", "sentence"),
    [
        ({"name": " "}, "Give the tournament a name"),
        ({"starts_at": "soon"}, "Give a date and a time"),
        ({"starts_at": "0001-01-01T00:00"}, "at least a minute from now"),
        ({"starts_at": "9999-12-31T23:59"}, "within 90 days"),
        ({"rounds": 99}, "Pick one of the choices"),
        ({"for_club": "not-mine"}, "Pick one of the choices"),
        ({"rated": "on", "rules": "quick"}, "needs the standard rules"),
    ],
)
def test_bad_terms_are_explained_and_the_typing_is_kept(user, changes, sentence):
    client = browser(user)
    client.cookies["time_zone"] = "America/New_York"
    page = client.post(NEW, filled(about="Bring biscuits", **changes)).text
    assert sentence in page
    assert "Bring biscuits" in page
    assert not Tournament.objects.exists()


def test_a_guest_cannot_schedule_and_nobody_has_more_than_five_to_come(user):
    assert "with an account" in browser(GuestFactory()).post(NEW, filled()).text
    client = browser(user)
    pages = [client.post(NEW, filled()) for _ in range(6)]
    assert "the most at once" in pages[-1].text
    assert Tournament.objects.count() == 5


def test_each_route_admits_those_it_should(clock):
    opened, (closed, club) = Evening(clock), for_a_club(clock)
    member, organiser = (
        MemberFactory(club=club, user=UserFactory(), role=role).user
        for role in ("member", "organiser")
    )
    entrant = routes.FOR_ANYONE | routes.SIGNED_IN
    manager = entrant | routes.FOR_MANAGERS

    def admits(evening, user):
        found, client = set(), browser(user)
        for name in manager:
            with transaction.atomic():
                answer = (client.get if name == "tournament" else client.post)(evening.url(name))
                transaction.set_rollback(True)
            if answer.status_code < 400 and "/login/" not in answer.get("Location", ""):
                found.add(name)
        return found

    assert admits(opened, None) == routes.FOR_ANYONE
    assert admits(opened, organiser) == admits(closed, member) == entrant
    assert admits(opened, opened.maker) == admits(closed, organiser) == manager
    assert admits(closed, None) == admits(closed, opened.maker) == set()
    assert closed.url() in browser(member).get(club.get_absolute_url()).text
    assert closed.url() not in browser(opened.maker).get("/tournaments/").text


def test_a_visitor_enters_with_a_name_unless_it_is_rated(clock):
    rated, casual = Evening(clock, rated=True), Evening(clock)
    assert "for people with an account" in rated.post(None, "tournament_enter", name="Jo").text
    assert "Type a name" in casual.post(None, "tournament_enter").text
    assert not User.objects.filter(guest=True).exists()
    assert "Jo (guest)" in casual.post(None, "tournament_enter", name="Jo").text


def test_entering_twice_counts_once_and_an_old_page_cannot_withdraw_after_the_start(clock):
    evening = Evening(clock, 4)
    ann, bob, *_ = evening.players
    assert "4 entered" in evening.post(ann, "tournament_enter").text
    assert "3 entered" in evening.post(bob, "tournament_withdraw", before_start="").text
    evening.start()
    assert "so you are still in" in evening.post(ann, "tournament_withdraw", before_start="").text


def test_a_full_one_and_a_block_say_the_same(clock, monkeypatch):
    evening, blocked = Evening(clock, 1), UserFactory()
    Block.objects.create(user=evening.maker, blocked=blocked)
    assert evening.url() not in browser(blocked).get("/tournaments/").text
    assert entries.CLOSED in evening.post(blocked, "tournament_enter").text
    monkeypatch.setattr(entries, "MOST_ENTRANTS", 1)
    assert entries.CLOSED in evening.post(UserFactory(), "tournament_enter").text
    assert evening.now.club.members.count() == 1


def test_a_change_keeps_another_made_meanwhile_and_entrants_are_told(clock):
    evening = Evening(clock, 1, rated=True)
    page = browser(evening.maker).get(evening.url("tournament_change")).text
    shown = html.unescape(re.search(r'name="shown" value="([^"]*)"', page)[1])
    scheduling.change(evening.now, rounds=5)
    evening.post(evening.maker, "tournament_change", **filled(name="Sat", rated="on", shown=shown))
    assert (str(evening.now), evening.now.rounds) == ("Sat", 5)
    assert [each[:15] for each in told(evening.players[0])] == ["Sat has changed"]


def test_cancelling_tells_entrants_and_can_be_undone(clock):
    evening = Evening(clock, 1, weekly=True)
    for _ in range(2):
        page = evening.post(evening.maker, "tournament_cancel", keep_weekly="")
    assert "Put it back on" in page.text
    assert told(evening.players[0]) == ["Friday has been cancelled"]
    assert evening.url() in browser(evening.maker).get("/tournaments/").text
    assert "1 entered" in evening.post(evening.maker, "tournament_put_back").text
    assert [each.state for each in Tournament.objects.all()] == ["coming", "coming"]


def test_it_cannot_be_cancelled_once_it_has_started(clock):
    evening = Evening(clock, 3).start()
    assert "too late to change" in evening.post(evening.maker, "tournament_cancel").text
    assert evening.now.under_way


def test_a_trophy_follows_the_privacy_of_its_profile_and_its_club(clock):
    evening, _ = for_a_club(clock)
    winner, outsider = evening.maker, UserFactory()
    Trophy.objects.create(tournament=evening.now, user=winner, place=1, players=9)
    profile = f"/players/{winner.username}/"
    assert evening.url() in browser(winner).get(profile).text
    seen = browser(outsider).get(profile).text
    assert "1st of 9" in seen
    assert "Friday" not in seen
    winner.profile.private = True
    winner.profile.save()
    assert "1st of 9" not in browser(outsider).get(profile).text


def test_a_guests_trophy_joins_their_account_and_is_in_its_download(clock, user):
    evening, guest = Evening(clock, rounds=1), GuestFactory()
    evening.players = [guest, *UserFactory.create_batch(2)]
    for each in evening.players:
        entries.enter(evening.now, each)
    evening.start().play_out()
    endings.merge(guest, user)

    data = {k: v for _, part in collect_data.send(User, user=user) for k, v in part.items()}
    (played,) = data["tournaments"]
    assert (played["trophy"], played["results"]) == (1, [{"round": 1, "place": 1}])
    assert data["clubs"] == []


@pytest.mark.parametrize(
    ("kind", "when"),
    [("swiss", "coming"), ("cup", "seating"), ("swiss", "playing"), ("cup", "finished")],
)
@pytest.mark.slow
def test_it_goes_on_without_the_name_of_a_maker_who_deletes_their_account(clock, kind, when):
    evening = Evening(clock, 3, UserFactory(username="Zebedee"), format=kind, rounds=1, weekly=True)
    entries.enter(evening.now, evening.maker)
    if when != "coming":
        evening.start([*evening.players, evening.maker])
    if when == "playing":
        evening.sit()
    if when == "finished":
        evening.play_out()
    delete_account(evening.maker)
    if when == "coming":
        evening.start()

    assert evening.play_out().now.state == "finished"
    assert "Zebedee" not in evening.page() + browser().get("/tournaments/").text
    assert not Trophy.objects.filter(user=evening.maker).exists()
    assert not Tournament.objects.filter(weekly=True).exists()


@pytest.mark.parametrize("kind", ["swiss", "cup"])
@pytest.mark.slow
def test_more_entrants_take_no_more_queries(clock, kind):
    counts = []
    for players in 6, 12:
        evening = Evening(clock, players, format=kind).start()
        evening.play_round()
        client = browser(evening.players[0])
        with CaptureQueriesContext(connection) as queries:
            assert "See the game" in client.get(evening.url()).text
        counts.append(len(queries))
    assert counts[0] == counts[1]

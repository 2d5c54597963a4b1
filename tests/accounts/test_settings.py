import pytest
from asgiref.sync import async_to_sync
from django.http import HttpResponse
from django.urls import path
from django.utils import timezone

from accounts.models import Profile
from tests.games.tables import HIGH, LOW, finished, load, started

URL = "/accounts/settings/"

urlpatterns = [path("", lambda request: HttpResponse(timezone.get_current_timezone_name()))]


@pytest.fixture(autouse=True)
def _back_to_utc():
    yield
    timezone.deactivate()


def test_settings_are_saved_and_seats_follow_the_name(client, ann, user):
    games = finished(players=[ann, user]), started(LOW, HIGH, players=[ann, user])
    client.force_login(ann)
    client.post(URL, {"display_name": " Gran  Zoë ", "time_zone": "Asia/Tokyo", "private": "on"})
    assert [load(game).names for game in games] == [("Gran Zoë", user.name)] * 2
    assert load(games[1]).game.revision > games[1].revision
    assert Profile.objects.filter(user=ann, time_zone="Asia/Tokyo", private=True).exists()
    client.post(URL, {"display_name": ""})
    assert load(games[0]).names[0] == "Ann"


@pytest.mark.parametrize(
    "name",
    [
        *("aNN", "Ann.", "\uff21nn", "\u0410nn", "Ada (bot)", "Ada [BOT]", "Deleted player"),
        *("admin", "Bo\u202eb", "\u3164", "a\x00", "...", "x" * 31),
    ],
)
def test_a_name_that_would_mislead_is_refused(client, ann, user, name):
    client.force_login(user)
    assert "display_name" in client.post(URL, {"display_name": name}).context["form"].errors


@pytest.mark.parametrize("name", ["ANN", "Abbot", "李明", "Оля", "O’Neil 🎉"])
def test_ordinary_names_are_welcome(client, ann, name):
    client.force_login(ann)
    client.post(URL, {"display_name": name})
    ann.refresh_from_db()
    assert ann.name == name


@pytest.mark.urls(__name__)
@pytest.mark.parametrize(
    ("chosen", "cookie", "shown"),
    [
        ("Asia/Tokyo", "Europe/Paris", "Asia/Tokyo"),
        ("", "Europe/Paris", "Europe/Paris"),
        ("", "../Mars", "UTC"),
    ],
)
def test_the_chosen_zone_beats_the_browsers(client, async_client, user, chosen, cookie, shown):
    Profile.objects.update(time_zone=chosen)
    for browser in (client, async_client):
        browser.force_login(user)
        browser.cookies["time_zone"] = cookie
    assert async_to_sync(async_client.get)("/").text == shown
    assert client.get("/").text == shown


@pytest.mark.urls(__name__)
def test_a_visitors_zone_costs_no_query(client, django_assert_num_queries):
    client.cookies["time_zone"] = "Europe/Paris"
    with django_assert_num_queries(0):
        assert client.get("/").text == "Europe/Paris"

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from games.models import Game
from leagues.nights.services import in_person, no_shows, online
from leagues.seasons.services import schedule, seasons
from leagues.standings.services.results import members_at
from tests.factories import UserFactory
from tests.leagues.factories import MemberFactory, NightFactory, seated


@pytest.fixture
def table(client, user):
    night = NightFactory(starts_at=timezone.now())
    club = night.season.club
    MemberFactory(club=club, user=user, role="organiser")
    client.force_login(user)
    return seated(night, *(MemberFactory(club=club, user=UserFactory()) for _ in range(3)))


def address(table):
    return reverse("table_correct", args=[table.night.season.club.slug, table.pk])


def void(client, table):
    page = client.post(address(table) + "?void", {"seen": 0, "reason": "Snow", "save": ""})
    table.refresh_from_db()
    return page.text


def test_voiding_an_unplayed_table_frees_the_night_and_the_season(client, table):
    url = address(table) + "?void"
    assert url in client.get(table.get_absolute_url()).text
    assert client.get(url).context["form"]["seen"].value() == 0
    assert "Snow" in client.post(url, {"seen": 0, "reason": "Snow"}).text
    void(client, table)
    schedule.set_cancelled(table.night, cancelled=True)
    seasons.close_season(table.night.season_id)
    assert "season is closed" in client.get(url, follow=True).text


def test_a_table_that_was_only_ever_void_can_be_given_a_result(client, table):
    void(client, table)
    players = client.get(address(table)).context["form"].players
    assert players == members_at(table)
    places = {f"value_{player.pk}": place for place, player in enumerate(players, 1)}
    client.post(address(table), {"seen": table.result_id, "reason": "Late", "save": "", **places})
    table.refresh_from_db()
    assert in_person.places_in(table.result)[players[2].pk] == 3


def test_a_game_in_play_cannot_be_voided(client, table):
    online.sync_game(table)
    Game.objects.update(status=Game.Status.PLAYING)
    assert "is being played" in void(client, table)
    assert table.result is None


def test_a_draft_cannot_be_voided(client, table):
    table.night.tables.update(published=False)
    void(client, table)
    assert table.result is None


def test_nobody_is_late_early_in_a_window_shorter_than_a_day(table):
    table.night.closes_at = table.night.starts_at + timedelta(hours=20)
    online.sync_game(table)
    assert table.game.no_show_at == table.night.closes_at - no_shows.LAST_CALL

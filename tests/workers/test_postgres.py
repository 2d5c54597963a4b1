"""What SQLite hides, by letting one writer in at a time and storing any text."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier, Event

import pytest
from django.db import connection

from leagues.change import changing_season
from leagues.clubs.services.clubs import changing_club, start_club
from leagues.models import Club, Season
from tests.factories import UserFactory
from tests.games.tables import PATIENCE

pytestmark = pytest.mark.django_db(transaction=True)


def elsewhere(work, *arguments):
    try:
        return work(*arguments)
    finally:
        connection.close()


def test_a_newcomer_at_the_door_and_a_change_to_the_club_do_not_deadlock(user):
    club = start_club(user, "Old Bell")
    season = Season.objects.create(club=club, name="Spring")
    club_is_locked = Event()

    def lock_as_an_import_does():
        with changing_club(club.pk):
            club_is_locked.set()
            with changing_season(season.pk):
                return club.members.count()

    with ThreadPoolExecutor() as threads, changing_season(season.pk):
        members = threads.submit(elsewhere, lock_as_an_import_does)
        assert club_is_locked.wait(PATIENCE)
        club.members.create(name="Ann")
    assert members.result() == 2


def test_two_clubs_started_at_once_under_one_name_get_an_address_each(monkeypatch):
    both_found_it_free, save = Barrier(2), Club.save

    def save_together(club, **options):
        if club.slug == "old-bell":
            both_found_it_free.wait(PATIENCE)
        save(club, **options)

    monkeypatch.setattr(Club, "save", save_together)
    founders = UserFactory.create_batch(2)
    with ThreadPoolExecutor() as threads:
        clubs = list(threads.map(lambda user: elsewhere(start_club, user, "Old Bell"), founders))
    assert len({club.slug for club in clubs}) == 2
    assert [club.members.get().user for club in clubs] == founders


def test_a_session_cookie_with_a_nul_is_a_visitors(client):
    page = client.get("/history/", headers={"Cookie": r'sessionid="abcdefgh\000ijk"'})
    assert page.url.startswith("/accounts/login/")

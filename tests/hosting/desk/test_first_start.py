from datetime import timedelta

import pytest

from accounts.models import User
from core import site
from hosting import first_start
from hosting.server.logs import masked
from tests.factories import PASSWORD, GuestFactory
from tests.games.tables import finished

CHOICES = {"name": "The Lantern", "contact": "ann@example.org", "joining": "invited"}
FORM = CHOICES | {"username": "ann", "password": PASSWORD}


def test_the_link_makes_one_administrator_and_names_the_site(client, browser_of, user):
    link, spare = first_start.link(), first_start.link()
    page = client.post(link, FORM, follow=True)
    assert page.resolver_match.url_name == "host"
    assert "· The Lantern</title>" in page.text
    assert User.objects.get(is_superuser=True).check_password(PASSWORD)
    assert (site.stored().joining, site.stored().guests) == ("invited", False)
    assert client.post(link, FORM).url == "/host/"  # a second tap
    User.objects.update(is_superuser=False)
    assert browser_of(user).post(spare, CHOICES).status_code == 404
    assert link.split("/")[3] not in masked(link)


def test_a_guess_an_old_link_and_a_site_that_has_one_are_refused(client, time_machine, user):
    link = first_start.link()
    assert client.post(link[:-3] + "/", FORM).status_code == 404
    time_machine.shift(timedelta(days=1, seconds=1))
    assert "prints a new one" in client.post(link, FORM).text
    User.objects.update(is_superuser=True)
    assert client.post(first_start.link(), FORM).status_code == 404
    assert User.objects.count() == 1


@pytest.mark.parametrize("wrong", [{"password": "abc"}, {"username": "a b"}, {"name": " "}])
def test_a_slip_changes_nothing_and_keeps_the_link(client, wrong):
    link = first_start.link()
    assert client.post(link, FORM | wrong).context["form"].errors.keys() == wrong.keys()
    assert not User.objects.exists()
    assert client.post(link, FORM).status_code == 302


def test_someone_who_has_played_already_keeps_their_games(browser_of, user):
    guest = GuestFactory()
    finished(players=[guest, user])
    assert browser_of(guest).post(first_start.link(), FORM, follow=True).status_code == 200
    assert User.objects.get(is_superuser=True, guest=False).seats.count() == 1


def test_an_account_that_is_signed_in_is_the_one_made_administrator(browser_of, user):
    browser_of(user).post(first_start.link(), CHOICES)
    assert User.objects.get(is_superuser=True) == user

import pytest
from django.core.mail import EmailMessage
from django.test import Client

from core import mail, site
from core.jobs.running import run_due
from games.engine.cards import DECK, card_name
from hosting import figures
from hosting.server import health
from hosting.views import desk as desk_views
from tests.factories import GuestFactory, UserFactory
from tests.hosting.desk import routes
from tests.server import free_port


@pytest.fixture
def addresses(boss, monkeypatch):
    monkeypatch.setattr(health, "PATIENCE", 0.01)
    return routes.fill(boss)


def status(client, address):
    answer = client.get(address)
    return (client.post(address) if answer.status_code == 405 else answer).status_code


def test_it_is_for_staff_and_the_sites_own_settings_are_for_administrators(
    addresses, browser_of, desk
):
    moderator = browser_of(UserFactory(is_staff=True))
    others = [browser_of(each) for each in (UserFactory(), GuestFactory())]
    for name, address in addresses.items():
        assert [status(each, address) for each in others] == [403, 403], name
        assert status(Client(), address) == 302, name
        assert (status(moderator, address) == 403) == (name in routes.FOR_ADMINISTRATORS), name
        assert status(desk, address) in (200, 302), name


def test_no_page_shows_a_card_or_opens_a_running_game(addresses, desk):
    pages = "".join(desk.get(address).text for address in addresses.values())
    assert "You are hopeless" in pages
    assert not [card for card in DECK if card_name(card) in pages]
    game = desk.get(addresses["host_report"]).context["report"].evidence["game"]
    assert desk.get(f"/games/{game}/").status_code == 403


def test_it_counts_players_and_games_by_day(addresses):
    activity = figures.activity()
    assert activity["rows"][0][1:] == (2, activity["accounts"], 1)
    assert activity["rows"][1][1:] == (0, 0, 0)


def test_it_shows_which_part_is_unwell(desk, monkeypatch):
    async def verdicts():
        return {"database": "ok", "layer": "failed"}

    monkeypatch.setattr(desk_views, "check_up", verdicts)
    page = desk.get("/host/health/").text
    assert "Database: working" in page
    assert "Live updates: not working" in page


def test_a_test_mail_arrives_under_the_sites_name(desk, smtp, settings):
    settings.DEFAULT_FROM_EMAIL = "cards@bücher.example"
    site.change(name="Zoë’s, Table")
    page = desk.post("/host/mail/", {"address": "ann@example.org"}, follow=True)
    assert "has accepted a test" in page.text
    [message] = smtp.accepted
    assert message["Subject"] == "A test from Zoë’s, Table"
    assert message["From"].addresses[0].display_name == "Zoë’s, Table"


def test_a_failure_is_explained_and_listed_without_what_the_mail_said(desk, smtp, settings):
    settings.EMAIL_PORT = free_port()
    assert "Nothing answers at the address" in desk.post("/host/mail/", {"address": "a@b.org"}).text
    mail.send(EmailMessage("Reset", "a secret link", to=["ann@example.org"]))
    run_due()
    page = desk.get("/host/").text
    assert "ConnectionRefusedError" in page
    assert "No job has failed" in page
    assert "a secret link" not in page

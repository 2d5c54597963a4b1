import pytest

from core import limits
from games.engine.rules import CHOICES
from games.forms import NewTableForm
from games.models import Game
from games.services import seating
from tests.factories import UserFactory

POLL = {"HX-Request": "true"}


def test_a_visitor_is_told_what_this_is_and_sees_no_tables(client, user):
    game = seating.open_table(user, size=4, public=True)
    page = client.get("/").text
    assert "Play 31, also called Scat" in page
    assert 'href="/accounts/signup/"' in page
    assert game.id not in page


def test_the_rules_teach_with_cards_and_need_no_account(client, db):
    page = client.get("/rules/").text
    assert 'aria-label="ace of hearts"' in page
    assert "Play against bots" in page


def test_the_rules_explain_every_house_rule_under_its_name_on_the_form(client, db):
    page = client.get("/rules/").text
    assert [key for key in CHOICES if NewTableForm.base_fields[key].label not in page] == []


def test_a_table_by_link_is_listed_for_its_host_and_guest_but_no_outsider(client, user):
    game, guest = seating.open_table(user, size=4), UserFactory()
    seating.join(game.id, guest)
    for viewer, listed in ((user, True), (guest, True), (UserFactory(), False)):
        client.force_login(viewer)
        assert (game.id in client.get("/").text) is listed


def test_a_name_stays_text(client, user):
    game = seating.open_table(UserFactory(), size=4, public=True)
    game.seats.update(name='"><script>')
    client.force_login(user)
    assert "&quot;&gt;&lt;script&gt;’s table" in client.get("/").text


def test_a_poll_gets_just_the_lists(client, user):
    game = seating.open_table(UserFactory(), size=4, public=True)
    client.force_login(user)
    response = client.get("/", headers=POLL)
    assert response.text.startswith('<section id="your-games"')
    assert game.id in response.text
    assert "no-store" in response["Cache-Control"]


def test_a_poll_after_signing_out_reloads_the_page(client, db):
    assert client.get("/", headers=POLL)["HX-Refresh"] == "true"


def test_playing_bots_is_one_click_to_a_dealt_hand(client, user):
    client.force_login(user)
    response = client.post("/games/bots/")
    game = Game.objects.get()
    assert response.url == game.get_absolute_url()
    assert (game.status, game.public, game.rounds.count()) == ("playing", False, 1)
    assert [seat.user for seat in game.seats.all()] == [user, None, None, None]


def test_following_a_link_starts_no_game(client, user):
    client.force_login(user)
    assert client.get("/games/bots/").status_code == 405


@pytest.mark.parametrize(
    ("module", "limit", "value", "sentence"),
    [
        (limits.NEW_TABLES, "rate", (1, 600), "a lot of new tables"),
        (seating, "MAX_TABLES_EACH", 1, "Finish or leave one"),
    ],
)
def test_one_game_too_many_gets_a_sentence(
    client, user, monkeypatch, module, limit, value, sentence
):
    monkeypatch.setattr(module, limit, value)
    client.force_login(user)
    client.post("/games/bots/")
    assert sentence in client.post("/games/bots/", follow=True).text
    assert Game.objects.count() == 1

import re

import pytest
from django.contrib.auth.models import Permission

from games.engine import KNOCK, STOCK, discard
from games.models import Game, Round, Seat, ShownHand, Turn
from games.services import moves, seating
from games.services.table import GameTable
from tests.factories import UserFactory

MODELS = (Game, Seat, Round, Turn, ShownHand)
CARD_FIELDS = {
    Game: ["snapshot"],
    Round: ["deck", "restocks"],
    Turn: ["drawn", "discard"],
    ShownHand: ["cards"],
}
CARD = re.compile(r"\b[2-9TJQKA][CDHS]\b")


@pytest.fixture
def game(user):
    """A running game with rows of every kind."""
    game = seating.open_table(user, size=2, house_rules={"lives": 9})
    seating.join(game.id, UserFactory())
    seating.start(game.id, user.pk)
    while not (Turn.objects.exclude(discard="").exists() and ShownHand.objects.exists()):
        step(GameTable.load(game.id))
    return game


def step(table):
    seat, round_ = table.state.to_play, table.state.round
    if seat is None:
        moves.ready(table.game.id, table.not_ready[0].user_id, round_.number)
        return
    action = STOCK if round_.knocker is not None else KNOCK
    if round_.draw:
        action = discard(round_.hands[seat][0])
    moves.move(table.game.id, table.seats[seat].user_id, table.game.version, action)


def address(model, *rest):
    return "/".join(["/admin/games", model._meta.model_name, *map(str, rest), ""])


def pages(client, model):
    yield client.get(address(model)).text
    for row in model.objects.all():
        for page in ("change", "history", "delete"):
            yield client.get(address(model, row.pk, page), follow=True).text


@pytest.mark.parametrize("status", ["playing", "closed"])
def test_no_page_shows_a_card_of_an_unfinished_game(admin_client, game, status):
    Game.objects.update(status=status)
    for model in MODELS:
        assert CARD.findall("".join(pages(admin_client, model))) == []


def test_a_finished_game_shows_its_cards(admin_client, game):
    Game.objects.update(status="finished")
    for model, fields in CARD_FIELDS.items():
        text = "".join(pages(admin_client, model))
        assert CARD.search(text)
        assert all(f"field-{field}" in text for field in fields)


@pytest.mark.parametrize(
    ("model", "lookup"),
    [
        *((model, f"{name}__contains") for model, names in CARD_FIELDS.items() for name in names),
        (Game, "round__deck__startswith"),
        (Seat, "turns__drawn"),
        (Turn, "round__game__snapshot__icontains"),
    ],
)
def test_cards_cannot_be_guessed_through_the_address(admin_client, model, lookup):
    assert admin_client.get(address(model), {lookup: "AS"}).status_code == 400


@pytest.mark.parametrize("model", [Seat, Round, Turn])
def test_search_finds_a_games_rows_by_its_id_and_never_by_a_card(admin_client, game, model):
    def found(words):
        return admin_client.get(address(model), {"q": words}).context["cl"].result_count

    assert found(game.id) == model.objects.count()
    assert found(Turn.objects.exclude(drawn="").first().drawn) == 0


def test_games_can_be_filtered_by_status(admin_client, game):
    assert game.id in admin_client.get(address(Game), {"status__exact": "playing"}).text
    assert game.id not in admin_client.get(address(Game), {"status__exact": "waiting"}).text


def test_nothing_in_a_running_game_can_be_added_changed_or_deleted(admin_client, game):
    for model in (Game, Seat, Round, Turn):
        key = model.objects.first().pk
        for page in (["add"], [key, "change"], [key, "delete"]):
            assert admin_client.post(address(model, *page), {"post": "yes"}).status_code == 403


def test_a_finished_game_is_deleted_whole(admin_client, game):
    Game.objects.update(status="finished")
    admin_client.post(address(Game, game.id, "delete"), {"post": "yes"})
    assert [model.objects.count() for model in MODELS] == [0] * len(MODELS)


def test_staff_who_may_only_look_cannot_delete(client, game):
    Game.objects.update(status="finished")
    staff = UserFactory(is_staff=True)
    staff.user_permissions.add(Permission.objects.get(codename="view_game"))
    client.force_login(staff)
    assert client.get(address(Game, game.id, "change")).status_code == 200
    assert client.post(address(Game, game.id, "delete"), {"post": "yes"}).status_code == 403


def test_a_player_is_kept_out(client, user, game):
    client.force_login(user)
    assert client.get(address(Game, game.id, "change")).status_code == 302

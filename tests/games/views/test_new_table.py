import pytest

from core import limits
from games.display.words.house_rules import PRESETS
from games.engine import Rules
from games.engine.rules import CHOICES
from games.forms import NewTableForm
from games.models import Game
from lobby import views
from tests.factories import UserFactory

USUAL = {"size": 4, "access": "link", "preset": "standard"}


@pytest.fixture
def submit(client, user):
    client.force_login(user)
    return lambda **choices: client.post("/games/new/", USUAL | choices)


def test_a_visitor_signs_in_first_and_comes_back(client, db):
    assert client.post("/games/new/", USUAL).url == "/accounts/login/?next=/games/new/"
    assert not Game.objects.exists()


def test_the_form_as_it_comes_opens_a_standard_table_by_link(submit, user):
    response = submit(**{field.name: field.value() or "" for field in NewTableForm()})
    game = Game.objects.get()
    assert response.url == game.get_absolute_url()
    assert (game.status, game.size, game.house_rules) == ("waiting", 4, {})
    assert (game.public, game.spectators) == (False, False)
    assert game.host == game.seats.get().user == user


def test_a_public_table_can_be_watched(submit):
    submit(access="public")
    assert Game.objects.values_list("public", "spectators").get() == (True, True)


@pytest.mark.parametrize("preset", PRESETS)
def test_a_preset_overrules_the_hidden_custom_choices(submit, preset):
    submit(preset=preset, lives=9)
    assert Game.objects.get().rules == PRESETS[preset].rules


@pytest.mark.parametrize("key", CHOICES)
def test_every_value_of_every_house_rule_can_be_chosen(key):
    for value in CHOICES[key]:
        form = NewTableForm(USUAL | {"preset": "custom", key: str(value)})
        assert form.is_valid()
        assert form.table_options()["house_rules"] == Rules(**{key: value}).to_dict()


def test_custom_rules_combine(submit):
    submit(preset="custom", lives=5, trips=30.5, free_ride=False)
    assert Game.objects.get().rules == Rules(lives=5, trips=30.5, free_ride=False)


@pytest.mark.parametrize("preset", ["quick", "custom"])
@pytest.mark.parametrize(("size", "decks"), [(9, 1), (10, 2), (12, 2)])
def test_more_than_nine_seats_take_two_decks(submit, preset, size, decks):
    submit(size=size, preset=preset, lives=1, decks=1)
    assert Game.objects.get().rules == Rules(lives=1, decks=decks)


@pytest.mark.parametrize(
    ("choices", "sentence"),
    [
        *(({"size": size}, "A table has 2 to 12 seats.") for size in (1, 13, "", "four", "\0")),
        ({"access": "secret"}, "Pick one of the choices shown."),
        ({"turn_seconds": 7}, "Pick one of the choices shown."),
        ({"spectators": "maybe"}, "Pick one of the choices shown."),
        ({"preset": ""}, "Pick one of the choices shown."),
        ({"preset": "custom", "lives": 10}, "Pick one of the choices shown."),
    ],
)
def test_a_bad_choice_gets_a_sentence_and_no_table(submit, choices, sentence):
    assert sentence in submit(**choices).text
    assert not Game.objects.exists()


def test_too_many_tables_get_a_sentence_and_the_choices_are_kept(submit, monkeypatch):
    monkeypatch.setattr(limits.NEW_TABLES, "rate", (1, 600))
    submit()
    page = submit(size=11).text
    assert views.TOO_MANY in page
    assert '<option value="11" selected>11 seats, with two decks' in page
    assert Game.objects.count() == 1


def test_one_persons_limit_leaves_others_free(submit, client, monkeypatch):
    monkeypatch.setattr(limits.NEW_TABLES, "rate", (1, 600))
    submit()
    client.force_login(UserFactory())
    submit()
    assert Game.objects.count() == 2


@pytest.mark.parametrize(
    ("choices", "seconds", "spectators"),
    [
        ({"access": "link"}, 0, False),
        ({"access": "public"}, 30, True),
        ({"access": "link", "turn_seconds": 15, "spectators": "yes"}, 15, True),
        ({"access": "public", "turn_seconds": 0, "spectators": "no"}, 0, False),
    ],
)
def test_clock_and_spectators_follow_who_can_join_unless_chosen(
    submit, choices, seconds, spectators
):
    submit(**choices)
    assert Game.objects.values_list("turn_seconds", "spectators").get() == (seconds, spectators)


def test_the_last_set_up_is_remembered_for_that_player_alone(submit, client):
    submit(size=6, turn_seconds=0, preset="custom", lives=5)
    submit(size=13)
    form = client.get("/games/new/").context["form"]
    assert [form[name].value() for name in ("size", "turn_seconds", "lives")] == ["6", "0", "5"]
    client.force_login(UserFactory())
    assert client.get("/games/new/").context["form"]["size"].value() == 4


def test_a_remembered_choice_that_is_no_longer_offered_is_dropped():
    form = NewTableForm.as_last_time({"size": "6", "preset": "withdrawn"})
    assert (form["size"].value(), form["preset"].value()) == ("6", "standard")


@pytest.mark.parametrize("choices", [{"rated": "on"}, {"turn_seconds": 0}, {"spectators": "no"}])
def test_the_fold_never_hides_a_choice_made_last_time(submit, client, choices):
    opened = '<details class="fold" open>'
    submit()
    assert opened not in client.get("/games/new/").text
    submit(**choices)
    assert opened in client.get("/games/new/").text

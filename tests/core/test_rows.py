"""The hand-built statements agree with Django's own."""

import pytest
from django.forms.models import model_to_dict

from core import rows
from games.models import Game, Seat
from games.services.table import GameTable
from tests.games.tables import HIGH, LOW, play, started


def fields(row):
    return {name: (type(value), value) for name, value in vars(row).items() if name[0] != "_"}


@pytest.mark.django_db
def test_a_table_loads_as_a_queryset_would_give_it():
    game = started(LOW, HIGH, turn_seconds=30)
    play(game, "stock")
    table = GameTable.load(game.id)
    assert fields(table.game) == fields(Game.objects.get())
    assert vars(table.game).keys() == vars(Game.objects.get()).keys()
    assert list(map(fields, table.seats)) == list(map(fields, Seat.objects.all()))


@pytest.mark.django_db
def test_a_selected_row_is_saved_and_follows_its_relations_like_any_other():
    game = started(LOW, HIGH)
    seat, _ = sorted(rows.select(Seat, "game_id", game.id), key=lambda seat: seat.number)
    assert (seat._state.db, seat._state.adding) == ("default", False)
    assert (seat.game, seat.user) == (game, game.host)
    seat.name = "Renamed"
    seat.save()
    assert [each.name == "Renamed" for each in Seat.objects.all()] == [True, False]


@pytest.mark.django_db
def test_an_update_keeps_text_as_text_and_touches_one_row():
    game = started(LOW, HIGH)
    first, second = Seat.objects.all()
    rows.update(Seat, {"id": first.pk}, name="'; DROP TABLE %s --")
    rows.update(Game, {"id": game.pk}, snapshot=None, chat=[{"text": "é\"'"}])
    assert Seat.objects.first().name == "'; DROP TABLE %s --"
    assert model_to_dict(Seat.objects.last()) == model_to_dict(second)
    assert Game.objects.get(snapshot__isnull=True).chat == [{"text": "é\"'"}]

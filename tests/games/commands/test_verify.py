import re

import pytest
from django.core.management import CommandError, call_command

from games.history.verify import disagreements
from games.models import Game, RatingChange, Round, Seat, ShownHand, Turn
from tests.factories import UserFactory
from tests.games.results import RATED, beats, deal, played_out, resign
from tests.games.tables import BOT, HIGH, LOW, MIDDLE, idle, load, play, started, waiting_room

pytestmark = pytest.mark.django_db
CARD = re.compile(r"\b[2-9TJQKA][CDHS]\b")
FIRST, SECOND = {"round__number": 1}, {"round__number": 2}
TAMPERING = [
    (Game, {}, {"snapshot": None}, "the snapshot: missing"),
    (Game, {}, {"snapshot": {"hands": "AS"}}, "cannot be read"),
    (Game, {}, {"status": "finished"}, "the game: status"),
    (Seat, {"number": 0}, {"lives": 9}, "seat 0: lives"),
    (Seat, {"number": 1}, {"place": 1}, "seat 1: place"),
    (Round, {"number": 1}, {"ending": "thirty_one"}, "round 1: ending"),
    (Round, {"number": 2}, {"deck": "AS AS KD"}, "round 2: cannot be replayed"),
    (Turn, FIRST | {"number": 1}, {"drawn": "AS"}, "round 1, turn 1: drawn"),
    (Turn, FIRST | {"number": 1}, {"discard": "AS"}, "round 1, turn 1: cannot be replayed"),
    (Turn, SECOND, {"drawn": "AS"}, "round 2, turn 1: drawn"),
    (Turn, SECOND, {"kind": "pile"}, "the snapshot: disagrees"),
    (Turn, SECOND, None, "the snapshot: disagrees"),
    (ShownHand, {"seat__number": 0}, {"cards": "AS KS QS"}, "hand of seat 0: cards"),
    (ShownHand, {"seat__number": 0}, {"value": 31}, "hand of seat 0: value"),
    (ShownHand, {"seat__number": 0}, {"lives_lost": 0}, "hand of seat 0: lives_lost"),
    (ShownHand, {"seat__number": 1}, None, "hand of seat 1: missing"),
]


def test_sound_games_agree_in_every_state(user, capsys):
    waiting_room(user)
    played_out([user, BOT, BOT])
    played_out(UserFactory.create_batch(3), **RATED)
    play(started(LOW, HIGH), "pile")
    resign(started(LOW, MIDDLE, HIGH), 1)
    cut_short = started(LOW, HIGH)
    play(cut_short, "stock")
    resign(cut_short, 1)
    call_command("verify")
    assert capsys.readouterr().out == "Every game agrees with its rows. Games checked: 6.\n"


def test_a_half_turn_that_needed_a_new_stock_agrees():
    game = started(LOW, HIGH)
    idle(game, len(load(game).state.round.stock))
    play(game, "stock")
    assert load(game).state.round.draw.restocked
    assert disagreements(game.id) == []


@pytest.mark.parametrize(("model", "which", "change", "finding"), TAMPERING)
def test_tampering_is_named_without_a_card(model, which, change, finding, capsys):
    game = started(LOW, HIGH)
    play(game, "stock", "discard 5D", "knock", "stand")
    deal(game, LOW, HIGH)
    play(game, "stock")
    rows = model.objects.filter(**which)
    assert rows.update(**change) if change else rows.delete()[0]
    with pytest.raises(CommandError, match="1 of 1") as failure:
        call_command("verify")
    printed = capsys.readouterr().out
    assert failure.value.returncode == 1
    assert f"Game {game.id}" in printed
    assert finding in printed
    assert not CARD.search(printed)


def test_a_rated_game_needs_its_rating_changes():
    game = beats(*UserFactory.create_batch(2))
    RatingChange.objects.first().delete()
    assert disagreements(game.id) == ["the game: a rating change is missing"]

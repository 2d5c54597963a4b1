from collections import Counter
from datetime import timedelta
from io import StringIO
from random import Random

import pytest
from django.core.management import call_command
from django.utils import timezone

from accounts.guests.endings import merge
from accounts.models import User
from games.display.words.advice import can_explain
from games.engine.cards import DECK, card_name
from games.learning.puzzles import collection, progress
from games.models import PuzzleTry
from games.review.advice import advise
from tests.factories import GuestFactory, UserFactory
from tests.games.tables import buttons


def some(theme="take", at=0):
    todays = collection.of_the_day(timezone.localdate())
    return [p for p in collection.puzzles().values() if p.theme == theme and p != todays][at]


def wrong(puzzle):
    return next(action for action in puzzle.view.legal if action != puzzle.answer)


def send(client, puzzle, action):
    return client.post(f"/learn/puzzles/{puzzle.id}/", {"command": f"move:0:{action}"}, follow=True)


def test_a_thousand_ship_and_each_answer_is_the_advice_with_a_reason():
    everything = collection.puzzles().values()
    assert min(Counter(each.theme for each in everything)[t] for t in collection.Theme) >= 250
    for puzzle in everything:
        view = puzzle.view
        advice = advise(view)
        assert advice.best.action == puzzle.answer
        assert all(can_explain(view, advice, other) for other in advice.choices[1:])


@pytest.mark.slow
def test_the_command_finds_the_shipped_puzzles_again(tmp_path):
    out = tmp_path / "puzzles.jsonl"
    call_command("make_puzzles", count=8, out=out, stdout=StringIO(), stderr=StringIO())
    assert out.read_text().splitlines() == collection.FILE.read_text().splitlines()[:8]


@pytest.mark.parametrize("theme", collection.Theme)
def test_a_visitor_answers_with_the_tables_buttons_and_sees_the_best_move_and_why(client, theme):
    asked = client.get(f"/learn/puzzles/next/?theme={theme}", follow=True)
    puzzle = collection.puzzles()[asked.resolver_match.kwargs["puzzle_id"]]
    assert puzzle.theme == theme
    assert set(buttons(asked.text).values()) == {f"move:0:{each}" for each in puzzle.view.legal}
    assert "data-point" not in asked.text
    assert not User.objects.exists()
    page = client.post(
        asked.redirect_chain[0][0], {"command": f"move:0:{puzzle.answer}"}, follow=True
    )
    assert "Right!" in page.text
    assert f'name="theme" value="{theme}"' in page.text
    assert progress.rating(User.objects.get().pk) > 1200


def test_no_hidden_card_is_on_the_page(client):
    puzzle = some("last")
    view, page = puzzle.view, send(client, puzzle, puzzle.answer).text
    seen = {*view.hand, *view.pile, *(turn.offered for turn in view.turns)}
    assert {card for card in DECK if card_name(card) in page} <= seen


def test_only_the_first_answer_is_rated_and_the_answer_cannot_be_peeked_at(
    client, me, time_machine
):
    puzzle = some()
    assert client.get(f"/learn/puzzles/{puzzle.id}/answer/").url == f"/learn/puzzles/{puzzle.id}/"
    assert "Best: " in send(client, puzzle, wrong(puzzle)).text
    rating = progress.rating(me.pk)
    assert rating < 1200
    assert f"Rating {rating} (" in send(client, puzzle, puzzle.answer).text
    time_machine.shift(61)
    again = send(client, puzzle, puzzle.answer).text
    assert "Right!" in again
    assert "not rated" in again
    assert progress.rating(me.pk) == rating


@pytest.mark.parametrize("command", ["", "discard ZZ", "stand", "\0" * 999])
def test_what_is_no_move_is_asked_again(client, me, command):
    assert "not a move you can make" in send(client, some(), command).text
    assert not PuzzleTry.objects.exists()


def test_they_never_run_out(user, time_machine, monkeypatch):
    few = {each.id: each for each in list(collection.puzzles().values())[:4]}
    monkeypatch.setattr(collection, "puzzles", lambda: few)
    served = []
    for _ in range(6):
        served.append(progress.next_puzzle(user.pk, "", Random(1)))
        progress.answer(user, served[-1], served[-1].answer)
        time_machine.shift(61)
    assert len({each.id for each in served}) == 3  # the fourth is the day's
    assert served[:3] == served[3:]


def test_the_streak_lasts_while_no_day_is_missed(client, me, time_machine):
    def answer_todays():
        puzzle = collection.of_the_day(timezone.localdate())
        assert puzzle.id in client.get("/learn/puzzles/today/").url
        return send(client, puzzle, wrong(puzzle)).text

    assert "1 day in a row" in answer_todays()
    assert client.get("/learn/puzzles/today/").url.endswith("/answer/")
    time_machine.shift(timedelta(days=1))
    assert progress.streak(me.pk) == (1, False)
    assert "2 days in a row" in answer_todays()
    time_machine.shift(timedelta(days=2))
    assert progress.streak(me.pk) == (0, False)


def test_a_guests_puzzles_give_the_rating_of_one_account(user, time_machine):
    guest, control = GuestFactory(), UserFactory()
    for who, at, right in (user, 0, True), (guest, 1, False), (guest, 0, False), (user, 2, True):
        puzzle = some(at=at)
        for each in who, control:
            progress.answer(each, puzzle, puzzle.answer if right else wrong(puzzle))
        time_machine.shift(61)
    todays = collection.of_the_day(timezone.localdate())
    for each in guest, control:
        progress.answer(each, todays, todays.answer)
    merge(guest, user)
    assert progress.rating(user.pk) == progress.rating(control.pk) != 1200
    assert (user.puzzle_tries.count(), progress.streak(user.pk)) == (4, (1, True))

"""Reviews are worked out once, by a job, and feed one's mistakes and insights."""

from datetime import timedelta
from unittest.mock import patch

import pytest
from django.test import Client

from core.jobs.running import run_due
from core.models import Job
from games.history import reviews
from games.history.rebuild import rebuild
from games.learning import ladder, mistakes
from games.models import Mistake, Round, SeatReview
from games.review import advice
from tests.factories import UserFactory
from tests.games.learning.playing import hasty, play_through
from tests.games.tables import HIGH, LOW, load, play, started


@pytest.fixture
def blunder(me):
    """A knock on 4, reviewed."""
    game = started(LOW, HIGH, players=[me, UserFactory()], house_rules={"lives": 1})
    play(game, "knock", "stand")
    run_due()
    return mistakes.of(me.pk).get()


def answer(client, mistake, action):
    return client.post(f"/learn/mistakes/{mistake.pk}/", {"command": action}, follow=True).text


def test_the_review_page_then_works_nothing_out_and_says_the_same(client, me):
    table = play_through(ladder.play(me), hasty)
    fresh = reviews.review(table, table.seats[0])
    run_due()
    with patch.object(advice, "weigh", side_effect=AssertionError):
        assert reviews.review(table, table.seats[0]) == fresh
        assert client.get(f"/games/{table.game.id}/review/").status_code == 200


def test_a_mistake_comes_back_at_growing_intervals_until_it_stays_right(
    client, blunder, time_machine
):
    assert client.get("/learn/mistakes/").url == f"/learn/mistakes/{blunder.pk}/"
    best = str(mistakes.position(blunder)[1].advice.best.action)
    steps = (("knock", "It will come back", 1), (best, "1 of 3", 3), (best, "2 of 3", 10))
    for action, said, days in steps:
        assert said in answer(client, blunder, action)
        assert said in answer(client, blunder, best)  # a second tap changes nothing
        time_machine.shift(timedelta(days=days - 1))
        assert client.get("/learn/mistakes/").url == "/learn/puzzles/"
        time_machine.shift(timedelta(days=1))
    assert "Put right for good" in answer(client, blunder, best)
    assert "1 put right for good" in client.get("/learn/puzzles/").text


def test_a_mistake_is_its_makers_alone(blunder):
    other = Client()
    assert other.get(f"/learn/mistakes/{blunder.pk}/").status_code == 302
    other.force_login(UserFactory())
    assert other.get(f"/learn/mistakes/{blunder.pk}/").status_code == 404


def test_after_a_rebuild_a_visit_has_them_reviewed_again_and_progress_is_kept(client, blunder):
    answer(client, blunder, "stock")
    before = list(Mistake.objects.filter(pk=blunder.pk).values())
    rebuild(lambda *_: None)
    assert "1 of your games is still being reviewed" in client.get("/learn/insights/").text
    run_due()
    assert "still being" not in client.get("/learn/insights/").text
    assert list(Mistake.objects.filter(pk=blunder.pk).values()) == before


def test_a_damaged_game_holds_up_nothing(client, me, blunder):
    SeatReview.objects.all().delete()
    Round.objects.update(deck="")
    client.get("/learn/puzzles/")
    run_due()
    assert "still being" not in client.get("/learn/puzzles/").text
    assert not Job.objects.exists()
    assert load(blunder.seat.game).finished


def test_insights_wait_for_the_evidence_and_then_name_the_habit_and_its_puzzles(client, me):
    for games in range(1, 7):
        game = started(LOW, HIGH, players=[me, UserFactory()], house_rules={"lives": 1})
        play(game, "knock", "stand")
        run_due()
        page = client.get("/learn/insights/").text
        assert ("You knock too early" in page) == (games >= 5)
    assert "6 of your last 6 knocks" in page
    assert "/learn/puzzles/next/?theme=knock" in page
    assert "/learn/mistakes/?habit=knocks_early" in page
    assert "You knock too early" in client.get("/learn/").text

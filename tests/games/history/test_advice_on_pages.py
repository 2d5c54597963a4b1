"""The review, the replay, the puzzles and the hint each say true things of the right position."""

import html
import re
from random import Random
from unittest.mock import patch

import pytest
from django.utils import timezone

from games.bots import novice
from games.bots.selfplay import play_out
from games.display import hints
from games.display.centre import piles_or_verdict
from games.engine import KNOCK, PILE, STAND, STOCK, view_for
from games.history import reviews
from games.models import Game
from games.services import demo, records
from tests.factories import UserFactory
from tests.games.reckoning import CARDS, Facts, is_true
from tests.games.tables import BOT, HIGH, LOW, load, started

pytestmark = pytest.mark.django_db
RULES = [{"lives": 2}, {"lives": 2, "decks": 2, "trips": 30.5, "throw_back": True}]


def named(move, view):
    """The action, or for a discard the card, that a button's name stands for."""
    verb, _, card = move.partition(" the ")
    if verb == "Discard":
        return CARDS[card]
    assert verb != "Take" or CARDS[card] == view.pile[-1]
    return {"Take": PILE, "Draw from": STOCK, "Knock": KNOCK, "Stand": STAND}[verb]


def holds(sentence, view, best):
    if isinstance(best, str):
        (best,) = (action for action in view.legal if action.card == best)
    return is_true(html.unescape(sentence).strip(), Facts(view), best)


def stored_game(rules):
    people = [UserFactory(username=f"P{seat}") for seat in range(3)]
    with patch.object(demo, "_style_of", lambda _: novice.choose):
        return demo.play_game(
            Game(house_rules=rules, public=True), people, timezone.now(), Random(5)
        )


def positions_before(table):
    """By round and move, from the record alone."""
    found, move, before = {}, 0, None
    for step in records.steps_of(table):
        move = 0 if step.deck else move + 1
        if step.action:
            found[step.state.round.number, move] = view_for(before, step.seat)
        before = step.state
    return found


@pytest.mark.parametrize("rules", RULES, ids=str)
def test_the_review_its_replay_and_its_puzzles_agree_with_the_position(client, rules):
    table = stored_game(rules)
    views, retried = positions_before(table), 0
    for seat in range(3):
        page = client.get(f"/games/{table.game.id}/review/?seat={seat}").text
        for card in re.findall(r"(?s)<article.*?</article>", page.split("Every decision")[1]):
            replay, number, move = re.search(r'href="(\S*replay/(\d+)/(\d+)/[^"]*)', card).groups()
            view = views[int(number), int(move)]
            best = named(re.search("<td>(.*?) <span", card)[1], view)
            assert holds(re.search("<p>(.*)</p>", card)[1], view, best)
            if again := re.search(r'href="(\S*/again/[^"]*)', card):
                retried += 1
                caption = re.search(
                    r"<small><span class=.tag.*?</span>([^<]*)", client.get(replay).text
                )
                assert holds(re.sub(r"^.*?Better to draw\. ", "", caption[1]), view, best)
                answer = client.get(f"{again[1]}&command={view.legal[-1]}").text
                said = re.search(r'(?s)class="verdict.*?<p>(?:Best: [^.]*\. )?(.*?)</p>', answer)
                assert holds(said[1], view, best)
    assert retried > 3


def test_every_costliest_moment_can_be_retried():
    table, kinds = stored_game(RULES[0]), {}
    for seat in table.seats:
        for each in reviews.review(table, seat).judgements:
            kinds.setdefault(each.mark, []).append(each)
    slips = [*kinds["inaccuracy"][:3], (kinds.get("mistake") or kinds["blunder"])[0]]
    assert len(slips) == 4
    puzzles = reviews.puzzles(slips)
    assert all(each in puzzles for each in [*reviews.summary.costliest(slips), slips[-1]])


@pytest.mark.parametrize("rules", RULES, ids=str)
def test_a_hint_agrees_with_the_position_and_with_the_piles_button(rules):
    me, rng, compared = UserFactory(username="P0"), Random(3), 0
    table = load(started(LOW, HIGH, players=[me, BOT], house_rules=rules))
    for step in play_out(table.state, [novice.choose] * 2, rng):
        if step.state.to_play != 0:
            continue
        table.state, view = step.state, view_for(step.state, 0)
        hint = hints.hint(table, me.pk, str(table.game.version))
        assert holds(hint.why.replace(table.names[1], "P1"), view, named(hint.move[:-1], view))
        if said := re.search(r"(?:lifts the hand from \S+ to|s makes) ([\d½]+)", hint.why):
            compared += 1
            assert f"Take for {said[1]}<" in piles_or_verdict(table, view)
    assert compared

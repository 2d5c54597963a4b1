"""Each sentence's claims are worked out again here, without the code that wrote them."""

import re
from collections import Counter
from itertools import combinations
from statistics import mean

import pytest

from games.engine import KNOCK, PILE, STAND, Kind, full_deck, hand_value, view_for
from games.engine.cards import DECK, POINTS, SUIT_NAMES, card_name
from games.review.advice import advise
from games.words.advice import why
from tests.games.positions import ALL_AT_ONCE, positions

NAMES = [f"P{seat}" for seat in range(12)]
CARDS = {card_name(card): card for card in DECK}
PARTS = {"C": f"({'|'.join(CARDS)})", "N": r"([\d.½]+|none)"}


def number(text):
    return 0 if text == "none" else float(text.replace("½", ".5"))


class Facts:
    def __init__(self, view):
        self.view = view
        self.now = self.best(view.hand)
        held = {seat: Counter() for seat in range(len(view.lives))}
        self.last_taken = {}
        for turn in view.turns:
            if turn.kind is Kind.PILE:
                held[turn.seat][turn.offered] += 1
                self.last_taken[turn.seat] = SUIT_NAMES[turn.offered[1]]
            held[turn.seat] -= Counter([turn.discard])
        held[view.seat] = Counter(view.hand + view.pile)
        unseen = Counter(full_deck(view.rules.decks)) - sum(held.values(), Counter())
        self.unseen = list(unseen.elements())
        seats = [*range(view.seat + 1, len(view.lives)), *range(view.seat)]
        following = next(seat for seat in seats if view.lives[seat] is not None)
        self.next = None if following == view.knocker else following

    def best(self, cards):
        return max(hand_value(three, self.view.rules) for three in combinations(cards, 3))

    def less(self, card):
        return tuple((Counter(self.view.hand) - Counter([card])).elements())

    def left(self, card):
        return self.best(self.less(card))

    def taking(self, card, value):
        swaps = {self.best((*self.less(thrown), card)) for thrown in self.view.hand}
        return card == self.view.pile[-1] and value in swaps

    def outs(self, above):
        better = sum(self.best((*self.view.hand, card)) > above for card in self.unseen)
        return better, len(self.unseen)

    def hope(self, card):
        hopes = (self.best((*self.less(card), drawn)) for drawn in self.unseen)
        return pytest.approx(mean(hopes), abs=0.051)


HOLDS = "A knock on {N} holds about {N}% of the time here, "
OUTS = "{N} of the {N} unseen cards would "
MORE = f"; {OUTS}make more than that"
CLAIMS = {
    "Take the {C} and you have 31, which wins the round at once": lambda f, c: f.taking(c, 31),
    "Discard the {C} and you have 31, which wins the round at once": lambda f, c: f.left(c) == 31,
    f"{HOLDS}and playing on gives the others more turns to improve": lambda f, v, p: (
        v == f.now and p < 100 and KNOCK in f.view.legal
    ),
    HOLDS + "while the {C} makes {N}": lambda f, v, p, c, w: v == f.now and f.taking(c, w),
    f"{HOLDS}while {OUTS}improve your hand": lambda f, v, p, *outs: (v, outs) == (f.now, f.outs(v)),
    f"A card drawn can be thrown again, and {OUTS}improve your hand": lambda f, *outs: (
        outs == f.outs(f.now) and STAND in f.view.legal
    ),
    "The {C} leaves you on {N}": lambda f, c, v: v == f.now and f.taking(c, v),
    "The {C} takes you from {N} to {N}": lambda f, c, v, w: v == f.now and f.taking(c, w),
    "The {C} leaves you on {N}" + MORE: lambda f, c, v, *outs: (
        v == f.now and f.taking(c, v) and outs == f.outs(v)
    ),
    "The {C} takes you from {N} to {N}" + MORE: lambda f, c, v, w, *outs: (
        v == f.now and f.taking(c, w) and outs == f.outs(w)
    ),
    "Throwing the {C} keeps {N}; throwing the {C} leaves {N}": lambda f, a, v, b, w: (
        f.left(a) == v > w == f.left(b)
    ),
    "Throwing the {C} leaves {N}, and the {C} {N}": lambda f, a, v, b, w: (
        (f.left(a), f.left(b)) == (v, w) and a != b
    ),
    r"P{N} plays next and has been taking (\w+), so the {C} is the more dangerous card to throw": (
        lambda f, seat, suit, c: seat == f.next and f.last_taken[seat] == suit == SUIT_NAMES[c[1]]
    ),
    "Without the {C} your hand averages {N} after one more draw; without the {C}, {N}": (
        lambda f, a, v, b, w: v == f.hope(a) and w == f.hope(b) and v > w
    ),
    "P{N} plays next, and the {C} offers fewer points than the {C}": lambda f, seat, a, b: (
        seat == f.next and POINTS[a] < POINTS[b]
    ),
}


def is_true(sentence, facts):
    for pattern, claim in CLAIMS.items():
        if found := re.fullmatch(pattern.format(**PARTS) + r"\.", sentence):
            parts = (
                CARDS.get(part) or (part if part in SUIT_NAMES.values() else number(part))
                for part in found.groups()
            )
            return claim(facts, *parts)
    return False


@pytest.mark.parametrize(
    ("seats", "rules"),
    [
        (2, {}),
        (4, {}),
        (3, {"trips": 30.5, "throw_back": True}),
        (9, {"knock_minimum": 30}),
        (2, {"decks": 2}),
        (12, ALL_AT_ONCE),
    ],
    ids=str,
)
def test_every_sentence_is_true_of_its_position(seats, rules):
    for state in positions(seats, 200, **rules):
        view = view_for(state, state.to_play)
        advice, facts = advise(view), Facts(view)
        assert {choice.action for choice in advice.choices} == set(view.legal)
        for played in advice.choices:
            sentence = why(view, advice, played, NAMES)
            assert is_true(sentence, facts), (sentence, view.hand)
            if played.action == PILE:
                assert played.value == facts.best((*facts.less(played.throw), view.pile[-1]))

"""Each sentence's claims are worked out again here, without the code that wrote them."""

import re
from collections import Counter
from itertools import combinations
from statistics import mean

import pytest

from games.display.words.advice import why
from games.engine import KNOCK, PILE, STAND, STOCK, Kind, full_deck, hand_value, view_for
from games.engine.cards import DECK, POINTS, SUIT_NAMES, card_name
from games.review.advice import Advice, Choice, advise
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
        for turn in view.turns:
            if turn.kind is Kind.PILE:
                held[turn.seat][turn.offered] += 1
            held[turn.seat] -= Counter([turn.discard])
        self.held = held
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

    def swapped(self, thrown):
        return (*self.less(thrown), self.view.pile[-1])

    def taking(self, card, value):
        swaps = {self.best(self.swapped(thrown)) for thrown in self.view.hand}
        return card == self.view.pile[-1] and value in swaps

    def outs(self, above):
        better = sum(self.best((*self.view.hand, card)) > above for card in self.unseen)
        return better, len(self.unseen)

    def hope(self, hand):
        return pytest.approx(mean(self.best((*hand, card)) for card in self.unseen), abs=0.051)

    def one_short_of_trips(self, hand):
        return any([card[0] for card in hand].count(drawn[0]) == 2 for drawn in self.unseen)


OUTS = "(?:only )?{N} of the {N} unseen cards would "
LIFT = "taking the {C} lifts the hand from {N} to {N}"
DROP = "taking the {C} would drop the hand from {N} to {N}"
# Each claim also names the move it argues for, which must be the best one.
CLAIMS = {
    "taking the {C} makes 31, which wins the round at once": lambda f, c: f.taking(c, 31) and PILE,
    "throwing the {C} leaves 31, which wins the round at once": lambda f, c: f.left(c) == 31 and c,
    "playing on gives the others more turns to improve": lambda f: KNOCK,
    f"{OUTS}improve the hand": lambda f, *outs: outs[0] and outs == f.outs(f.now) and STOCK,
    "waiting may tempt someone else into a failed knock": lambda f: not f.outs(f.now)[0] and STOCK,
    f"{OUTS}make 31": lambda f, *outs: outs[0] and outs == f.outs(30.5) and STOCK,
    f"drawing cannot lower the hand, and {OUTS}improve the hand": lambda f, *outs: (
        outs[0] and outs == f.outs(f.now) and STAND in f.view.legal and STOCK
    ),
    DROP: lambda f, c, v, w: w < v == f.now and f.taking(c, w) and STOCK,
    f"{DROP}; {OUTS}improve it": lambda f, c, v, w, *outs: (
        w < v == f.now and f.taking(c, w) and outs == f.outs(v) and STOCK
    ),
    "taking the {C} would leave the hand on {N}; " + OUTS + "improve it": lambda f, c, v, *outs: (
        v == f.now and f.taking(c, v) and outs == f.outs(v) and STOCK
    ),
    "taking the {C} makes {N}; " + OUTS + "make more": lambda f, c, v, *outs: (
        v > f.now and f.taking(c, v) and outs[0] and outs == f.outs(v) and STOCK
    ),
    LIFT: lambda f, c, v, w: w > v == f.now and f.taking(c, w) and PILE,
    f"{LIFT}; {OUTS}do better": lambda f, c, v, w, *outs: (
        w > v == f.now and f.taking(c, w) and outs == f.outs(w) and PILE
    ),
    "throwing the {C} keeps {N}; throwing the {C} leaves {N}": lambda f, a, v, b, w: (
        f.left(a) == v > w == f.left(b) and a
    ),
    "throwing the {C} or the {C} leaves {N} either way": lambda f, a, b, v: (
        f.left(a) == v == f.left(b) and a != b and a
    ),
    "swapping the {C} for the {C}(?: drops to {N} yet)? (.*)": lambda f, a, b, v, merit: (
        b == f.view.pile[-1] and has_merit(f, merit, v, a, b, f.swapped(a), f.view.hand) and PILE
    ),
    "throwing the {C}, not the {C},(?: drops to {N} yet)? (.*)": lambda f, a, b, v, merit: (
        has_merit(f, merit, v, a, b, f.less(a), f.less(b)) and a
    ),
}
NO_CLAIM = "there is little to choose between the two moves|no one card decides it: .*|"


def has_merit(f, merit, dropped_to, thrown, kept, hand, instead):
    """A loss of points is owned up to, and what is gained for it is real."""
    merits = {
        "plays for three of a kind, worth {N}": lambda f, v: (
            v == f.view.rules.trips and f.one_short_of_trips(hand) > f.one_short_of_trips(instead)
        ),
        "does better on the next draw: {N} points on average, against {N}": lambda f, v, w: (
            f.view.knocker is None and v == f.hope(hand) and w == f.hope(instead) and v > w
        ),
        r"keeps (\w+) from P{N}, who took the {C}": lambda f, suit, seat, card: (
            seat == f.next
            and f.held[seat][card]
            and SUIT_NAMES[thrown[1]] != suit == SUIT_NAMES[kept[1]] == SUIT_NAMES[card[1]]
        ),
        "offers P{N} a lower card": lambda f, s: s == f.next and POINTS[thrown] < POINTS[kept],
        "offers P{N} only a low card": lambda f, s: s == f.next and POINTS[thrown] <= 6,
    }
    price = f.best(hand) if f.best(hand) < f.best(instead) else None
    return dropped_to == price and checked(merit, merits, f)


def checked(text, claims, facts):
    for pattern, claim in claims.items():
        if found := re.fullmatch(pattern.format(**PARTS), text):
            return claim(facts, *map(understood, found.groups()))
    return False


def understood(part):
    if part and re.fullmatch(PARTS["N"], part):
        return number(part)
    return CARDS.get(part, part)


def is_true(sentence, facts, best):
    often = r"(?:about [2-9]\d%|less than a quarter)"
    knock = rf"A knock on (\S+) holds {often} of the time here(?:, and |, but |\. ?)(.*)"
    if found := re.fullmatch(knock, sentence):
        assert number(found[1]) == facts.now
        assert KNOCK in facts.view.legal
        sentence = found[2]
    text = (sentence[:1].lower() + sentence[1:]).removesuffix(".")
    return re.fullmatch(NO_CLAIM, text) or checked(text, CLAIMS, facts) == (best.card or best)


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
            assert is_true(sentence, facts, advice.best.action), (sentence, view.hand)
            assert not re.search(r"\byour?\b", sentence, re.IGNORECASE)
            if played.action == PILE:
                assert played.value == facts.best((*facts.less(played.throw), view.pile[-1]))


def test_taking_the_pile_at_a_loss_of_points_says_what_it_is_for():
    state = positions(2, 1)[0]
    view = view_for(state, state.to_play)._replace(hand=("7D", "3D", "KD"), pile=("7H",))
    take, knock = Choice(PILE, "3D", 17, 0.2, 0.55), Choice(KNOCK, None, 20, 0, 0.5)
    assert why(view, Advice([take, knock], 0.6), knock, NAMES) == (
        "A knock on 20 holds about 60% of the time here, and swapping the three of diamonds for "
        "the seven of hearts drops to 17 yet plays for three of a kind, worth 30."
    )


def test_drawing_to_a_hand_that_cannot_improve_is_called_waiting():
    state = positions(2, 1)[0]
    view = view_for(state, state.to_play)._replace(hand=("KC", "KH", "KD"), pile=("5S",))
    draw, knock = Choice(STOCK, None, 30, 1.1, 0.7), Choice(KNOCK, None, 30, 1, 0.68)
    sentence = why(view, Advice([draw, knock], 1), knock, NAMES)
    assert "but waiting may" in sentence
    assert is_true(sentence, Facts(view), STOCK)


@pytest.mark.parametrize(
    ("holds", "said"), [(0.03, "less than a quarter"), (0.2, "about 20%"), (1, "about 99%")]
)
def test_a_knocks_chance_is_given_no_more_exactly_than_it_is_known(holds, said):
    state = positions(2, 1)[0]
    draw, knock = Choice(STOCK, None, 10, 0, 0.5), Choice(KNOCK, None, 10, -1, 0.3)
    sentence = why(view_for(state, state.to_play), Advice([draw, knock], holds), knock, NAMES)
    assert f"holds {said} of the time" in sentence

"""Each sentence's claims are worked out again here, without the code that wrote them."""

import re
from collections import Counter
from itertools import combinations
from statistics import mean

import pytest

from games.engine import KNOCK, PILE, STAND, STOCK, Kind, full_deck
from games.engine.cards import DECK, SUIT_NAMES, card_name

POINTS = {card: int({"A": 11, **dict.fromkeys("TJQK", 10)}.get(card[0], card[0])) for card in DECK}
CARDS = {card_name(card): card for card in DECK}
PARTS = {"C": f"({'|'.join(CARDS)})", "N": r"([\d.½]+|none)"}


def number(text):
    return 0 if text == "none" else float(text.replace("½", ".5"))


def worth(three, rules):
    suited = max(sum(POINTS[card] for card in three if card[1] == suit) for suit in "CDHS")
    return max(min(suited, 31), rules.trips if len({card[0] for card in three}) == 1 else 0)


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
        ends_dry = view.rules.empty_stock == "showdown"
        last = (ends_dry and not view.stock_size) or (
            view.knocker is None and len(view.turns) >= 199
        )
        self.next = None if last or following == view.knocker else following
        left = view.stock_size + bool(view.draw) - sum(n is not None for n in view.lives)
        self.comes_round = view.knocker is None and not last and not (ends_dry and left <= 0)

    def best(self, cards):
        return max(worth(three, self.view.rules) for three in combinations(cards, 3))

    def less(self, card):
        return tuple((Counter(self.view.hand) - Counter([card])).elements())

    def left(self, card):
        return self.best(self.less(card))

    def swapped(self, thrown):
        return (*self.less(thrown), self.view.pile[-1])

    def taking(self, card, value):
        """The most it can make: the button's figure, wherever the button shows one."""
        swaps = [self.best(self.swapped(thrown)) for thrown in self.view.hand]
        most = max(swaps + [self.now] * self.view.rules.throw_back)
        button = self.best((*self.view.hand, card))
        return card == self.view.pile[-1] and value == most and button in (value, self.now)

    def may(self, doing):
        verb, _, card = doing.partition(" the ")
        if verb == "throwing":
            return CARDS[card] in [action.card for action in self.view.legal] and CARDS[card]
        if verb == "taking":
            return CARDS[card] == self.view.pile[-1] and PILE in self.view.legal and PILE
        action = {"drawing": STOCK, "knocking": KNOCK, "standing": STAND}[verb]
        return action in self.view.legal and action

    def outs(self, above):
        cards, called = self.unseen, "unseen cards"
        if not self.view.stock_size:
            cards, called = self.view.pile[:-1], "cards to be reshuffled"
        return sum(self.best((*self.view.hand, card)) > above for card in cards), len(cards), called

    def hope(self, hand):
        return pytest.approx(mean(self.best((*hand, card)) for card in self.unseen), abs=0.051)

    def one_short_of_trips(self, hand):
        return any([card[0] for card in hand].count(drawn[0]) == 2 for drawn in self.unseen)


OUTS = "(?:only )?{N} of the {N} (unseen cards|cards to be reshuffled) would "
LIFT = "taking the {C} lifts the hand from {N} to {N}"
DROP = "taking the {C} would drop the hand from {N} to {N} at best"
# Each claim also names the move it argues for, which must be the best one.
CLAIMS = {
    "taking the {C} makes 31, which wins the round at once": lambda f, c: f.taking(c, 31) and PILE,
    "throwing the {C} leaves 31, which wins the round at once": lambda f, c: f.left(c) == 31 and c,
    "playing on gives the others more turns to improve": lambda f: f.comes_round and KNOCK,
    "there is little to choose between (.*) and (.*)": lambda f, a, b: (
        a != b and f.may(b) and f.may(a)
    ),
    f"{OUTS}improve the hand": lambda f, *outs: outs[0] and outs == f.outs(f.now) and STOCK,
    "waiting may tempt someone else into a failed knock": lambda f: (
        f.comes_round and not f.outs(f.now)[0] and STOCK
    ),
    f"{OUTS}make 31": lambda f, *outs: outs[0] and outs == f.outs(30.5) and STOCK,
    f"drawing cannot lower the hand, and {OUTS}improve it": lambda f, *outs: (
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
        a != b == f.view.pile[-1]
        and has_merit(f, merit, v, a, b, f.swapped(a), f.view.hand)
        and PILE
    ),
    "throwing the {C}, not the {C},(?: drops to {N} yet)? (.*)": lambda f, a, b, v, merit: (
        has_merit(f, merit, v, a, b, f.less(a), f.less(b)) and a
    ),
}
NO_CLAIM = "no one card decides it: .*|"


def has_merit(f, merit, dropped_to, thrown, kept, hand, instead):
    """A loss of points is owned up to, and what is gained for it is real."""
    merits = {
        "plays for three of a kind, worth {N}": lambda f, v: (
            f.comes_round
            and v == f.view.rules.trips > f.best(instead)
            and f.one_short_of_trips(hand) > f.one_short_of_trips(instead)
        ),
        "does better on the next draw: {N} points on average, against {N}": lambda f, v, w: (
            f.comes_round and v == f.hope(hand) and w == f.hope(instead) and v > w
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

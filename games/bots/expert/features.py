"""A position as the network sees it: the numbers of the features that are true of it."""

from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import combinations
from typing import NamedTuple

from games.bots.chances import lives_held
from games.engine import Card, Hand, Kind, Rules, View, hand_value
from games.engine.cards import DECK, POINTS, SUITS
from games.engine.scoring import THIRTY_ONE, cards_that_count

_BIT = {card: 1 << at for at, card in enumerate(DECK)}
_SUIT_BITS = {suit: sum(_BIT[card] for card in DECK if card[1] == suit) for suit in SUITS}


def _layout(**sizes: int) -> tuple[dict[str, int], int]:
    """Where each one-hot group starts, and the width of them all."""
    starts, width = {}, 0
    for name, size in sizes.items():
        starts[name], width = width, width + size
    return starts, width


RIVAL, _RIVAL_WIDTH = _layout(
    lives=5, turns=8, pickups=4, known=16, known_cards=4, threw=12, best_thrown=12, refused=12,
    quiet=5, upgraded=2, to_move=2, outgrown=12, suits_shunned=5,
)  # fmt: skip
AT, WIDTH = _layout(
    players=8, turn=12, lives=5, lead=7, knock=10, knock_turn=8,
    following=_RIVAL_WIDTH, before=_RIVAL_WIDTH, knocker=_RIVAL_WIDTH, everyone=_RIVAL_WIDTH,
    value=32, band=11, suited=3, weakest=12, pair=3, second_suit=12, expected=48, gain=16, outs=14,
    outs_31=5, outs_high=10, suit_left=11, shared_suit=8, shown=3, top=12, top_for_following=48,
    top_makes=32, top_pairs=3, top_wanted=4, top_own=2,
)  # fmt: skip
HIGH = 27  # a hand that seldom loses


@dataclass(slots=True)
class Rival:
    """What the whole table has seen of one player this round."""

    turns: int = 0
    pickups: int = 0
    known: list[Card] = field(default_factory=list)  # taken from the pile and not thrown since
    suit: str = ""  # of the latest pickup
    refused: int = 0  # the best card of that suit, or of any before a pickup, passed over
    shunned: str = ""  # suits thrown away
    threw: int = 0
    best_thrown: int = 0
    quiet: int = 0  # turns since the latest pickup
    upgraded: bool = False  # threw a card of the suit being collected
    outgrown: int = 0  # the best such card


def rivals(view: View) -> list[Rival]:
    """By seat."""
    seen = [Rival() for _ in view.lives]
    for turn in view.turns:
        rival = seen[turn.seat]
        rival.turns += 1
        if turn.kind is Kind.PILE:
            rival.pickups += 1
            rival.known.append(turn.offered)
            rival.suit, rival.quiet, rival.refused = turn.offered[1], 0, 0
        else:
            rival.quiet += 1
            if rival.suit in ("", turn.offered[1]):
                rival.refused = max(rival.refused, POINTS[turn.offered])
        if turn.discard:
            if turn.discard in rival.known:
                rival.known.remove(turn.discard)
            rival.threw = POINTS[turn.discard]
            rival.best_thrown = max(rival.best_thrown, rival.threw)
            if turn.discard[1] == rival.suit:
                rival.upgraded, rival.outgrown = True, max(rival.outgrown, rival.threw)
            rival.shunned += turn.discard[1]
    return seen


class _HandFacts(NamedTuple):
    fixed: tuple[int, ...]
    value: int
    suit: str
    gains: tuple[tuple[int, int], ...]  # points gained, and the cards that gain them as bits


@lru_cache(maxsize=32768)
def _hand_facts(hand: Hand, trips: float) -> _HandFacts:
    rules = _rules(trips)
    value = int(hand_value(hand, rules))
    gains: dict[int, int] = {}
    # What best_value would say of each draw, which through it took most of a review's time.
    paired = next((a[0] for a, b in combinations(hand, 2) if a[0] == b[0]), "")
    for suit in SUITS:
        top_two = sum(sorted([POINTS[card] for card in hand if card[1] == suit])[-2:])
        for gain, cards in _gains(suit, top_two, paired, int(trips), value):
            gains[gain] = gains.get(gain, 0) | cards
    fixed, suit = hand_features(hand, rules)
    return _HandFacts(fixed, value, suit, tuple(gains.items()))


@cache
def _rules(trips: float) -> Rules:
    return Rules(trips=trips)


@lru_cache(maxsize=8192)
def _gains(
    suit: str, top_two: int, paired: str, trips: int, value: int
) -> tuple[tuple[int, int], ...]:
    """For each card of this suit that would raise the hand: by how much, and its bit."""
    gains = []
    for card in (card for card in DECK if card[1] == suit):
        made = min(top_two + POINTS[card], THIRTY_ONE)
        gains.append(((max(made, trips) if card[0] == paired else made) - value, _BIT[card]))
    return tuple((gain, bit) for gain, bit in gains if gain > 0)


def hand_features(hand: Hand, rules: Rules) -> tuple[tuple[int, ...], str]:
    """Those that the three sorted cards settle by themselves, and the suit that counts."""
    value, counting = int(hand_value(hand, rules)), cards_that_count(hand, rules)
    spare = [POINTS[card] for card in hand if card not in counting]
    fixed = (
        AT["value"] + value,
        AT["band"] + value // 3,
        AT["suited"] + len(counting) - 1,
        AT["weakest"] + min(POINTS[card] for card in counting),
        AT["pair"] + len({card[0] for card in hand}) - 1,
        AT["second_suit"] + max(spare, default=0),
    )
    return fixed, counting[0][1]


class Position:
    """The features that all of one decision's options share, worked out once."""

    def __init__(self, view: View) -> None:
        assert view.seat is not None
        held, seen, seats = lives_held(view.lives, view.rules), rivals(view), len(view.lives)
        order = [seat % seats for seat in range(view.seat + 1, view.seat + seats)]
        order = [seat for seat in order if held[seat]]
        to_move = order if view.knocker is None else order[: order.index(view.knocker)]
        self.trips = view.rules.trips
        self.own_turns = seen[view.seat].turns
        self.shown_suit = seen[view.seat].suit
        if view.draw and view.draw.kind is Kind.PILE:
            self.shown_suit = view.draw.offered[1]
        self.following = seen[order[0]] if to_move else None
        self.before = seen[order[-1]]
        self.wanted = [seen[seat].suit for seat in order]
        gone = {*view.hand, *view.pile, *(card for seat in order for card in seen[seat].known)}
        if view.rules.decks > 1:  # any card's twin may still come
            gone.clear()
        self.unseen = (1 << len(DECK)) - 1 - sum(map(_BIT.__getitem__, gone))
        lead = held[view.seat] - max(held[seat] for seat in order)
        self.shared = [
            AT["players"] + min(len(order), 8) - 1,
            AT["turn"] + min(self.own_turns, 11),
            AT["lives"] + min(held[view.seat], 5) - 1,
            AT["lead"] + max(-3, min(lead, 3)) + 3,
            AT["knock"] + (0 if view.knocker is None else 1 + min(len(to_move), 8)),
        ]
        if view.knocker is not None:
            self.shared.append(AT["knock_turn"] + min(seen[view.knocker].turns, 8) - 1)
        roles = (("following", order[0]), ("before", order[-1]), ("knocker", view.knocker))
        for seat in order:
            facts = _rival_features(seen[seat], held[seat], seat in to_move)
            for role in ("everyone", *(role for role, holder in roles if holder == seat)):
                start = AT[role]
                self.shared += [start + fact for fact in facts]

    def features(self, hand: Hand, top: Card, taken: Card | None = None) -> list[int]:
        """For holding these three cards with `top` on the pile, and `taken` just taken from it."""
        facts, unseen = _hand_facts(tuple(sorted(hand)), self.trips), self.unseen
        outs = total = outs_31 = outs_high = 0
        for gain, cards in facts.gains:
            count = (cards & unseen).bit_count()
            outs, total = outs + count, total + count * gain
            outs_31 += count if facts.value + gain == THIRTY_ONE else 0
            outs_high += count if facts.value + gain >= HIGH else 0
        mean_gain = total / max(1, unseen.bit_count())
        following, shown = self.following, taken[1] if taken else self.shown_suit
        known = following.known if following else []
        suited = sum(POINTS[card] for card in known if card[1] == top[1])
        return [
            *self.shared,
            *facts.fixed,
            AT["expected"] + max(0, int((facts.value + mean_gain) * 2) - 15),
            AT["gain"] + min(int(mean_gain * 3), 15),
            AT["outs"] + min(outs, 13),
            AT["outs_31"] + min(outs_31, 4),
            AT["outs_high"] + min(outs_high, 9),
            AT["suit_left"] + min((_SUIT_BITS[facts.suit] & unseen).bit_count(), 10),
            AT["shared_suit"]
            + (self.before.suit == facts.suit)
            + 2 * (facts.suit in self.before.shunned)
            + 4 * (facts.suit in self.wanted),
            AT["shown"] + bool(shown) + (shown == facts.suit),
            AT["top"] + POINTS[top],
            AT["top_for_following"] + (_appeal(following, top) if following else 0),
            AT["top_makes"] + (min(suited + POINTS[top], THIRTY_ONE) if suited else 0),
            AT["top_pairs"] + min(sum(card[0] == top[0] for card in known), 2),
            AT["top_wanted"] + min(self.wanted.count(top[1]), 3),
            AT["top_own"] + (top[1] == facts.suit),
        ]


def _appeal(rival: Rival, card: Card) -> int:
    """The card's points, in one of four bands by how much this player seems to want its suit."""
    if rival.suit == card[1]:
        return 12 * 3 + POINTS[card]
    band = 0 if rival.suit else 1 if card[1] in rival.shunned else 2
    return 12 * band + POINTS[card]


def _rival_features(rival: Rival, held: int, to_move: bool) -> tuple[int, ...]:
    known = [POINTS[card] for card in rival.known if card[1] == rival.suit]
    return (
        RIVAL["lives"] + min(held, 5) - 1,
        RIVAL["turns"] + min(rival.turns, 7),
        RIVAL["pickups"] + min(rival.pickups, 3),
        RIVAL["known"] + min(sum(known), THIRTY_ONE) // 2,
        RIVAL["known_cards"] + min(len(known), 3),
        RIVAL["threw"] + rival.threw,
        RIVAL["best_thrown"] + rival.best_thrown,
        RIVAL["refused"] + rival.refused,
        RIVAL["quiet"] + min(rival.quiet, 4),
        RIVAL["upgraded"] + rival.upgraded,
        RIVAL["to_move"] + to_move,
        RIVAL["outgrown"] + rival.outgrown,
        RIVAL["suits_shunned"] + len(set(rival.shunned)),
    )

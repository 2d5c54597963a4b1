"""A position as the network sees it: the numbers of the features that are true of it."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from games.bots.chances import lives_held
from games.engine import Card, Hand, Kind, Rules, View, hand_value
from games.engine.cards import DECK, POINTS, SUITS
from games.engine.scoring import THIRTY_ONE, best_three, cards_that_count

_BIT = {card: 1 << at for at, card in enumerate(DECK)}
_SUIT_BITS = {suit: sum(_BIT[card] for card in DECK if card[1] == suit) for suit in SUITS}


def _layout(**sizes: int) -> tuple[dict[str, int], int]:
    """Where each one-hot group starts, and the width of them all."""
    starts, width = {}, 0
    for name, size in sizes.items():
        starts[name], width = width, width + size
    return starts, width


_RIVAL, _RIVAL_WIDTH = _layout(
    lives=5, turns=8, pickups=4, known=16, known_cards=4, threw=12, best_thrown=12, refused=12,
    quiet=5, upgraded=2, to_move=2,
)  # fmt: skip
_AT, WIDTH = _layout(
    players=8, turn=12, lives=5, lead=7, knock=10, knock_turn=8,
    following=_RIVAL_WIDTH, before=_RIVAL_WIDTH, knocker=_RIVAL_WIDTH, everyone=_RIVAL_WIDTH,
    value=32, band=11, suited=3, weakest=12, pair=3, expected=48, gain=16, outs=14, outs_31=5,
    suit_left=11, shared_suit=8, top=12, top_for_following=48, top_wanted=4, top_own=2,
)  # fmt: skip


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
            rival.upgraded = rival.upgraded or turn.discard[1] == rival.suit
            rival.shunned += turn.discard[1]
    return seen


class _HandFacts(NamedTuple):
    fixed: tuple[int, ...]
    value: int
    suit: str
    gains: tuple[tuple[int, int], ...]  # points gained, and the cards that gain them as bits


@lru_cache(maxsize=32768)
def _hand_facts(hand: Hand, trips: float) -> _HandFacts:
    rules = Rules(trips=trips)
    value, counting = int(hand_value(hand, rules)), cards_that_count(hand, rules)
    gains: dict[int, int] = {}
    for card in DECK:
        if gain := int(hand_value(best_three((*hand, card), rules), rules)) - value:
            gains[gain] = gains.get(gain, 0) | _BIT[card]
    fixed = (
        _AT["value"] + value,
        _AT["band"] + value // 3,
        _AT["suited"] + len(counting) - 1,
        _AT["weakest"] + min(POINTS[card] for card in counting),
        _AT["pair"] + len({card[0] for card in hand}) - 1,
    )
    return _HandFacts(fixed, value, counting[0][1], tuple(gains.items()))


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
        self.following = seen[order[0]] if to_move else None
        self.before = seen[order[-1]]
        self.wanted = [seen[seat].suit for seat in order]
        gone = {*view.hand, *view.pile, *(card for seat in order for card in seen[seat].known)}
        if view.rules.decks > 1:  # any card's twin may still come
            gone.clear()
        self.unseen = (1 << len(DECK)) - 1 - sum(map(_BIT.__getitem__, gone))
        lead = held[view.seat] - max(held[seat] for seat in order)
        self.shared = [
            _AT["players"] + min(len(order), 8) - 1,
            _AT["turn"] + min(self.own_turns, 11),
            _AT["lives"] + min(held[view.seat], 5) - 1,
            _AT["lead"] + max(-3, min(lead, 3)) + 3,
            _AT["knock"] + (0 if view.knocker is None else 1 + min(len(to_move), 8)),
        ]
        if view.knocker is not None:
            self.shared.append(_AT["knock_turn"] + min(seen[view.knocker].turns, 8) - 1)
        roles = (("following", order[0]), ("before", order[-1]), ("knocker", view.knocker))
        for seat in order:
            facts = _rival_features(seen[seat], held[seat], seat in to_move)
            for role in ("everyone", *(role for role, holder in roles if holder == seat)):
                start = _AT[role]
                self.shared += [start + fact for fact in facts]

    def features(self, hand: Hand, top: Card) -> list[int]:
        """For holding these three cards with that one on top of the pile."""
        facts, unseen = _hand_facts(tuple(sorted(hand)), self.trips), self.unseen
        outs = total = outs_31 = 0
        for gain, cards in facts.gains:
            count = (cards & unseen).bit_count()
            outs, total = outs + count, total + count * gain
            outs_31 += count if facts.value + gain == THIRTY_ONE else 0
        mean_gain = total / max(1, unseen.bit_count())
        following = self.following
        return [
            *self.shared,
            *facts.fixed,
            _AT["expected"] + max(0, int((facts.value + mean_gain) * 2) - 15),
            _AT["gain"] + min(int(mean_gain * 3), 15),
            _AT["outs"] + min(outs, 13),
            _AT["outs_31"] + min(outs_31, 4),
            _AT["suit_left"] + min((_SUIT_BITS[facts.suit] & unseen).bit_count(), 10),
            _AT["shared_suit"]
            + (self.before.suit == facts.suit)
            + 2 * (facts.suit in self.before.shunned)
            + 4 * (facts.suit in self.wanted),
            _AT["top"] + POINTS[top],
            _AT["top_for_following"] + (_appeal(following, top) if following else 0),
            _AT["top_wanted"] + min(self.wanted.count(top[1]), 3),
            _AT["top_own"] + (top[1] == facts.suit),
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
        _RIVAL["lives"] + min(held, 5) - 1,
        _RIVAL["turns"] + min(rival.turns, 7),
        _RIVAL["pickups"] + min(rival.pickups, 3),
        _RIVAL["known"] + min(sum(known), THIRTY_ONE) // 2,
        _RIVAL["known_cards"] + min(len(known), 3),
        _RIVAL["threw"] + rival.threw,
        _RIVAL["best_thrown"] + rival.best_thrown,
        _RIVAL["refused"] + rival.refused,
        _RIVAL["quiet"] + min(rival.quiet, 4),
        _RIVAL["upgraded"] + rival.upgraded,
        _RIVAL["to_move"] + to_move,
    )

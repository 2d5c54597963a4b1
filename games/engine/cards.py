"""A card is two letters, rank then suit: "7H", "TC"."""

from games.engine.errors import Malformed

Card = str
Hand = tuple[Card, ...]
# Whole, except for three of a kind under the 30.5 house rule.
Value = int | float

RANKS = "23456789TJQKA"
SUITS = "CDHS"
DECK: tuple[Card, ...] = tuple(rank + suit for suit in SUITS for rank in RANKS)

_RANK_POINTS = dict(zip(RANKS, (2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10, 11), strict=True))
POINTS: dict[Card, int] = {card: _RANK_POINTS[card[0]] for card in DECK}

_RANK_WORDS = "two three four five six seven eight nine ten jack queen king ace"
RANK_NAMES = dict(zip(RANKS, _RANK_WORDS.split(), strict=True))
SUIT_NAMES = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}


def full_deck(decks: int = 1) -> tuple[Card, ...]:
    return DECK * decks


def parse_card(text: str) -> Card:
    if text not in POINTS:
        raise Malformed(f"{text[:12]!r} is not a card.")
    return text


def parse_cards(text: str) -> tuple[Card, ...]:
    return tuple(parse_card(word) for word in text.split())


def card_name(card: Card) -> str:
    """As spoken: "seven of hearts"."""
    return f"{RANK_NAMES[card[0]]} of {SUIT_NAMES[card[1]]}"


def without(hand: Hand, card: Card) -> Hand:
    """The hand less one copy of the card. The newest card fills the gap, so none shifts."""
    gap = hand.index(card)
    if gap == len(hand) - 1:
        return hand[:gap]
    return (*hand[:gap], hand[-1], *hand[gap + 1 : -1])

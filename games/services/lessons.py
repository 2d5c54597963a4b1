"""The coached game and the daily deal: ordinary games, but for their decks and their length."""

from datetime import UTC, date, datetime, time, timedelta
from random import Random

from games.engine import KNOCK, STOCK, Action, Card, View, discard
from games.engine.cards import DECK, parse_cards
from games.models import DailyDeal, Game
from games.services.table import GameTable

# Someone who sits down just before midnight has this long to finish.
GRACE = timedelta(minutes=30)
LADDER_STEPS = 8
COACHS_PATIENCE = 5  # turns, after which the coached game's bot knocks
ROUND_OF_THE_KNOCK = 2

# The hand that plays first, the other hand, the pile's card, and the top of the stock.
COACHED_DEALS = (
    ("KH 4C 7H", "8S 5S 2D", "3D", "5H AH 3C 6D 2C 9H 4S"),
    ("9C QC 4D", "8D 9D 3S", "2H", "7D"),
    ("AS KS 5D", "7C 8C 2H", "4H", "3C QS 2D JS 6H TS"),
)


def deck_for(game: Game, round_number: int) -> tuple[Card, ...]:
    if game.lesson == Game.Lesson.DAILY:
        return parse_cards(DailyDeal.objects.get(day=game.day).decks[round_number - 1])
    first, second, pile, stock = map(parse_cards, COACHED_DEALS[round_number - 1])
    top = (*(card for pair in zip(first, second, strict=True) for card in pair), *pile, *stock)
    rest = [card for card in DECK if card not in top]
    Random(round_number).shuffle(rest)
    return (*top, *rest)


def run_its_course(table: GameTable) -> bool:
    """Its last hands have been shown, or its one person has resigned."""
    last_shown = table.round_number == table.game.set_rounds and table.state.to_play is None
    return last_shown or not table.people_in


def coached_bot(view: View, rng: Random) -> Action:
    """Throws back whatever it draws, so that the decks decide what the pile offers."""
    if view.draw:
        return discard(view.hand[-1])
    turns = sum(turn.seat == view.seat for turn in view.turns)
    wants = view.round_number == ROUND_OF_THE_KNOCK or turns >= COACHS_PATIENCE
    return KNOCK if wants and KNOCK in view.legal else STOCK


def day_ends(day: date) -> datetime:
    return datetime.combine(day + timedelta(days=1), time(), UTC)


def day_closes(day: date) -> datetime:
    """From then no result counts, and the day's cards are no secret."""
    return day_ends(day) + GRACE

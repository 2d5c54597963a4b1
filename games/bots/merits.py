"""What can speak for one discard against another, apart from the points that it keeps."""

from games.bots import facts
from games.engine import Card, Hand, View, hand_value
from games.engine.cards import POINTS, without

BETTER_PROSPECTS = 0.15  # in points after a draw; less would not show in one decimal


def any_merit(view: View, thrown: Card, kept: Card) -> bool:
    hand, instead = without(view.hand, thrown), without(view.hand, kept)
    return (
        withholds(view, thrown, kept)
        or offers_less(view, thrown, kept)
        or plays_for_trips(view, hand, instead)
        or draws_better(view, hand, instead)
    )


def withholds(view: View, thrown: Card, kept: Card) -> bool:
    """The card kept is of the suit that the next player has taken."""
    taken = facts.next_players_pickup(view)
    return offered_to(view) is not None and bool(taken and taken[1] == kept[1] != thrown[1])


def offers_less(view: View, thrown: Card, kept: Card) -> bool:
    lower = POINTS[thrown] < POINTS[kept]
    return offered_to(view) is not None and lower and not withholds(view, kept, thrown)


def plays_for_trips(view: View, hand: Hand, instead: Hand) -> bool:
    if not _draws_again(view) or hand_value(instead, view.rules) >= view.rules.trips:
        return False
    return facts.live_pair(view, hand) and not facts.live_pair(view, instead)


def draws_better(view: View, hand: Hand, instead: Hand) -> bool:
    if not _draws_again(view):
        return False
    hope, less = (facts.mean_after_a_draw(view, each) for each in (hand, instead))
    return hope >= less + BETTER_PROSPECTS


def offered_to(view: View) -> int | None:
    return None if facts.ends_unknocked(view) else facts.next_to_play(view)


def _draws_again(view: View) -> bool:
    """Whether the unseen cards say anything about this player's next draw."""
    return bool(view.stock_size) and facts.time_for_another_turn(view)

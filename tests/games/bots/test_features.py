from hypothesis import example, given
from hypothesis import strategies as st

from games.bots.expert import features
from games.engine import Rules, hand_value
from games.engine.cards import DECK
from games.engine.scoring import best_value


@given(st.tuples(*[st.sampled_from(DECK)] * 3), st.sampled_from([0, 30, 30.5]))
@example(("2C", "2D", "9S"), 30.5)
@example(("AS", "AS", "2D"), 0)  # from two decks
def test_each_draws_gain_is_what_the_engine_says(hand, trips):
    rules = Rules(trips=trips)
    gains = features._hand_facts(tuple(sorted(hand)), trips).gains
    for at, card in enumerate(DECK):
        said = sum(gain for gain, cards in gains if cards >> at & 1)
        assert said == int(best_value((*hand, card), rules)) - int(hand_value(hand, rules))

from random import Random

import pytest

from games.bots.chances import chance, cost_of_a_life, gain_from_31

MOST_HELD = 12  # nine lives, two extra and the free ride


def tables(seats):
    rng = Random(seats)
    for most in range(1, MOST_HELD + 1):
        yield (most,) * seats
        yield (1, *(most,) * (seats - 1))
        yield (most, *(1,) * (seats - 1))
        yield (most, 1, *(rng.randint(0, most) for _ in range(seats - 2)))


@pytest.mark.parametrize("seats", range(2, 13))
def test_chances_sum_to_one_and_rise_with_lives(seats):
    for held in tables(seats):
        chances = [chance(held, seat) for seat in range(seats)]
        assert sum(chances) == pytest.approx(1)
        in_order = [each for _, each in sorted(zip(held, chances, strict=True))]
        assert in_order == sorted(chances)
        assert len(set(chances)) == len(set(held))


@pytest.mark.parametrize("seats", range(2, 13))
def test_a_life_always_costs_and_a_31_always_gains(seats):
    for held in tables(seats):
        for seat in (0, 1):
            assert cost_of_a_life(held, seat) > 0
            assert gain_from_31(held, seat) > 0

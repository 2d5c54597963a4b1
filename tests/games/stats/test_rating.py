from itertools import pairwise, product
from random import Random

import pytest

from games.stats.rating import Skill, rate


def finishes(seats):
    for ties in product((False, True), repeat=seats - 1):
        places = [1]
        for tied in ties:
            places.append(places[-1] if tied else len(places) + 1)
        yield places


def gains(places, skill):
    return [after.points - skill.points for after in rate([skill] * len(places), places)]


@pytest.mark.parametrize("skill", [Skill(), Skill(31, 5), Skill(20, 2)], ids=str)
@pytest.mark.parametrize("seats", range(2, 10))
def test_between_equals_a_better_place_gains_more_and_a_tie_lies_between(seats, skill):
    untied, rng = gains(range(1, seats + 1), skill), Random(seats)
    for places in finishes(seats):
        rng.shuffle(places)
        got = sorted(zip(places, gains(places, skill), strict=True))
        for (place, more), (below, less) in pairwise(got):
            assert more == less if place == below else more > less, got
        for place, gain in got:
            best, worst = untied[place - 1], untied[place + places.count(place) - 2]
            assert gain == best if places.count(place) == 1 else best > gain > worst, got


def test_six_newcomers_with_a_tie_for_second():
    assert gains([1, 2, 2, 4, 5, 6], Skill()) == [79, 32, 32, -16, -47, -79]


def test_beating_a_stronger_player_gains_more():
    gained = [rate([Skill(), Skill(mu, 4)], [1, 2])[0].mu for mu in (15, 25, 35)]
    assert Skill().mu < gained[0] < gained[1] < gained[2]

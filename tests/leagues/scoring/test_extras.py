from decimal import Decimal
from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st

from games.engine import Rules
from leagues.imports.services.scoring import Scoring, as_cell, from_cell
from leagues.scoring.counter import Taps, count
from leagues.scoring.example import worked_example
from leagues.scoring.extras import MAX_RATE, Extras, Figures, game_points, parts_of
from leagues.scoring.points import points_for

rates = st.integers(-100 * MAX_RATE, 100 * MAX_RATE).map(lambda cents: Decimal(cents) / 100)
counts = st.none() | st.integers(0, 999)
any_extras = st.builds(Extras, rates, rates, rates, rates, st.booleans())
any_figures = st.builds(Figures, counts, counts, counts, st.none() | rates)


@given(any_extras, st.lists(any_figures, min_size=2, max_size=9))
def test_a_score_is_its_place_or_typed_points_and_each_figure_at_its_rate(extras, table):
    places = range(1, len(table) + 1)
    worth = game_points(places, table, {}, extras)
    for own, share, points in zip(table, points_for(places, {}), worth, strict=True):
        expected = [
            Fraction(own.typed) if extras.typed and own.typed is not None else share,
            *(Fraction(rate) * (n or 0) for rate, n in zip(extras[1:4], own, strict=False) if rate),
        ]
        assert points == sum(expected)
        assert [part.points for part in parts_of(points, own, extras)] == expected


@given(any_extras)
def test_any_settings_come_back_from_an_exports_cell(extras):
    scoring = Scoring({}, None, 0, ["wins"], extras.to_dict())
    assert from_cell(as_cell(scoring)) == scoring


def test_the_counter_counts_rounds_survived_and_31s():
    rounds = [Taps(thirty_one=frozenset([1])), Taps(frozenset([3])), Taps(frozenset([2]))]
    so_far = count([1, 2, 3], map(str, rounds), Rules(lives=2, free_ride=False))
    assert so_far.figures() == {1: Figures(2, 3, 1), 2: Figures(0, 2, 0), 3: Figures(0, 1, 0)}


def test_the_example_says_how_each_score_is_made():
    first, *_, last = worked_example(3, {}, Extras(turning_up=Decimal(1), lives=Decimal("1.5")))
    assert first.parts == ["12 for the place", "3 for 2 lives left", "1 for turning up"]
    assert (first.points, last.points) == (16, 1)

import pytest

from games.display.ring import ring
from games.engine.rules import MAX_SEATS, MIN_SEATS


@pytest.mark.parametrize("count", range(MIN_SEATS, MAX_SEATS + 1))
def test_every_other_seat_has_cells_of_its_own_outside_the_centre(count):
    for viewer in (None, *range(count)):
        plan = ring(count, viewer)
        assert set(plan.chairs) == set(range(count)) - {viewer}
        cells = [(row, column + half) for _, row, column in plan.chairs.values() for half in (0, 1)]
        assert len(cells) == len(set(cells))
        for row, column in cells:
            assert 1 <= row <= plan.rows
            assert 1 <= column <= plan.columns
            assert row == 1 or not 2 < column < plan.columns - 1


def test_play_goes_clockwise_from_the_viewers_left():
    assert ring(4, 2).chairs == {3: (0, 2, 1), 0: (1, 1, 4), 1: (2, 2, 7)}

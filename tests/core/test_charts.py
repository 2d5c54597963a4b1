import pytest

from core.charts import BOTTOM, HEIGHT, LEFT, MOST_X_LABELS, RIGHT, TOP, WIDTH, line_chart


def chart_of(*rows, **options):
    labels = [str(at) for at in range(len(rows[0]))]
    return line_chart("A chart", labels, [(f"line {n}", r) for n, r in enumerate(rows)], **options)


def test_a_line_runs_from_corner_to_corner_with_higher_values_higher_up():
    [line] = chart_of([0, 4]).lines
    assert line.points == f"{LEFT:.1f},{HEIGHT - BOTTOM:.1f} {WIDTH - RIGHT:.1f},{TOP:.1f}"


@pytest.mark.parametrize(
    ("values", "ticks"),
    [([3, 0], "0 1 2 3"), ([1463, 1612], "1450 1500 1550 1600 1650"), ([7], "7 8")],
)
def test_the_scale_is_round_numbers_that_span_the_values(values, ticks):
    assert [label for _, label in chart_of(values).y_ticks] == ticks.split()


def test_missing_values_are_not_drawn():
    [line] = chart_of([2, 1, None], [None, None, None]).lines
    assert len(line.points.split()) == 2
    assert chart_of([None]) is None


def test_spreading_parts_lines_that_coincide():
    together, apart = (chart_of([3, 2], [3, 2], spread=spread).lines for spread in (False, True))
    assert together[0].points == together[1].points
    assert apart[0].points != apart[1].points


def test_twelve_lines_all_look_different():
    assert len({(line.colour, line.dash) for line in chart_of(*[[1, 2]] * 12).lines}) == 12


def test_a_long_axis_keeps_few_labels():
    assert len(chart_of(list(range(500))).x_ticks) == MOST_X_LABELS

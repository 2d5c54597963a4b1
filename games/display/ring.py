"""Where the other seats sit, for one viewer: up the left of the felt, across, and down the right.

Each has a cell of the felt's grid to itself. A seat is two columns wide, so that any number can be
centred along the top.
"""

from typing import NamedTuple


class Cell(NamedTuple):
    step: int  # clockwise from the viewer's left
    row: int
    column: int


class Ring(NamedTuple):
    others: int
    rows: int
    columns: int
    chairs: dict[int, Cell]  # by seat number


def ring(count: int, viewer: int | None) -> Ring:
    first, others = (0, count) if viewer is None else (viewer + 1, count - 1)
    side = 0 if others < 3 else 1 if others < 7 else 2 if others < 10 else 3
    top = others - 2 * side
    across = min(max(top + 1, 4), 6)
    cells = [
        *((row, 1) for row in range(side + 1, 1, -1)),
        *((1, across - top + 1 + 2 * place) for place in range(top)),
        *((row, 2 * across - 1) for row in range(2, side + 2)),
    ]
    chairs = {(first + step) % count: Cell(step, *cell) for step, cell in enumerate(cells)}
    return Ring(others, max(side, 1) + 1, 2 * across, chairs)

"""How good and how quick the draw is. Run: python -m benchmarks.seating"""

import sys
from math import comb
from random import Random
from statistics import median
from time import process_time

from leagues.seating.draw import draw
from leagues.seating.history import History


def season(members: int, nights: int, absent: float, seed: int) -> tuple[History, float]:
    """A season at tables of four, and the CPU seconds of its slowest draw."""
    rng, history, slowest = Random(seed), History(4), 0.0
    for _ in range(nights):
        present = [member for member in range(members) if rng.random() >= absent]
        started = process_time()
        tables = draw(present, history, rng)
        slowest = max(slowest, process_time() - started)
        history.add(tables)
    return history, slowest


def quality(history: History, members: int) -> tuple[int, float, int]:
    """Most meetings of a pair, the share of pairs that met, and the spread of short tables."""
    short = [history.short_tables[member] for member in range(members)]
    share = len(history.meetings) / comb(members, 2)
    return max(history.meetings.values()), share, max(short) - min(short)


def nights_without_a_repeat(members: int) -> int:
    rng, history, nights = Random(0), History(4), 0
    while not history.repeats(tables := draw(range(members), history, rng)):
        history.add(tables)
        nights += 1
    return nights


def three_games_ms(members: int, nights_before: int) -> float:
    """The CPU time to draw a night of three games: the median of five seeds."""
    times = []
    for seed in range(5):
        rng, history = Random(seed), History(4)
        for _ in range(nights_before):
            order = rng.sample(range(members), members)
            history.add(order[at : at + 4] for at in range(0, members, 4))
        started = process_time()
        for _ in range(3):
            history.add(draw(range(members), history, rng))
        times.append((process_time() - started) * 1000)
    return median(times)


def say(line: str) -> None:
    sys.stdout.write(line + "\n")


def main() -> None:
    say("24 members, 12 nights, 15% absent")
    for seed in range(8):
        most, share, spread = quality(season(24, 12, 0.15, seed)[0], 24)
        say(f"  seed {seed}: {most} meetings at most, {share:.1%} of pairs, a spread of {spread}")
    for members in (16, 20, 24, 28, 32):
        say(f"{members} always present: no repeat in {nights_without_a_repeat(members)} nights")
    for members in (40, 400):
        say(f"{members} members: the slowest of 12 draws, {season(members, 12, 0.02, 0)[1]:.2f} s")
    for nights in (0, 10):
        few, many = three_games_ms(200, nights), three_games_ms(2000, nights)
        say(
            f"Three games after {nights} nights: {few:.1f} ms for 200 members, "
            f"{many:.1f} ms for 2,000, which is {many / few:.1f} times as much"
        )


if __name__ == "__main__":
    main()

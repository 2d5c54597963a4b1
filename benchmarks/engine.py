"""Turns a second on one core, the bot's thinking aside: python -m benchmarks.engine

Steady plays the games first, untimed. Their deals and moves then go through the engine again.
"""

import argparse
import platform
import statistics
import sys
import time
from pathlib import Path
from random import Random

from games.bots import steady
from games.bots.selfplay import play_out
from games.engine import Rules, State, deal, new_game, play, view_for
from games.engine.steps import Step

TARGET = 20_000


def replay(start: State, steps: list[Step], with_views: bool) -> int:
    """Play one game again and count its turns."""
    state, turns = start, 0
    for step in steps:
        if step.seat is not None and step.action:
            if with_views:
                view_for(state, step.seat)
            turns += not (state.round and state.round.draw)
            state = play(state, step.seat, step.action, step.new_stock)
        elif step.state.round:
            state = deal(state, step.deck, step.state.round.dealer)
    if state != steps[-1].state:
        raise SystemExit("The replay did not reach the same end.")
    return turns


def turns_a_second(start: State, games: list[list[Step]], with_views: bool) -> float:
    began = time.process_time()
    turns = sum(replay(start, steps, with_views) for steps in games)
    return turns / (time.process_time() - began)


def processor() -> str:
    cpuinfo = Path("/proc/cpuinfo")
    lines = cpuinfo.read_text().splitlines() if cpuinfo.exists() else []
    models = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    return next(models, platform.processor() or platform.machine())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seats", type=int, default=4, choices=range(2, 10))
    parser.add_argument("--runs", type=int, default=5)
    options = parser.parse_args()
    if min(options.games, options.runs) < 1:
        parser.error("--games and --runs must be at least 1.")
    start, rng = new_game(Rules(), options.seats), Random(31)
    choosers = [steady.choose] * options.seats
    games = [list(play_out(start, choosers, rng)) for _ in range(options.games)]
    report = [
        f"{processor()}, Python {platform.python_version()}",
        f"{options.games} games of {options.seats} seats; target {TARGET:,} turns a second",
    ]
    for label, with_views in (("Deals and moves", False), ("With the mover's view", True)):
        rates = [turns_a_second(start, games, with_views) for _ in range(options.runs)]
        report.append(
            f"{label}: {statistics.median(rates):,.0f} turns a CPU second "
            f"(median of {options.runs}, {min(rates):,.0f} to {max(rates):,.0f})"
        )
    sys.stdout.write("\n".join(report) + "\n")


if __name__ == "__main__":
    main()

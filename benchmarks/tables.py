"""What a move costs: real games through signed-in sockets on loopback, beside a bare echo.

python -m benchmarks.tables --tables 250
"""

import argparse
import asyncio
import gc
import json
import statistics

from benchmarks.load.crowd import Crowd
from benchmarks.load.floor import Floor, floor
from benchmarks.load.site import Site, cpu_seconds, memory_kb, running_site

SEATS = 4
TURN_SECONDS = 60
WARM_UP = 10
LOST_AFTER = 5  # seconds
LABELS = {
    "cpu_ms_per_move": "Server CPU per move, ms",
    "floor_cpu_ms_per_move": "The floor, ms",
    "times_the_floor": "Times the floor",
    "moves_per_second": "Moves a second",
    "p50_ms": "Move to the last seat, median, ms",
    "p99_ms": "Move to the last seat, p99, ms",
    "bytes_per_seat_per_move": "Bytes per seat per move",
    "kb_per_idle_socket": "Memory per idle socket, KB",
    "reconnect_seconds": "All sockets back after a drop, s",
    "refusals": "Moves refused",
}
Figures = dict[str, float]


async def measure_site(site: Site, options: argparse.Namespace) -> list[Figures]:
    first, *tables = site.lay_tables(options.tables + 1, TURN_SECONDS)
    # One table plays first, so that code loaded on first use does not count as sockets' memory.
    async with Crowd(site.ports, [first]) as crowd:
        await crowd.play(options.rate, 1)
    empty = memory_kb(site.pids)
    async with Crowd(site.ports, tables) as crowd:
        per_socket = (memory_kb(site.pids) - empty) / len(crowd.players)
        # Letting a large crowd in has used up much of everyone's turn.
        await asyncio.to_thread(site.call, "games.services.outages", "give_time_back()")
        await crowd.play(options.rate, WARM_UP)
        gc.freeze()  # or this process's own pauses would count as the server's
        runs = [await _run(site, crowd, options) for _ in range(options.runs)]
        once = {"kb_per_idle_socket": per_socket, "reconnect_seconds": await crowd.reconnect()}
        return [run | once for run in runs]


async def _run(site: Site, crowd: Crowd, options: argparse.Namespace) -> Figures:
    before = cpu_seconds(site.pids)
    moves = await crowd.play(options.rate, options.seconds)
    cpu, tally = cpu_seconds(site.pids) - before, crowd.tally
    if moves < 2 or crowd.longest_wait() > LOST_AFTER:
        raise SystemExit("Moves went unanswered, so the figures would be wrong.")
    percentiles = statistics.quantiles(tally.latencies, n=100, method="inclusive")
    return {
        "cpu_ms_per_move": cpu * 1000 / moves,
        "moves_per_second": moves / options.seconds,
        "p50_ms": percentiles[49] * 1000,
        "p99_ms": percentiles[98] * 1000,
        "bytes_per_seat_per_move": tally.bytes_heard / SEATS / moves,
        "refusals": tally.refusals,
        "games_finished": tally.games_finished,
        "memory_mb": memory_kb(site.pids) / 1024,
    }


async def measure_floor(options: argparse.Namespace) -> list[float]:
    async with floor(options.tables) as echo:
        await echo.play(options.rate, 1)
        return [await cost(echo, echo.pids, options) for _ in range(min(options.runs, 3))]


async def cost(players: Crowd | Floor, pids: list[int], options: argparse.Namespace) -> float:
    """Milliseconds of the server's CPU for each move.

    The system counts CPU in ticks of about 10 ms, so a run too short to use one is played on.
    """
    before, moves, cpu = cpu_seconds(pids), 0, 0.0
    while not cpu:
        played = await players.play(options.rate, options.seconds)
        if played < 1 or (isinstance(players, Crowd) and players.longest_wait() > LOST_AFTER):
            raise SystemExit("Moves went unanswered, so the figures would be wrong.")
        moves, cpu = moves + played, cpu_seconds(pids) - before
    return cpu * 1000 / moves


def main() -> None:
    options = _options()
    with running_site(options.workers) as site:
        runs = asyncio.run(measure_site(site, options))
    figures = {name: statistics.median(run[name] for run in runs) for name in runs[0]}
    figures["floor_cpu_ms_per_move"] = statistics.median(asyncio.run(measure_floor(options)))
    figures["times_the_floor"] = figures["cpu_ms_per_move"] / figures["floor_cpu_ms_per_move"]
    if options.json:
        print(json.dumps({"tables": options.tables, **figures, "each_run": runs}, indent=1))
        return
    print(f"{options.tables} tables, median of {options.runs} runs of {options.seconds:g} s")
    for name, label in LABELS.items():
        print(f"{label:<36}{figures[name]:>9.2f}")
    print("Memory after each run, MB:", *(f"{run['memory_mb']:.0f}" for run in runs))


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--tables", type=int, default=250)
    parser.add_argument("--rate", type=float, default=50, help="moves a second, over all tables")
    parser.add_argument("--seconds", type=float, default=20, help="the length of a run")
    parser.add_argument("--runs", type=int, default=3, help="30 makes a ten-minute soak")
    parser.add_argument("--workers", type=int, default=1, help="2 or more: PostgreSQL and Redis")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    if min(options.tables, options.rate, options.seconds, options.runs, options.workers) < 1:
        parser.error("Every number must be at least 1.")
    return options


if __name__ == "__main__":
    main()

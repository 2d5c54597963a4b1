"""How long moves take at other tables while the same process does something heavy.

python -m benchmarks.busy [--only resign-4 lobby]
"""

import argparse
import asyncio
import json
import multiprocessing
import statistics
from dataclasses import replace
from multiprocessing.connection import Connection

from benchmarks.load.crowd import Crowd
from benchmarks.load.meanwhile import SCENARIOS
from benchmarks.load.site import Site, running_site
from benchmarks.load.stage import Stage

RATE = 25  # moves a second
TIMES_QUIET = 5
QUIET = "quiet"


def perform(name: str, stage: Stage, pipe: Connection) -> None:
    """In a process of its own, so that its work cannot delay the players' clocks."""
    outcome = asyncio.run(SCENARIOS[name].run(replace(stage, begin=lambda: pipe.send(None))))
    pipe.send(outcome)


async def measure(
    site: Site, crowd: Crowd, name: str, stage: Stage
) -> tuple[list[float], str, bool]:
    """Every move's wait in milliseconds, and what became of the scenario itself."""
    processes = multiprocessing.get_context("spawn")
    ours, theirs = processes.Pipe()
    process = processes.Process(target=perform, args=(name, stage, theirs), daemon=True)
    process.start()
    theirs.close()  # so that its death ends the waits below
    await asyncio.to_thread(ours.recv)
    playing = asyncio.create_task(crowd.play(RATE, 3600))
    note, done = await asyncio.to_thread(ours.recv)
    if check := SCENARIOS[name].wait_for:
        await asyncio.to_thread(site.call, "benchmarks.load.scenes", check)
    if playing.done():
        playing.result()
    playing.cancel()
    waits = [*crowd.tally.latencies, crowd.longest_wait()]
    await asyncio.to_thread(process.join)
    return [seconds * 1000 for seconds in waits], note, done


async def compare(site: Site, names: list[str], tables: int, people: int, queue: int) -> bool:
    seated = site.lay_tables(tables)
    scenes = sorted({SCENARIOS[name].scene for name in names} - {""})
    props = json.loads(site.call("benchmarks.load.scenes", f"prepare({scenes}, {people}, {queue})"))
    all_met, quiet_worst = True, 0.0
    async with Crowd(site.ports, seated) as crowd:
        await crowd.play(RATE, 3)
        print(f"A move's wait in ms, at {tables} tables making {RATE} moves a second")
        print(f"{'Meanwhile':<16}{'moves':>6}{'median':>8}{'p99':>7}{'worst':>7}{'limit':>7}")
        for name in names:
            scenario = SCENARIOS[name]
            stage = Stage(site.ports, props.get(scenario.scene), [each[0] for _, each in seated])
            waits, note, done = await measure(site, crowd, name, stage)
            marks = statistics.quantiles(waits, n=100, method="inclusive")
            row = f"{name:<16}{len(waits) - 1:6}{marks[49]:8.0f}{marks[98]:7.0f}{max(waits):7.0f}"
            if name == QUIET:
                quiet_worst = max(waits)
            else:
                limit = max(scenario.limit, TIMES_QUIET * quiet_worst)
                met = max(waits) <= limit and done
                all_met &= met
                row += f"{limit:7.0f}  {'met   ' if met else 'MISSED'}  {note}"
            print(row, flush=True)
    return all_met


def main() -> None:
    others = [name for name in SCENARIOS if name != QUIET]
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--only", nargs="+", choices=others, default=others)
    parser.add_argument("--tables", type=int, default=50)
    parser.add_argument("--people", type=int, default=2000, help="in the lobby")
    parser.add_argument("--queue", type=int, default=200, help="people in the queue")
    parser.add_argument("--workers", type=int, default=1, help="2 or more: PostgreSQL and Redis")
    options = parser.parse_args()
    names = [QUIET, *(name for name in others if name in options.only)]
    with running_site(options.workers) as site:
        if not asyncio.run(compare(site, names, options.tables, options.people, options.queue)):
            raise SystemExit(1)


if __name__ == "__main__":
    main()

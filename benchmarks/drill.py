"""The fault drill: games and jobs go on while workers, Redis and PostgreSQL are taken away.

python -m benchmarks.drill
"""

import argparse
import asyncio
import json
import math
import statistics
import time
from pathlib import Path
from typing import Any

from benchmarks.faults import audit, office
from benchmarks.faults.guards import GUARDS, code_without
from benchmarks.faults.office import ATOMIC, MAIL, Clerk, Copy, Letterbox
from benchmarks.faults.plan import KINDS, TURN_SECONDS, Saboteur, faults
from benchmarks.faults.witnesses import DrillCrowd, compare
from benchmarks.load.crowd import Crowd
from benchmarks.load.site import Site, running_site
from tests.server import manage

PATIENCE = 900
STUCK_AFTER = 60  # seconds in which no move is answered


async def drill(
    site: Site, options: argparse.Namespace, saboteur: Saboteur, clerk: Clerk
) -> tuple[DrillCrowd, list[str]]:
    tables = site.lay_tables(options.tables, TURN_SECONDS, staggered=False)
    rate = max(options.tables / 2, 10)
    async with DrillCrowd(site.ports, tables) as crowd, asyncio.TaskGroup() as tasks:
        playing = tasks.create_task(_keep_playing(crowd, rate))
        findings = await _go_wrong(crowd, saboteur, options)
        clerk.kill()
        await _top_up(site, crowd, options.tables)
        await crowd.gathered(crowd.players)
        playing.cancel()
        await crowd.play(rate, 5)
        # A heartbeat would bring a move in the end, and so hide a layer that stayed broken.
        if statistics.median(crowd.tally.latencies or [math.inf]) > 1:
            findings.append("After the faults, moves no longer arrive within a second.")
        await _play_out(crowd, max(50, rate))
    return crowd, findings


async def _keep_playing(crowd: Crowd, rate: float) -> None:
    while True:
        await crowd.play(rate, PATIENCE)


async def _go_wrong(
    crowd: DrillCrowd, saboteur: Saboteur, options: argparse.Namespace
) -> list[str]:
    findings, site = [], saboteur.site
    plan = faults(site, options.kills, options.only, saboteur)
    for name, fault in [*plan, *[("every socket dropped", None)] * ("sockets" in options.only)]:
        await _top_up(site, crowd, options.tables)
        if not await crowd.moving_within(STUCK_AFTER):
            findings.append(f"No move was being answered before: {name}")
        print(f"{time.strftime('%X')} {name}: {crowd.games_running()} games running", flush=True)
        await (asyncio.to_thread(fault) if fault else _drop_every_socket(crowd))
        await asyncio.sleep(2)
    return findings


async def _top_up(site: Site, crowd: DrillCrowd, wanted: int) -> None:
    """New games, so that there are some however long the faults go on."""
    if (running := crowd.games_running()) < wanted * 0.8:
        laid = await asyncio.to_thread(site.lay_tables, wanted - running, TURN_SECONDS, False)
        crowd.replace_finished(laid)


async def _drop_every_socket(crowd: Crowd) -> None:
    print(f"  {len(crowd.players)} sockets were back in {await crowd.reconnect():.1f} s")


async def _play_out(crowd: DrillCrowd, rate: float) -> None:
    started = moved_at = time.monotonic()
    while crowd.games_running() and time.monotonic() < moved_at + STUCK_AFTER:
        if await crowd.play(rate, 1) and time.monotonic() < started + PATIENCE:
            moved_at = time.monotonic()


def _check_games(site: Site, crowd: DrillCrowd) -> list[str]:
    stored = json.loads(site.call("benchmarks.load.stored", "report()"))
    moves = sum(len(game["moves"]) for game in stored.values() if game)
    print(f"{moves:,} moves in {len(stored)} games")
    print(", ".join(f"{count:,} {slip}" for slip, count in crowd.slips.items()))
    findings = [f"There were no {slip}." for slip, count in crowd.slips.items() if not count]
    for party in crowd.gone_home + crowd.witnesses:
        findings += compare(party, stored.get(party.game_id))
    verify = manage(site.workers[0].data_dir, "verify", **site.workers[0].variables)
    print(verify.stdout + verify.stderr, end="")
    return findings + ["verify found faults."] * bool(verify.returncode)


def _check_jobs(
    done: dict[str, Any], copies: list[Copy], clerk: Clerk, saboteur: Saboteur
) -> list[str]:
    atomic, mails = clerk.queued(ATOMIC), clerk.queued(MAIL)
    again = len(copies) - len({copy.number for copy in copies})
    print(f"{len(atomic):,} atomic jobs, with {saboteur.aimed[ATOMIC]} kills aimed at one")
    print(f"{len(mails):,} mails, with {saboteur.aimed[MAIL]} kills aimed at one: {again} repeats")
    checks = {
        **audit.atomic_faults(atomic, done["written"]),
        **audit.mail_faults(mails, copies, saboteur.killed_at),
        "jobs failed, or never came round again": done["left"],
        "kinds of job were never queued": [atomic, mails].count(set()),
        "faults found no job to cut off": saboteur.missed,
    }
    return [f"{count} {what}" for what, count in checks.items() if count]


def _run(site: Site, letterbox: Letterbox, options: argparse.Namespace) -> list[str]:
    saboteur = Saboteur(site)
    with Clerk(site) as clerk:
        crowd, findings = asyncio.run(drill(site, options, saboteur, clerk))
    findings += _check_games(site, crowd)
    done = office.outcome(site, PATIENCE)
    return findings + _check_jobs(done, letterbox.copies, clerk, saboteur)


def main() -> None:
    options = _options()
    with (
        code_without(options.without) as code,
        Letterbox() as letterbox,
        running_site(options.workers, code, EMAIL_URL=letterbox.url) as site,
    ):
        try:
            findings = _run(site, letterbox, options)
        finally:
            if options.log:
                options.log.write_text("".join(worker.output for worker in site.workers))
    if options.without:
        noticed = any(GUARDS[options.without].shows_as in each for each in findings)
        findings.append(f"The missing guard was {'noticed' if noticed else 'NOT noticed'}.")
    if findings:
        raise SystemExit("\n".join([*findings, "The drill failed."]))
    print("Every move shown is stored once, every game finished, and nobody was timed out.")
    print("No job was lost, and none was done twice but for a mail cut off by a kill.")


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--tables", type=int, default=50)
    parser.add_argument("--kills", type=int, default=20)
    parser.add_argument("--workers", type=int, default=2, help="1 is one process on SQLite")
    parser.add_argument("--log", type=Path, help="a file for the workers' logs")
    parser.add_argument("--only", nargs="*", choices=KINDS, default=KINDS, help="these faults")
    parser.add_argument("--without", choices=GUARDS, help="run a copy that lacks this guard")
    return parser.parse_args()


if __name__ == "__main__":
    main()

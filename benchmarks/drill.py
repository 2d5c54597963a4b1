"""The fault drill: games go on while workers, Redis and PostgreSQL are taken away.

python -m benchmarks.drill
"""

import argparse
import asyncio
import json
import math
import re
import statistics
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from benchmarks.load.crowd import Crowd
from benchmarks.load.players import Party, Player
from benchmarks.load.site import Site, running_site
from tests.server import manage

TURN_SECONDS = 15
LONG_OUTAGE = TURN_SECONDS + 2  # so that every turn on the clock runs out meanwhile
RESEND_AFTER = 2
PATIENCE = 900
LOG_ENTRY = re.compile(r'<li data-key="(\d+-\d+)" data-event="(\w+)" data-seat="(\d)">(.*?)</li>')
CARD = re.compile(r'aria-label="([^"]+)"')
HAND = re.compile(r'value="move:(\d+):discard (\w\w)"')


class Witnesses(Party):
    """A table that notes all that it was shown and all that it sent."""

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.turns: set[tuple[str, str, int, str]] = set()
        self.hands: set[tuple[int, str]] = set()
        self.sent: set[str] = set()

    def heard(self, player: Player, frame: str) -> None:
        super().heard(player, frame)
        for key, kind, seat, text in LOG_ENTRY.findall(frame):
            self.turns.add((key, kind, int(seat), "".join(CARD.findall(text)[-1:])))
        self.hands |= {(int(version), card) for version, card in HAND.findall(frame)}

    def free(self) -> bool:
        return self.move is None or time.monotonic() - self.move.sent_at > RESEND_AFTER

    async def send(self, player: Player, command: str) -> None:
        self.sent.add(command)
        await player.press(command)
        if self.crowd.rng.randrange(20) == 0:  # a double tap
            await player.press(command)


class DrillCrowd(Crowd):
    party = Witnesses
    rematches = False

    def games_running(self) -> int:
        return sum(not all(player.finished for player in party.players) for party in self.parties)


def faults(site: Site, kills: int) -> list[tuple[str, Callable[[], object]]]:
    def kill(*numbers: int, away: float = 0) -> None:
        for number in numbers:
            site.workers[number].kill()
        time.sleep(away)
        for number in numbers:
            site.workers[number].start()

    def restart(service: Any, away: float) -> None:
        service.stop()
        time.sleep(away)
        service.start()

    everyone = range(len(site.workers))
    plan: list[tuple[str, Callable[[], object]]] = [
        (f"kill -9 of a worker, {n + 1} of {kills}", lambda n=n: kill(n % len(site.workers)))
        for n in range(kills)
    ]
    plan.insert(kills // 2, ("every worker killed", lambda: kill(*everyone, away=LONG_OUTAGE)))
    for name, service in ("Redis", site.redis), ("PostgreSQL", site.postgres):
        if service:
            plan.insert(2, (f"{name} restarted", lambda s=service: restart(s, 0)))
            plan.insert(0, (f"{name} away", lambda s=service: restart(s, LONG_OUTAGE)))
    return plan


async def drill(site: Site, options: argparse.Namespace) -> tuple[DrillCrowd, list[str]]:
    tables = site.lay_tables(options.tables, TURN_SECONDS, staggered=False)
    crowd, findings = DrillCrowd(site.ports, tables), []
    async with crowd:
        # Slowly, so that the games outlast the faults.
        playing = asyncio.create_task(crowd.play(options.tables / 2, PATIENCE))
        for name, fault in [*faults(site, options.kills), ("every socket dropped", None)]:
            running = crowd.games_running()
            print(f"{name}: {running} games running", flush=True)
            if not running:
                findings.append(f"No game was running for: {name}")
            await (asyncio.to_thread(fault) if fault else _drop_every_socket(crowd))
            await asyncio.sleep(2)
        playing.cancel()
        await crowd.gathered(crowd.players)
        await crowd.play(options.tables / 2, 5)
        # A heartbeat would bring a move in the end, and so hide a layer that stayed broken.
        if statistics.median(crowd.tally.latencies or [math.inf]) > 1:
            findings.append("After the faults, moves no longer arrive within a second.")
        give_up_at = time.monotonic() + PATIENCE
        while crowd.games_running() and time.monotonic() < give_up_at:
            await crowd.play(max(50, options.tables / 2), 1)
    return crowd, findings


async def _drop_every_socket(crowd: Crowd) -> None:
    print(f"  {len(crowd.players)} sockets were back in {await crowd.reconnect():.1f} s")


def compare(party: Witnesses, stored: dict[str, Any]) -> list[str]:
    """What a table saw and sent, against its rows."""
    turns, hands = ({tuple(row) for row in stored[name]} for name in ("turns", "hands"))
    checks = {
        "turns shown but not stored": len(party.turns - turns),
        "cards shown in a hand but not stored": len(party.hands - hands),
        "moves stored twice, or that nobody made": len(set(stored["moves"]) - party.sent),
        "turns timed out": stored["timed_out"],
        "game left unfinished": not stored["finished"],
        "game in which nothing was seen": not (party.turns and party.hands),
    }
    return [f"Game {party.game_id}: {count:d} {what}" for what, count in checks.items() if count]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--tables", type=int, default=50)
    parser.add_argument("--kills", type=int, default=20)
    parser.add_argument("--workers", type=int, default=2, help="1 is one process on SQLite")
    parser.add_argument("--log", type=Path, help="a file for the workers' logs")
    options = parser.parse_args()
    with running_site(options.workers) as site:
        try:
            crowd, findings = asyncio.run(drill(site, options))
        finally:
            if options.log:
                options.log.write_text("".join(worker.output for worker in site.workers))
        stored = json.loads(site.call("benchmarks.load.stored", "report()"))
        verify = manage(site.workers[0].data_dir, "verify", **site.workers[0].variables)
    for party in crowd.parties:
        assert isinstance(party, Witnesses)
        findings += compare(party, stored[party.game_id])
    print(f"{sum(len(game['moves']) for game in stored.values()):,} moves in {len(stored)} games")
    print(verify.stdout + verify.stderr, end="")
    if findings or verify.returncode:
        raise SystemExit("\n".join([*findings, "The drill failed."]))
    print("Every move shown is stored once, every game finished, and nobody was timed out.")


if __name__ == "__main__":
    main()

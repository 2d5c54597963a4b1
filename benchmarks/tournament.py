"""Scripted entrants finish a tournament on two workers, while each is killed in turn.

python -m benchmarks.tournament
"""

import argparse
import asyncio
import json
import re
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from pathlib import Path
from random import Random
from types import SimpleNamespace
from typing import Any

from websockets.exceptions import WebSocketException

from benchmarks.load.lobby import open_socket
from benchmarks.load.pages import request
from benchmarks.load.players import Party, Player, Tally
from benchmarks.load.site import Site, running_site
from tests.server import manage

# In seconds, and shorter than a real tournament's.
WAITS = {"seating": 30, "playing": 60, "rest": 8}
THINKING, RESEND_AFTER, PATIENCE = 0.4, 3, 1200
# One in sixteen does each of these. The rest stay to the end.
HABITS = ("never_comes", "leaves_mid_game", "leaves_between_rounds")
TABLE = re.compile(r'href="/games/(\w+)/"')
STANDING = re.compile(r"<bdi>(\w+)</bdi>(?:(?!</tr>).)*?<b>([\d.]+)</b></td>", re.DOTALL)

Stored = dict[str, Any]


class Entrant:
    """Knows only what the tournament's socket and their table's show."""

    def __init__(self, hall: "Hall", name: str, number: int) -> None:
        self.hall, self.name, self.worker = hall, name, number
        self.session = hall.laid["who"][name]
        self.habit = dict(enumerate(HABITS, 1)).get(number % 16)
        self.games: list[str] = []  # to which they were called
        self.moves = 0

    async def take_part(self) -> None:
        while self.habit != "never_comes":
            await self._play(await self._wait_for_table())
            if self.habit:
                return

    async def _wait_for_table(self) -> str:
        path, ports = f"/ws/tournaments/{self.hall.laid['night']}/", self.hall.ports
        while True:
            with suppress(OSError, WebSocketException):
                async with open_socket(ports[self.worker % len(ports)], path, self.session) as page:
                    async for frame in page:
                        called = TABLE.search(json.loads(frame)["cards"][0])
                        if called and called[1] not in self.games:
                            self.games.append(called[1])
                            return called[1]
            self.worker += 1  # as a proxy would
            await asyncio.sleep(1)

    async def _play(self, game_id: str) -> None:
        (player,) = Party(self.hall, game_id, [self.session]).players
        player.worker = self.worker
        attending, sent = asyncio.create_task(player.attend()), (-1, 0.0)
        try:
            while not _is_over(player) and not (self.habit == "leaves_mid_game" and self.moves > 1):
                await asyncio.sleep(THINKING)
                if attending.done():
                    attending.result()
                if player.revision == sent[0] and time.monotonic() < sent[1] + RESEND_AFTER:
                    continue
                if 'id="im-back"' in player.regions.get("actions", ""):
                    await player.press("back")
                elif player.socket and (moves := player.offered("move")):
                    sent = player.revision, time.monotonic()
                    self.moves += 1
                    await player.press(player.choose(moves))
        finally:
            attending.cancel()
            player.stop_polling()


def _is_over(player: Player) -> bool:
    return any("data-soon" in html for html in player.regions.values())


class Hall(SimpleNamespace):
    """The entrants, and what a Player asks of its crowd."""

    def __init__(self, site: Site, laid: dict[str, Any]) -> None:
        super().__init__(ports=site.ports, rng=Random(31), tally=Tally(), rematches=False)
        self.site, self.laid = site, laid
        self.entrants = [Entrant(self, name, at) for at, name in enumerate(laid["who"])]

    async def page(self) -> str:
        for port in self.ports:
            with suppress(OSError):
                return (await request(port, "", self.laid["page"])).text
        return ""

    async def shows(self, pattern: str) -> None:
        while not re.search(pattern, await self.page()):  # noqa: ASYNC110
            await asyncio.sleep(1)

    async def kill(self, number: int, when: str) -> None:
        worker = self.site.workers[number % len(self.ports)]
        worker.kill()
        print(f"  kill -9 of worker {number + 1}, {when}", flush=True)
        await asyncio.to_thread(worker.start)

    async def run(self) -> str:
        """Returns the page at the end."""
        for at, each in enumerate(self.entrants):
            port = self.ports[at % len(self.ports)]
            answer = await request(port, each.session, f"{self.laid['page']}enter/", {})
            assert answer.status == 302, answer.status
        async with asyncio.timeout(PATIENCE), asyncio.TaskGroup() as group:
            tasks = [group.create_task(each.take_part()) for each in self.entrants]
            await asyncio.to_thread(self.site.call, "benchmarks.load.entrants", "begin()")
            await self.shows("Round 1 is over")
            await asyncio.sleep(self.rng.uniform(0, WAITS["rest"] / 2))
            await self.kill(0, "between rounds 1 and 2")
            await self.shows(r"(?s)still to finish.*>Watch<")
            await asyncio.sleep(2)
            await self.kill(1, "in mid-round")
            await self.shows("The podium|Too few came")
            for task in tasks:
                task.cancel()
        return await self.page()


def places_at(table: Stored, hall: Hall) -> dict[str, int]:
    """At a table that was never dealt, whoever went there alone has won."""
    if table["dealt"]:
        return dict(table["places"])
    return {each.name: 1 for each in hall.entrants if table["game"] in each.games}


def sum_up(tables: list[dict[str, int]]) -> dict[str, Fraction]:
    """12 times the share of opponents beaten, and half of that for a tie."""
    points: dict[str, Fraction] = defaultdict(Fraction)
    for places in tables:
        for name, place in places.items():
            others = [theirs for other, theirs in places.items() if other != name]
            halves = sum(2 * (place < theirs) + (place == theirs) for theirs in others)
            points[name] += Fraction(6 * halves, len(others)) if others else 12
    return points


def check_draws(stored: Stored, hall: Hall) -> Iterator[str]:
    if stored["state"] != "finished":
        yield f"It ended as {stored['state']}."
    if stored["draws"] != [stored["rounds"]] * 2:
        yield f"{stored['rounds']} rounds were drawn and published {stored['draws']} times."
    seats = Counter((table["round"], name) for table in stored["tables"] for name in table["drawn"])
    if max(seats.values()) > 1 or max(seats)[0] != stored["rounds"]:
        yield "A round has a second set of tables."
    if any(table["results"] != 1 for table in stored["tables"]):
        yield "A table has no result, or two."
    for each in hall.entrants:
        theirs = [table for table in stored["tables"] if each.name in table["drawn"]]
        if each.habit and len(theirs) > (1 if each.habit == "never_comes" else 2):
            yield f"{each.name} walked away, and was drawn {len(theirs)} times."
        if not each.habit and each.games != [table["game"] for table in theirs]:
            yield f"{each.name} was not called to each of their tables."
        missed = [table["round"] for table in theirs if each.name not in places_at(table, hall)]
        if not each.habit and (missed or not theirs):
            yield f"{each.name} stayed, and was left out of rounds {missed}."


def check_swiss(stored: Stored, hall: Hall, page: str) -> Iterator[str]:
    for each in hall.entrants:
        if not each.habit and len(each.games) != stored["rounds"]:
            yield f"{each.name} stayed, and played only {len(each.games)} rounds."
    points = sum_up([places_at(table, hall) for table in stored["tables"]])
    shown = STANDING.findall(page.partition('id="standings"')[2].partition("</table>")[0])
    if {name: Fraction(figure) for name, figure in shown} != points:
        yield "The page's standings differ from the sum of the games."
    in_order = [points[name] for name, _ in shown]
    if in_order != sorted(in_order, reverse=True):
        yield "The standings are out of order."
    podium = stored["trophies"].items()
    if len(podium) < 3 or any(points[name] != in_order[place - 1] for name, place in podium):
        yield "The trophies differ from the standings."


def check_cup(stored: Stored, hall: Hall, page: str) -> Iterator[str]:
    for table in stored["tables"]:
        later = (each for each in stored["tables"] if each["round"] == table["round"] + 1)
        went_on, places = {name for each in later for name in each["drawn"]}, places_at(table, hall)
        through = [place for name, place in places.items() if name in went_on]
        beaten = [place for name, place in places.items() if name not in went_on]
        if went_on and places and (not through or max(through) > min(beaten, default=99)):
            yield f"The wrong players went through from game {table['game']}."
    final = places_at(stored["tables"][-1], hall)
    podium = {name: place for name, place in final.items() if place <= 3}
    if stored["trophies"] != podium or not all(f"<bdi>{name}<" in page for name in podium):
        yield "The trophies differ from the final's places."


def drill(kind: str, options: argparse.Namespace) -> list[str]:
    print(f"{kind}: {options.entrants} entrants", flush=True)
    with running_site(options.workers) as site:
        call = f"lay({kind!r}, {options.entrants}, **{WAITS})"
        hall = Hall(site, json.loads(site.call("benchmarks.load.entrants", call)))
        began = time.monotonic()
        try:
            page = asyncio.run(hall.run())
        finally:
            if options.log:
                with options.log.open("a") as log:
                    log.writelines(worker.output for worker in site.workers)
        seconds = time.monotonic() - began
        stored = json.loads(site.call("benchmarks.load.entrants", "report()"))
        verify = manage(site.workers[0].data_dir, "verify", **site.workers[0].variables)
    tables, check = stored["tables"], check_cup if kind == "cup" else check_swiss
    print(
        f"  {stored['rounds']} rounds at {len(tables)} tables in {seconds:.0f} s, "
        f"{sum(each.moves for each in hall.entrants):,} moves sent, "
        f"{sum(bool(each.habit) for each in hall.entrants)} walked away, "
        f"{sum(table['by_time'] for table in tables)} tables decided by time",
        flush=True,
    )
    findings = [*check_draws(stored, hall), *check(stored, hall, page)]
    return findings + ([verify.stdout + verify.stderr] if verify.returncode else [])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--format", choices=["swiss", "cup"], help="both, if left out")
    parser.add_argument("--entrants", type=int, default=64)
    parser.add_argument("--workers", type=int, default=2, help="1 is one process on SQLite")
    parser.add_argument("--log", type=Path, help="a file for the workers' logs")
    options = parser.parse_args()
    kinds = [options.format] if options.format else ["swiss", "cup"]
    if findings := [each for kind in kinds for each in drill(kind, options)]:
        raise SystemExit("\n".join([*findings, "The drill failed."]))
    print("No round was drawn twice, and the results equal those worked out from the games.")


if __name__ == "__main__":
    main()

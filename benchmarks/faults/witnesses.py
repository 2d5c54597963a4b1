"""Players who tap clumsily, and note all that they were shown and all that they sent."""

import asyncio
import json
import re
import time
from collections import Counter
from contextlib import suppress
from typing import Any

from websockets.exceptions import WebSocketException

from benchmarks.load.crowd import Crowd, ticks
from benchmarks.load.players import SILENCE, Party, Player

RESEND_AFTER = 2
LOG_ENTRY = re.compile(r'<li data-key="(\d+-\d+)" data-event="(\w+)" data-seat="(\d)">(.*?)</li>')
CARD = re.compile(r'aria-label="([^"]+)"')
HAND = re.compile(r'value="move:(\d+):discard (\w\w)"')
OLD, DOUBLE, RACED = "old commands resent", "double taps", "discards raced from a second tab"


class Witnesses(Party):
    crowd: "DrillCrowd"

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.turns: set[tuple[str, str, int, str]] = set()
        self.hands: set[tuple[int, str]] = set()
        self.sent: set[str] = set()
        self.muddled = 0
        self.old_draws: dict[Player, str] = {}
        self.second_tab: asyncio.Task[None] | None = None

    @property
    def finished(self) -> bool:
        return all(player.finished for player in self.players)

    def heard(self, player: Player, frame: str) -> None:
        super().heard(player, frame)
        for key, kind, seat, text in LOG_ENTRY.findall(frame):
            self.turns.add((key, kind, int(seat), "".join(CARD.findall(text)[-1:])))
        self.hands |= {(int(version), card) for version, card in HAND.findall(frame)}

    def free(self) -> bool:
        return self.move is None or time.monotonic() - self.move.sent_at > RESEND_AFTER

    async def play(self) -> bool:
        try:
            return await super().play()
        except KeyError:  # a turn with no draw on offer
            self.muddled += 1
            return False

    async def send(self, player: Player, command: str) -> None:
        one_in = self.crowd.rng.randrange
        if "discard" in command and one_in(10) == 0 and not self.second_tab:
            self.second_tab = asyncio.create_task(self._race(player, command))
        elif "discard" in command or one_in(4) or not await self._resend(player, command):
            await self._tap(player, command)

    async def _tap(self, player: Player, command: str) -> None:
        self.sent.add(command)
        if command.endswith(":stock"):
            self.old_draws[player] = command
        await player.press(command)
        if self.crowd.rng.randrange(20) == 0:
            self.crowd.slips[DOUBLE] += 1
            await player.press(command)

    async def _resend(self, player: Player, command: str) -> bool:
        """An earlier turn's draw, which only its version now forbids.

        It goes in place of this turn's, so if it is accepted a move is stored that nobody sent.
        """
        old = self.old_draws.pop(player, None)
        if old is None or _version(old) == _version(command):
            return False
        self.crowd.slips[OLD] += 1
        await player.press(old)
        return True

    async def _race(self, player: Player, command: str) -> None:
        """Two different discards at the same instant, through two workers if there are two."""
        others = [move for move in player.offered("move") if move != command]
        elsewhere = Player(self, player.session, player.worker + 1)
        with suppress(OSError, WebSocketException):
            async with asyncio.timeout(SILENCE), elsewhere.open_socket() as tab:
                await tab.recv()
                self.sent |= {command, *others[:1]}
                await player.press(command)
                for other in others[:1]:  # the rules may leave only one
                    await tab.send(json.dumps({"command": other}))
                    self.crowd.slips[RACED] += 1
                await tab.recv()
        self.second_tab = None


def _version(command: str) -> str:
    return command.split(":")[1]


class DrillCrowd(Crowd):
    party = Witnesses
    rematches = False

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.slips = Counter(dict.fromkeys((OLD, DOUBLE, RACED), 0))
        self.gone_home: list[Witnesses] = []

    @property
    def witnesses(self) -> list[Witnesses]:
        return [party for party in self.parties if isinstance(party, Witnesses)]

    def games_running(self) -> int:
        return sum(not party.finished for party in self.witnesses)

    async def moving_within(self, seconds: float) -> bool:
        """Whether another move reaches all of its seats in that time."""
        before = len(self.tally.latencies)
        async for _ in ticks(20, seconds):
            if len(self.tally.latencies) != before:
                return True
        return False

    def replace_finished(self, tables: list[tuple[str, list[str]]]) -> None:
        """These tables' players come, and those whose games are over go."""
        for party in self.witnesses:
            if party.finished:
                self.dismiss(party)
                self.gone_home.append(party)
        for table in tables:
            self.admit(Witnesses(self, *table))


def compare(party: Witnesses, stored: dict[str, Any] | None) -> list[str]:
    """What a table saw and sent, against its rows."""
    if stored is None:
        return [f"Game {party.game_id}: its rows are missing, or cannot be replayed"]
    turns, hands = ({tuple(row) for row in stored[name]} for name in ("turns", "hands"))
    checks = {
        "turns shown but not stored": len(party.turns - turns),
        "cards shown in a hand but not stored": len(party.hands - hands),
        "moves stored twice, or that nobody made": len(set(stored["moves"]) - party.sent),
        "looks at a turn that offered no draw": party.muddled,
        "turns timed out": stored["timed_out"],
        "game left unfinished": not stored["finished"],
        "game in which nothing was seen": not (party.turns and party.hands),
    }
    return [f"Game {party.game_id}: {count:d} {what}" for what, count in checks.items() if count]

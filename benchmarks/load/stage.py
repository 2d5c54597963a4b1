"""What a scenario is given, and what it hands back."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from benchmarks.load.pages import Answer, request

SECONDS = 12  # the least that a scenario is measured for


class Outcome(NamedTuple):
    note: str
    done: bool = True  # it met its own promise, whatever the other tables felt


@dataclass
class Stage:
    ports: list[int]
    props: Any  # from the scenario's function in `scenes`
    players: list[str]  # the session of one person at each of the other tables
    begin: Callable[[], None] = bool  # call once it is ready: moves are timed from then

    async def ask(self, session: str, path: str, form: dict[str, str] | None = None) -> Answer:
        answer = await request(self.ports[0], session, path, form)
        assert answer.status < 400, f"{path} answered {answer.status}."
        return answer

"""The socket that renews the lobby's lists. One task looks on behalf of all a worker's sockets."""

import asyncio
import time
from itertools import zip_longest
from typing import ClassVar, NamedTuple

from core.faults import contained
from games.live.socket import SignedInSocket
from games.live.threads import aside
from lobby import lists
from lobby.panels import Panel, html

REST_SECONDS = 0.4
SENT_AT_ONCE = 10  # frames, and then moves have their turn
HEARTBEAT_SECONDS = 20  # of silence; the page allows 50
HEARTBEAT = " "


class Page(NamedTuple):
    """What one open lobby has on show, and what that was made from."""

    user_id: int
    revisions: lists.Revisions | None = None
    public: lists.Public | None = None
    panels: tuple[Panel, ...] = ()


def renewed(pages: list[Page]) -> list[tuple[Page, str]]:
    """Each page as it should now be, and the frame that makes it so: mostly nothing."""
    public = lists.public()
    # Before the games themselves, so that a move in between is seen next time.
    found = lists.own_revisions({page.user_id for page in pages})
    revisions = {page.user_id: found.get(page.user_id, frozenset()) for page in pages}
    own = lists.own_panels({p.user_id for p in pages if p.revisions != revisions[p.user_id]})

    def renew(page: Page) -> tuple[Page, str]:
        user_id = page.user_id
        if user_id not in own and page.public == public:
            return page, ""
        panels = (own.get(user_id) or page.panels[0], *public.panels_for(user_id))
        frame = "".join(
            html(new, old) for new, old in zip_longest(panels, page.panels) if new != old
        )
        return Page(user_id, revisions[user_id], public, panels), frame

    return [renew(page) for page in pages]


class LobbyConsumer(SignedInSocket):
    present: ClassVar[set["LobbyConsumer"]] = set()
    keeper: ClassVar[asyncio.Task[None] | None] = None  # runs while anyone is present

    sent_at = 0.0

    async def enter(self) -> None:
        await self.accept()
        self.page = Page(self.user_id)
        self.present.add(self)
        LobbyConsumer.keeper = LobbyConsumer.keeper or asyncio.create_task(_keep_fresh())

    def ended(self) -> None:
        self.present.discard(self)
        if LobbyConsumer.keeper and not self.present:
            LobbyConsumer.keeper.cancel()
            LobbyConsumer.keeper = None

    async def show(self, page: Page, frame: str) -> bool:
        """Returns whether anything was sent."""
        self.page = page
        silent = time.monotonic() - self.sent_at > HEARTBEAT_SECONDS
        if not (frame or silent) or self not in self.present:
            return False
        self.sent_at = time.monotonic()
        with contained("A lobby could not be sent its lists"):
            await self.send(frame or HEARTBEAT)
        return True


async def _keep_fresh() -> None:
    while True:
        with contained("The lobby could not look again"):
            await _renew(list(LobbyConsumer.present))
        await rest()


async def rest() -> None:
    await asyncio.sleep(REST_SECONDS)


async def _renew(sockets: list[LobbyConsumer]) -> None:
    news = await aside(renewed, [socket.page for socket in sockets])
    sent = 0
    for socket, (page, frame) in zip(sockets, news, strict=True):
        sent += await socket.show(page, frame)
        if sent == SENT_AT_ONCE:
            sent = 0
            await asyncio.sleep(0)

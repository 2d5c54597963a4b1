"""The sockets of the home page and the queue's. One task looks on behalf of all a worker's."""

import asyncio
import time
from itertools import zip_longest
from typing import ClassVar, NamedTuple

from core.faults import contained
from games.live.socket import SignedInSocket
from games.live.threads import aside, in_turn
from lobby import lists
from lobby.panels import Panel, html
from lobby.queue import display

REST_SECONDS = 0.4
SLICE_SECONDS = 0.005  # of sending, and then moves have their turn
HEARTBEAT_SECONDS = 20  # of silence; the page allows 50
HEARTBEAT = " "
NOTE_SECONDS = 3  # between counts of the queue, since each goes to everyone on the home page
NO_GAMES: lists.Revisions = frozenset()


class Page(NamedTuple):
    """What one open lobby has on show, and what that was made from."""

    user_id: int
    revisions: lists.Revisions | None = None
    public: lists.Public | None = None
    panels: tuple[Panel, ...] = ()
    guest: bool = False


class News(NamedTuple):
    public: lists.Public
    revisions: dict[int, lists.Revisions]  # by person
    own: dict[int, Panel]  # only for those whose games have changed

    def renew(self, page: Page) -> tuple[Page, str]:
        """The page as it should now be, and the frame that makes it so: mostly nothing."""
        user_id = page.user_id
        if user_id not in self.own and page.public == self.public:
            return page, ""
        public = self.public.panels_for(user_id, page.guest)
        panels = (self.own.get(user_id) or page.panels[0], *public)
        frame = "".join(
            html(new, old) for new, old in zip_longest(panels, page.panels) if new != old
        )
        return Page(user_id, self.revisions[user_id], self.public, panels, page.guest), frame


def news_for(pages: list[Page]) -> News:
    people = {page.user_id for page in pages}
    # Before the games themselves, so that a move in between is seen next time.
    revisions = dict.fromkeys(people, NO_GAMES) | lists.own_revisions(people)
    behind = {page.user_id for page in pages if page.revisions != revisions[page.user_id]}
    return News(lists.public(), revisions, lists.own_panels(behind))


class LobbyConsumer(SignedInSocket):
    present: ClassVar[set["LobbyConsumer"]] = set()
    keeper: ClassVar[asyncio.Task[None] | None] = None  # runs while anyone is present

    sent_at = note_due = 0.0
    has_lists = True
    of_queue: display.Note | display.Standing | None = None  # what its page shows

    async def enter(self) -> None:
        await self.accept()
        self.page = Page(self.user_id, guest=self.user.guest)
        self.present.add(self)
        LobbyConsumer.keeper = LobbyConsumer.keeper or asyncio.create_task(_keep_fresh())

    def ended(self) -> None:
        self.present.discard(self)
        if LobbyConsumer.keeper and not self.present:
            LobbyConsumer.keeper.cancel()
            LobbyConsumer.keeper = None

    def frame(self, news: News, line: display.Line) -> str:
        self.page, frame = news.renew(self.page)
        note, now = line.note(self.user_id), time.monotonic()
        if note == self.of_queue or now < self.note_due:
            return frame
        self.of_queue, self.note_due = note, now + NOTE_SECONDS
        return frame + display.note_html(note)

    async def show(self, news: News, line: display.Line) -> None:
        frame = self.frame(news, line)
        if frame or time.monotonic() - self.sent_at > HEARTBEAT_SECONDS:
            self.sent_at = time.monotonic()
            await self.send(frame or HEARTBEAT)


class QueueConsumer(LobbyConsumer):
    has_lists = False

    def frame(self, news: News, line: display.Line) -> str:
        shown, self.of_queue = self.of_queue, line.standing(self.user_id)
        return "" if shown == self.of_queue else display.standing_html(self.of_queue)


async def _keep_fresh() -> None:
    while True:
        with contained("The lobby could not look again"):
            await _renew(list(LobbyConsumer.present))
        await rest()


async def rest() -> None:
    await asyncio.sleep(REST_SECONDS)


async def _renew(sockets: list[LobbyConsumer]) -> None:
    news = await aside(news_for, [socket.page for socket in sockets if socket.has_lists])
    line = await aside(display.look)
    since = time.monotonic()
    for socket in sockets:
        if socket in LobbyConsumer.present:
            with contained("A lobby could not be sent its lists"):
                await socket.show(news, line)
        if time.monotonic() - since > SLICE_SECONDS:
            # Queue behind the moves. A mere turn of the loop would leave their thread fighting
            # this one for the interpreter.
            await in_turn(lambda: None)
            since = time.monotonic()

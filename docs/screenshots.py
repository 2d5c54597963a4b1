"""Takes the README's pictures, and the one for pasted links, from a real site in a throwaway
folder: `make screenshots`."""

import tempfile
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from tests.browser.conftest import find_chromium
from tests.browser.scenes import sign_in
from tests.server import Server, manage

IMAGES = Path(__file__).parent / "images"
LINK_PICTURE = IMAGES.parent.parent / "static/img/link.jpg"
PICTURES = (
    ("desktop", "turn", 1280, 800),
    ("phone", "showdown", 360, 640),
    ("review", "review", 1100, 860),
    ("league", "league", 1100, 860),
)
# On top of the demo. Rosa sits first, with the same hands every time.
EVENING = """
from accounts.models import Notice, User
from games.models import Game
from games.services import chat, presence
from tests.games import tables

people = [User.objects.get(username=name) for name in ("Rosa", "Walter", "Mina", "Leo")]
Notice.objects.all().delete()  # or the newest would lie over each page
hands = "AH TH 3C", "9C 8C KD", "QD JD 2S", "AS 9S 5S"
print(tables.session_cookie(people[0]))
won = Game.objects.filter(rated=True, seats__user=people[0], seats__place=1)
print(won.latest("finished_at").get_absolute_url() + "review/")
for ending in ((), ("pile", "discard 3C", "stand", "stand")):
    game = tables.started(*hands, players=people, upcard="4C", stock="2D 4D 7H")
    tables.idle(game, 3)
    tables.play(game, "knock", *ending)
    chat.say(game.id, people[2].pk, "Already, Leo?")
    for person in people:
        presence.here(tables.load(game), person.pk)
    print(game.get_absolute_url())
"""


def take(browser: Browser, server: Server) -> None:
    cookie, review, turn, showdown = server.shell(EVENING).splitlines()[-4:]
    paths = {"turn": turn, "showdown": showdown, "review": review, "league": "/clubs/lantern/"}
    for picture, scene, width, height in PICTURES:
        page = browser.new_page(
            viewport={"width": width, "height": height},
            device_scale_factor=1.5 if width < height else 1,
            reduced_motion="reduce",
        )
        sign_in(page, server, cookie).goto(server.url + paths[scene], wait_until="networkidle")
        page.screenshot(path=IMAGES / f"{picture}.jpg", quality=85)


def take_link_picture(browser: Browser, server: Server) -> None:
    """The front page's banner without its buttons, at the 1200 by 630 that chat apps ask for."""
    page = browser.new_page(
        viewport={"width": 800, "height": 420}, device_scale_factor=1.5, bypass_csp=True
    )
    page.goto(server.url)
    page.add_style_tag(
        content=".hero { position: fixed; inset: 0; z-index: 99; border-radius: 0 }"
        ".hero :is(.row, small) { display: none }"
    )
    page.screenshot(path=LINK_PICTURE, quality=85)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        manage(folder, "demo").check_returncode()
        with Server(folder) as site, sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=find_chromium())
            take(browser, site)
            take_link_picture(browser, site)

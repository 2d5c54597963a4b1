"""Takes the README's pictures from a real site in a throwaway folder: `make screenshots`."""

import tempfile
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from tests.browser.conftest import find_chromium
from tests.server import Server

IMAGES = Path(__file__).parent / "images"
PICTURES = (
    ("desktop", "turn", 1280, 800),
    ("phone", "showdown", 360, 640),
)
# Rosa sits first. The same hands every time, so that a picture changes only with the product.
EVENING = """
from accounts.models import User
from games.services import chat, presence
from tests.games import tables

people = [User.objects.create(username=name) for name in ("Rosa", "Walter", "Nan", "Theo")]
hands = "AH TH 3C", "9C 8C KD", "QD JD 2S", "AS 9S 5S"
print(tables.session_cookie(people[0]))
for ending in ((), ("pile", "discard 3C", "stand", "stand")):
    game = tables.started(*hands, players=people, upcard="4C", stock="2D 4D 7H")
    tables.idle(game, 3)
    tables.play(game, "knock", *ending)
    chat.say(game.id, people[2].pk, "Already, Theo?")
    for person in people:
        presence.here(tables.load(game), person.pk)
    print(game.get_absolute_url())
"""


def take(browser: Browser, server: Server) -> None:
    cookie, turn, showdown = server.shell(EVENING).splitlines()[-3:]
    paths = {"turn": turn, "showdown": showdown}
    name, value = cookie.split("=")
    for picture, scene, width, height in PICTURES:
        page = browser.new_page(
            viewport={"width": width, "height": height},
            device_scale_factor=1.5 if width < height else 1,
            reduced_motion="reduce",
        )
        page.context.add_cookies([{"name": name, "value": value, "url": server.url}])
        page.goto(server.url + paths[scene])
        page.screenshot(path=IMAGES / f"{picture}.jpg", quality=85)


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder) as site,
        sync_playwright() as playwright,
    ):
        take(playwright.chromium.launch(executable_path=find_chromium()), site)

"""For .ci/package: `python -m tests.installed COMMAND [WHEEL]` tries an installed `thirtyone`."""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from http.cookiejar import CookieJar
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener
from zipfile import ZipFile

from websockets.sync.client import connect

from config import __version__
from tests.server import PATIENCE, ROOT, Server

# Any other tracked folder, a new app for one, has to be in the wheel.
NOT_SHIPPED = {".ci", "benchmarks", "deploy", "docs", "tests"}
INSIDE_CONFIG = {"static", "templates"}
PLAY = re.compile(r'value="((?:move|ready):[^"]+)"')


def check_wheel(wheel):
    tracked = subprocess.check_output(["git", "ls-files", "-z"], cwd=ROOT, text=True).split("\0")
    needed = {
        f"config/{name}" if folder in INSIDE_CONFIG else name
        for name in tracked
        if (folder := name.partition("/")[0]) != name and folder not in NOT_SHIPPED
    }
    with ZipFile(wheel) as files:
        missing = needed - set(files.namelist())
    assert not missing, f"The wheel lacks {sorted(missing)}"
    return f"The wheel has all {len(needed)} files."


class Visitor:
    def __init__(self, site):
        self.site = site
        self.cookies = CookieJar()
        self.browser = build_opener(ProxyHandler({}), HTTPCookieProcessor(self.cookies))

    def open(self, path, **form):
        """The page, after any redirects, by POST if there is a form. An error status raises."""
        if form:
            form["csrfmiddlewaretoken"] = {c.name: c.value for c in self.cookies}["csrftoken"]
        body = urlencode(form).encode() or None
        with self.browser.open(self.site.url + path, body, PATIENCE) as response:
            self.path = response.url.removeprefix(self.site.url)
            return response.read().decode(errors="replace")

    def socket(self):
        return connect(
            f"ws://127.0.0.1:{self.site.port}/ws{self.path}",
            additional_headers={"Cookie": "; ".join(f"{c.name}={c.value}" for c in self.cookies)},
            origin=self.site.url,
            proxy=None,
        )


def play_against_experts(site):
    visitor = Visitor(site)
    visitor.open("/accounts/signup/")
    visitor.open("/accounts/signup/", username="rosa", password1="three of a kind")
    table = visitor.open("/games/bots/", level="expert")
    assert "expert" in table.lower()
    give_up_at = time.monotonic() + PATIENCE
    with visitor.socket() as socket:
        while 'class="places"' not in (frame := socket.recv(give_up_at - time.monotonic())):
            if commands := PLAY.findall(frame):
                socket.send(json.dumps({"command": commands[-1]}))
    assert "rosa" in visitor.open(f"{visitor.path}summary/")
    assets = re.findall(r'"(/static/[^"#]+)', table)
    assert any("--felt" in asset for asset in [visitor.open(path) for path in assets])


def check_command(command):
    assert __version__ in subprocess.check_output([command, "--version"], text=True)
    with tempfile.TemporaryDirectory() as home:
        os.chdir(home)
        os.environ.pop("PYTHONPATH", None)
        # No folder is named, so that it chooses the usual one in this home.
        site = Server("", THIRTYONE_DATA_DIR="", HOME=home, XDG_DATA_HOME="")
        site.program = [command]
        with site:
            play_against_experts(site)
            assert site.stop() == 0
        assert "ERROR" not in site.output, site.output
        assert list(Path(home).rglob("thirtyone/thirtyone.sqlite3"))
        os.chdir(ROOT)
    return "The installed site played a game against three Experts."


if __name__ == "__main__":
    command, *wheels = sys.argv[1:]
    sys.stdout.write("\n".join([*map(check_wheel, wheels), check_command(command), ""]))

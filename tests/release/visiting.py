"""Asking a running site what it holds, in the same way of a release and of today's code."""

import csv
import io
import json
import time
from http.cookies import SimpleCookie
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

import openpyxl
from websockets.sync.client import connect

PATIENCE = 30
# Ratings are worked out from the games, and a later release may work them out better.
NOT_HELD = ("Rating change", "Rating after", "Link")


def clock_at(moment, folder):
    """Seconds ahead, and the variables that move the clock of any Python started with them."""
    ahead = moment - time.time()
    folder.mkdir()
    (folder / "sitecustomize.py").write_text(
        f"import time, time_machine\ntime_machine.travel(time.time() + {ahead}).start()\n"
    )
    return ahead, {"PYTHONPATH": str(folder)}


class Visitor:
    """A browser with no script. It holds this session's cookie, or none at first."""

    def __init__(self, server, session=None):
        self.server = server
        self.cookies = {"csrftoken": "x" * 32} | ({"sessionid": session} if session else {})
        self.opener = build_opener(ProxyHandler({}), _Cookies(self))

    @property
    def cookie(self):
        return "; ".join(f"{name}={value}" for name, value in self.cookies.items())

    def get(self, path):
        return self._open(path, None)

    def text(self, path):
        return self.get(path).decode()

    def post(self, path, **fields):
        fields["csrfmiddlewaretoken"] = self.cookies["csrftoken"]
        return self._open(path, urlencode(fields).encode()).decode()

    def _open(self, path, data):
        with self.opener.open(Request(self.server.url + path, data), timeout=PATIENCE) as response:
            self.at = response.url.removeprefix(self.server.url)
            return response.read()

    def socket(self, path):
        return connect(
            self.server.url.replace("http", "ws") + path,
            additional_headers={"Cookie": self.cookie},
            origin=self.server.url,
            open_timeout=PATIENCE,
            proxy=None,
        )


class _Cookies(HTTPCookieProcessor):
    """A real cookie jar would judge their dates by the unmoved clock."""

    def __init__(self, visitor):
        self.visitor = visitor

    def http_request(self, request):
        request.add_unredirected_header("Cookie", self.visitor.cookie)
        return request

    def http_response(self, request, response):
        for header in response.headers.get_all("Set-Cookie", []):
            self.visitor.cookies |= {name: it.value for name, it in SimpleCookie(header).items()}
        return response


def downloads(owner, facts):
    """Each file that the site gives the club's owner, by the name under which it is kept."""
    records = {game: json.loads(owner.get(f"/games/{game}/record.json")) for game in facts["over"]}
    files = {
        "records.jsonl": "".join(f"{json.dumps(each)}\n" for each in records.items()).encode(),
        "history.csv": owner.get(f"/players/{facts['owner']}/games.csv"),
    }
    for name, season in facts["seasons"].items():
        files[f"{name}-standings.csv"] = owner.get(f"{season['path']}standings/?format=csv")
        for ending in "csv", "xlsx":
            files[f"{name}-results.{ending}"] = owner.get(
                f"{season['path']}results/?format={ending}"
            )
    return files


def rows(data, columns=None):
    """A csv or xlsx file's rows by heading: only these columns, since more may be added."""
    if data.startswith(b"PK"):
        head, *lines = openpyxl.load_workbook(io.BytesIO(data)).worksheets[0].values
    else:
        head, *lines = csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""))
    wanted = [name for name in columns or head if name not in NOT_HELD]
    return [{name: line[head.index(name)] for name in wanted} for line in lines]

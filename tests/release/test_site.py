"""A site that a release made opens whole, and goes on.

It is used only as that release was: by its routes, its commands and its modules' names.
"""

import csv
import gzip
import html
import json
import os
import re
import shutil
import time
from contextlib import ExitStack
from datetime import datetime
from pathlib import Path

import psycopg
import pytest

from tests.accounts.authenticator import code_for
from tests.release import surface
from tests.release.visiting import PATIENCE, Visitor, clock_at, downloads, rows
from tests.server import Server, manage
from tests.services import new_database

POSTGRES = os.environ.get("TEST_DATABASE_URL")
RELEASES = sorted(file.parent.name for file in Path(__file__).parent.glob("*/facts.json"))
IMPORT = """
from pathlib import Path
from accounts.models import User
from leagues.services import clubs, seasons
from leagues.services.sheets import importing
from leagues.services.sheets.plan import plan_import

club = clubs.start_club(User.objects.get(username={owner!r}), "Another club")
club.members.update(name="Secretary")
season = seasons.start_season(club, "Imported", **{settings!r})
upload = importing.keep(club.members.get(), season, Path({file!r}).read_bytes())
plan = plan_import(club, season, importing.sheet_in(upload), {{}})
importing.import_upload(upload, plan.fingerprint)
print(season.get_absolute_url())
"""


class Site(Server):
    """Its clock is set to a minute after it was saved, so that nothing in it has run out."""

    def __init__(self, release, folder):
        self.pinned = Path(__file__).parent / release
        self.facts = json.loads((self.pinned / "facts.json").read_bytes())
        saved_at = datetime.fromisoformat(self.facts["saved_at"]).timestamp()
        self.ahead, clock = clock_at(saved_at + 60, folder / "clock")
        database = {"DATABASE_URL": new_database(POSTGRES)} if POSTGRES else {}
        super().__init__(folder / "data", **clock, **database)
        self.data_dir.mkdir()
        self.owner = self.visitor(self.facts["owner"])

    def visitor(self, username):
        return Visitor(self, self.facts["sessions"][username])

    def said(self, name):
        return (self.pinned / "said" / name).read_bytes()

    def run(self, *arguments):
        result = manage(self.data_dir, *arguments, **self.variables)
        assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout


def database(site):
    """As after an upgrade: the release's tables, left for `serve` to migrate."""
    shutil.copy(site.pinned / "secret-key", site.data_dir)
    if POSTGRES:
        with psycopg.connect(site.variables["DATABASE_URL"]) as connection:
            connection.execute(gzip.decompress((site.pinned / "postgres.sql.gz").read_bytes()))
    else:
        packed = (site.pinned / "thirtyone.sqlite3.gz").read_bytes()
        (site.data_dir / "thirtyone.sqlite3").write_bytes(gzip.decompress(packed))


def backup(site):
    site.run("restore", str(site.pinned / "site.backup"))


@pytest.fixture(scope="module", params=RELEASES)
def release(request):
    return request.param


@pytest.fixture(scope="module", params=[database, pytest.param(backup, marks=pytest.mark.slow)])
def site(request, release, tmp_path_factory):
    site = Site(release, tmp_path_factory.mktemp("pinned"))
    request.param(site)
    with site:
        # Read now, since other tests play on.
        site.says = downloads(site.owner, site.facts)
        yield site
    assert "Traceback" not in site.output


def records_in(data):
    return dict(map(json.loads, data.splitlines()))


def test_game_records_are_as_they_were(site):
    then = records_in(site.said("records.jsonl"))
    assert list(then) == site.facts["over"]
    assert records_in(site.says["records.jsonl"]) == then


def test_standings_results_and_match_history_are_as_they_were(site):
    for name in sorted(site.says.keys() - {"records.jsonl"}):
        then = rows(site.said(name))
        assert rows(site.says[name], then[0]) == then, name


def test_ratings_are_those_of_todays_model(site):
    """The owner's first rated game was a win among newcomers, which the release gave 84."""
    games = csv.DictReader(site.says["history.csv"].decode("utf-8-sig").splitlines())
    first = [row for row in games if row["Rated"] == "yes"][-1]
    assert (first["Rating change"], first["Rating after"]) == ("79", "1579")


def test_the_chat_is_as_it_was(site):
    page = site.owner.text(f"/games/{site.facts['chat']['game']}/")
    # Not the buttons, which offer every set phrase whether or not it was said.
    page = re.sub(r"(?s)<button.*?</button>", "", page)
    words = html.unescape(re.sub(r"<[^>]*>", "", page))
    assert re.search(".*".join(map(re.escape, site.facts["chat"]["lines"])), words, re.DOTALL)


def test_every_session_is_still_signed_in(site):
    for username in site.facts["sessions"]:
        visitor = site.visitor(username)
        assert username in visitor.text("/accounts/")
        assert visitor.at == "/accounts/"


def test_the_password_and_a_second_factor_sign_in(site):
    account = site.facts["two_factor"]

    def signs_in(code):
        visitor = Visitor(site)
        visitor.post("/accounts/login/", login=account["login"], password=account["password"])
        assert visitor.at == "/accounts/two-factor/authenticate/"
        visitor.post(visitor.at, code=code)
        visitor.get("/accounts/")
        return visitor.at == "/accounts/"

    assert signs_in(code_for(account["key"], site.ahead))
    assert signs_in(account["unused"])
    assert not signs_in(account["used"])


def test_the_sockets_and_the_health_check_answer(site):
    file = site.pinned / "surface.txt"
    for path in surface.facts(file, "page"):
        assert set(json.loads(site.owner.get(path)).values()) == {"ok"}
    for path in surface.facts(file, "socket"):
        path = path.replace("<game>", site.facts["over"][0])
        with site.owner.socket(path.replace("<night>", str(site.facts["night"]))) as socket:
            assert socket.recv(PATIENCE)


def offered(frame):
    """The commands of the buttons that play the cards, by what they do: "knock", "discard 7H"."""
    tags = [tag for tag in re.findall(r"<button[^>]*>", frame) if " disabled" not in tag]
    commands = re.findall(r'value="((?:move|ready):[^"]*)"', "".join(tags))
    return {
        command.split(":")[2] if "move" in command else "ready": command for command in commands
    }


def frames(socket):
    give_up_at = time.monotonic() + 2 * PATIENCE  # heartbeats would keep a plain wait alive
    while True:
        yield socket.recv(give_up_at - time.monotonic())


def press(socket, command):
    socket.send(json.dumps({"command": command}))


def play_out(socket, game):
    """Knock or stand whenever the rules allow, until the table offers its summary."""
    last = None
    for frame in frames(socket):
        if f"/games/{game}/summary/" in frame:
            return
        if moves := offered(frame):
            command = moves.get("knock") or moves.get("stand") or next(iter(moves.values()))
            if command != last:
                press(socket, last := command)


def test_the_game_in_mid_turn_is_played_to_its_end(site):
    saved = site.facts["mid_turn"]
    game, throw = saved["game"], f"discard {saved['hand'][0]}"
    with site.owner.socket(f"/ws/games/{game}/") as socket:
        moves = offered(socket.recv(PATIENCE))
        assert set(moves) == {f"discard {card}" for card in saved["hand"]}
        press(socket, moves[throw])
        play_out(socket, game)

    record = json.loads(site.owner.get(f"/games/{game}/record.json"))
    *earlier, broken_off = saved["record"]["rounds"]
    went_on = record["rounds"][len(earlier)]
    turns = [*broken_off["turns"], f"stock {saved['hand'][0]}"]
    assert record["seats"] == saved["record"]["seats"]
    assert record["rounds"][: len(earlier)] == earlier
    assert (went_on["deck"], went_on["turns"][: len(turns)]) == (broken_off["deck"], turns)
    assert "Every game agrees" in site.run("verify")


def test_the_waiting_room_starts(site):
    game = site.facts["waiting"]
    assert "Ada (bot)" in site.owner.text(f"/games/{game}/")
    site.owner.post(f"/games/{game}/act/", command="start")
    code = f"from games.services.table import Table; t = Table.load({game!r})"
    assert site.shell(f"{code}; print(t.playing, *t.names)") == "True Ann Bob Ada (bot)"


def test_the_waiting_league_table_deals_itself_and_its_result_counts(site):
    table = site.facts["league_table"]
    game, players = table["game"], table["players"]
    page = html.unescape(site.owner.text(f"/games/{game}/"))
    assert table["label"] in page
    assert table["path"] in page

    with ExitStack() as stack:
        sockets = []
        for visitor in map(site.visitor, players):
            visitor.post(f"/games/{game}/act/", command="join")
            sockets.append(stack.enter_context(visitor.socket(f"/ws/games/{game}/")))
        press(sockets[1], "resign:1")
        play_out(sockets[0], game)

    season = table["season"]
    now = site.owner.get(f"{site.facts['seasons'][season]['path']}standings/?format=csv")
    before, after = (
        {row["player"]: int(row["played"]) for row in rows(data)}
        for data in (site.said(f"{season}-standings.csv"), now)
    )
    assert after == {name: played + (name in players) for name, played in before.items()}


@pytest.mark.slow
@pytest.mark.parametrize("ending", ["csv", "xlsx"])
def test_the_exported_results_import_to_the_same_standings(site, ending):
    for name, season in site.facts["seasons"].items():
        file = str(site.pinned / "said" / f"{name}-results.{ending}")
        code = IMPORT.format(owner=site.facts["owner"], settings=season["settings"], file=file)
        now = site.owner.get(f"{site.shell(code)}standings/?format=csv")
        then = rows(site.said(f"{name}-standings.csv"))
        assert rows(now, then[0]) == then, name

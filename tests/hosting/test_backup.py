"""The two commands, run as a host would. `make test-postgres` restores into PostgreSQL."""

import gzip
import json
import os
import pickle
import stat

import pytest

from tests.games.tables import frame_with, open_socket, press
from tests.server import Server, manage
from tests.services import new_database

pytestmark = pytest.mark.slow

FILL = """
import json
from datetime import UTC, datetime
from django.core.management import call_command
from django.db.models import JSONField, Value
from leagues.models import Adjustment, Member, Season, Upload
from tests.games.tables import *

call_command("demo", games=4)
season, member = Season.objects.first(), Member.objects.first()
season.champions.add(member)
Upload.objects.create(member=member, data=bytes(range(256)), answers=Value(None, JSONField()))
Adjustment.objects.create(
    season=season, member=member, points="-123456.78", reason='Zoë\\n"🂡"\\u2028\\\\ %s',
    entered_at=datetime(2031, 3, 1, 3, 1, 31, 123457, UTC),
)
game = started(LOW, HIGH)
play(game, "stock")
game.seats.update(accuracy=0.1 + 0.2)
print(json.dumps([game.id, session_cookie(player(game, 0))]))
"""
READ = """
import pickle
from django.apps import apps

tables = {m._meta.db_table: list(m.objects.values()) for m in apps.get_models(True)}
print(pickle.dumps(tables).hex())
"""


def run(site, *arguments):
    return manage(site.data_dir, *map(str, arguments), **site.variables)


def succeed(site, *arguments):
    result = run(site, *arguments)
    assert result.returncode == 0, result.stderr
    return result.stdout


def refusal(site, *arguments):
    result = run(site, *arguments)
    assert result.returncode == 1
    assert len(result.stderr.splitlines()) == 1, result.stderr
    return result.stderr


def contents(site):
    """Read through the models, so that it shares nothing with the code under test."""
    tables = pickle.loads(bytes.fromhex(site.shell(READ)))
    return {
        name: sorted(rows, key=lambda row: str(next(iter(row.values()))))
        for name, rows in tables.items()
    } | {"key": (site.data_dir / "secret-key").read_text()}


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """A demo site on SQLite, backed up with a game in the middle of a turn."""
    site = Server(tmp_path_factory.mktemp("original"))
    site.game_id, site.cookie = json.loads(site.shell(FILL).splitlines()[-1])
    site.backup = site.data_dir / "site.backup"
    succeed(site, "backup", site.backup)
    site.contents = contents(site)
    return site


@pytest.fixture
def new_site(tmp_path):
    postgres = os.environ.get("TEST_DATABASE_URL")
    return Server(tmp_path / "new", **{"DATABASE_URL": new_database(postgres)} if postgres else {})


def test_a_site_comes_back_whole_and_its_game_goes_on(original, new_site):
    assert "Restored the site" in succeed(new_site, "restore", original.backup)

    restored = contents(new_site)
    assert restored.keys() == original.contents.keys()
    for table, rows in original.contents.items():
        assert restored[table] == rows, table
    assert restored["games_turn"]
    assert restored["leagues_season_champions"]
    for secret in original.backup, new_site.data_dir / "secret-key":
        assert stat.S_IMODE(secret.stat().st_mode) == 0o600

    # The old cookie works, and the knock's new row finds a free id.
    with new_site, open_socket(new_site, original.game_id, original.cookie) as socket:
        assert "in use" in refusal(new_site, "restore", original.backup, "--replace")
        press(socket, "move:2:discard 2C")
        frame_with(socket, "threw")
    new_site.shell(f"from tests.games.tables import *; play(Game('{original.game_id}'), 'knock')")
    assert "Every game agrees" in succeed(new_site, "verify")


def test_a_site_is_replaced_only_when_told_and_only_by_a_whole_backup(original, new_site, tmp_path):
    make = "from django.core.management import call_command; call_command('migrate', verbosity=0)"
    new_site.shell(f"{make}; from tests.games.tables import *; finished()")
    before = contents(new_site)
    # A sound file with a fault that shows only when every row is in.
    lines = gzip.decompress(original.backup.read_bytes()).splitlines()
    first_user = next(n for n, line in enumerate(lines) if b'"table":"accounts_user"' in line) + 1
    lines[first_user] = json.dumps([9999, *json.loads(lines[first_user])[1:]]).encode()
    broken = tmp_path / "broken"
    broken.write_bytes(gzip.compress(b"\n".join(lines)))

    assert "add --replace" in refusal(new_site, "restore", original.backup)
    assert "do not fit together" in refusal(new_site, "restore", broken, "--replace")
    assert contents(new_site) == before

    succeed(new_site, "restore", original.backup, "--replace")
    assert contents(new_site) == original.contents


def test_a_backup_from_an_older_release_is_brought_up_to_date(new_site, tmp_path):
    old = Server(tmp_path / "old")
    old.shell("""
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

then = MigrationExecutor(connection).migrate([("leagues", "0003_upload")]).apps
club = then.get_model("leagues", "Club").objects.create(name="Old Bell", slug="bell")
for name in "Spring", "Autumn":
    club.seasons.create(name=name)
""")
    succeed(old, "backup", tmp_path / "old.backup")
    new_site.variables["THIRTYONE_SECRET_KEY"] = "another key " * 5
    assert "not the backup's key" in succeed(new_site, "restore", tmp_path / "old.backup")

    restored = contents(new_site)
    assert [season["name"] for season in restored["leagues_season"]] == ["Spring", "Autumn"]
    assert all(season["members_code"] for season in restored["leagues_season"])
    assert "view_club" in {permission["codename"] for permission in restored["auth_permission"]}


if os.environ.get("TEST_DATABASE_URL"):

    def test_a_value_that_only_sqlite_can_hold_is_named_by_its_table(original, new_site, tmp_path):
        text = gzip.decompress(original.backup.read_bytes())
        (tmp_path / "odd").write_bytes(gzip.compress(text.replace(rb"Zo\u00eb", rb"Zo\u0000")))
        said = refusal(new_site, "restore", tmp_path / "odd")
        assert "cannot hold a value in leagues_" in said

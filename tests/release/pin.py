"""Pin a release: `.venv/bin/python tests/release/pin.py CHECKOUT`, with PostgreSQL installed.

Everything is made by the code in CHECKOUT, and kept here in a folder named for its version.
"""

import gzip
import json
import os
import re
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from datetime import datetime
from pathlib import Path

import django
import surface
import time_machine
import visiting
from django.core.management import call_command


def main(checkout, scratch):
    sys.path.insert(0, str(checkout))
    sys.dont_write_bytecode = True
    for name in list(os.environ):
        if name.startswith(("THIRTYONE_", "EMAIL_", "DATABASE_URL", "REDIS_URL")):
            del os.environ[name]
    data, made = scratch / "data", scratch / "made"
    os.environ.update(
        DJANGO_SETTINGS_MODULE="config.settings",
        PYTHONDONTWRITEBYTECODE="1",
        THIRTYONE_DATA_DIR=str(data),
    )
    django.setup()
    from config import __version__

    kept = Path(__file__).parent / __version__
    if kept.exists():
        sys.exit(f"{kept} is pinned already.")
    made.mkdir()
    apps = sorted(path.parent.name for path in checkout.glob("*/__init__.py"))
    apps = [app for app in apps if app not in ("benchmarks", "docs", "tests")]
    _write(made / "surface.txt", "\n".join(surface.describe(checkout, apps)))
    facts = _make_site(data, made)
    _write(made / "facts.json", json.dumps(facts, indent=1, ensure_ascii=False))
    _note_what_it_says(data, facts, made / "said", scratch)
    _dump_postgres(made, scratch)
    shutil.copytree(made, kept)


def _write(file, text):
    file.write_bytes(f"{text}\n".encode())


def _make_site(data, made):
    import filling

    with time_machine.travel(filling.BEGINS) as clock:
        call_command("migrate", verbosity=0)
        facts = filling.fill(clock)
        call_command("backup", made / "site.backup")
    with closing(sqlite3.connect(data / "thirtyone.sqlite3")) as database:
        database.execute("VACUUM INTO ?", [str(data / "copy")])
    (made / "thirtyone.sqlite3.gz").write_bytes(gzip.compress((data / "copy").read_bytes()))
    shutil.copy(data / "secret-key", made)
    return facts


def _note_what_it_says(data, facts, said, scratch):
    from tests.server import Server

    saved_at = datetime.fromisoformat(facts["saved_at"]).timestamp()
    _, clock = visiting.clock_at(saved_at, scratch / "clock")
    said.mkdir()
    with Server(data, **clock) as server:
        owner = visiting.Visitor(server, facts["sessions"][facts["owner"]])
        for name, content in visiting.downloads(owner, facts).items():
            (said / name).write_bytes(content)


def _dump_postgres(made, scratch):
    """The same site as the release keeps it on PostgreSQL, in SQL that needs no psql."""
    from tests.server import manage
    from tests.services import Postgres

    with Postgres(durable=False) as postgres:
        backup = str(made / "site.backup")
        manage(scratch / "other", "restore", backup, DATABASE_URL=postgres.url).check_returncode()
        command = ["pg_dump", "--no-owner", "--rows-per-insert=500", postgres.url]
        dump = subprocess.check_output(command)
    # psql's own commands, and a setting that older servers lack.
    dump = re.sub(rb"(?m)^(\\(un)?restrict|SET transaction_timeout) .*\n", b"", dump)
    (made / "postgres.sql.gz").write_bytes(gzip.compress(dump))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        main(Path(sys.argv[1]).resolve(), Path(folder))

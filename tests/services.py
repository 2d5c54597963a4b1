"""A PostgreSQL and a Redis of our own, on loopback, that can be restarted or killed."""

import os
import shutil
import subprocess
import tempfile
import uuid
from contextlib import suppress
from pathlib import Path

import psutil
import psycopg

from tests.server import PATIENCE, free_port


def postgres_bin():
    """Debian keeps the server's programs off the PATH."""
    on_path = shutil.which("pg_ctl")
    found = [Path(on_path)] if on_path else sorted(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"))
    return found[-1].parent if found else None


def available():
    return bool(postgres_bin() and shutil.which("redis-server"))


def new_database(url):
    """The address of an empty database on the same server as this one."""
    name = f"site_{uuid.uuid4().hex}"
    with psycopg.connect(url, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}")
    return f"{url.rpartition('/')[0]}/{name}"


class Postgres:
    """Use as `with Postgres() as postgres`, and give a site `postgres.url`."""

    def __init__(self, durable=True):
        self.durable = durable
        self.port = free_port()
        self.url = f"postgres://thirtyone@127.0.0.1:{self.port}/postgres"
        # It refuses to run as root.
        self.user = "postgres" if hasattr(os, "geteuid") and os.geteuid() == 0 else None

    def __enter__(self):
        self.folder = tempfile.mkdtemp(prefix="thirtyone-postgres-")
        if self.user:
            shutil.chown(self.folder, self.user)
        self._run("initdb", "-U", "thirtyone", "-A", "trust", "-E", "UTF8", "--no-sync")
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self.folder, ignore_errors=True)

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k {self.folder} -c fsync={self.durable}"
        # Autovacuum cannot see a test's uncommitted rows. It would record full tables as empty,
        # and queries planned on that can take minutes.
        options += f" -c autovacuum={self.durable}"
        self._run("pg_ctl", "-w", "-l", f"{self.folder}/log", "-o", options, "start")

    def stop(self):
        self._run("pg_ctl", "-w", "-m", "fast", "stop")

    def kill(self):
        """`kill -9` of the postmaster and all its backends, so that the next start must recover."""
        pid = Path(self.folder, "data", "postmaster.pid").read_text().split()[0]
        postmaster = psutil.Process(int(pid))
        postmaster.suspend()  # or it could start a backend that is not on the list
        processes = [*postmaster.children(), postmaster]
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        psutil.wait_procs(processes, PATIENCE)

    def _run(self, program, *arguments):
        command = [postgres_bin() / program, "-D", f"{self.folder}/data", *arguments]
        subprocess.run(
            command, user=self.user, cwd=self.folder, check=True, stdout=subprocess.DEVNULL
        )


class Redis:
    """Use as `with Redis() as redis`, and give a site `redis.url`."""

    def __init__(self):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()

    def start(self):
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        if not any("Ready to accept" in line for line in self.process.stdout):
            raise RuntimeError("Redis did not start.")

    def stop(self):
        self.process.terminate()
        self.process.communicate()

    def kill(self):
        self.process.kill()
        self.process.communicate()

"""`make test-postgres`: starts PostgreSQL and Redis, then runs pytest with this as a plugin."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.cache import cache

from config import backends
from tests.services import Postgres, Redis, available, new_database

TESTS = Path(__file__).resolve().parent
DATABASE_FIXTURES = {"db", "transactional_db"}
# Their servers run on PostgreSQL and Redis too. Any other test's server stays on SQLite.
SOCKETS = {TESTS / "games" / "live", TESTS / "lobby"}
# These set up their own sites, from TEST_DATABASE_URL.
OWN_SITES = {
    TESTS / "workers",
    TESTS / "hosting" / "test_jobs.py",
    TESTS / "hosting" / "test_backup.py",
    TESTS / "release",
}
# The slow crawls try the same queries in one state after another, and take a quarter of an hour.
OFFERS = TESTS / "guards" / "offers"
SQLITE_ONLY = TESTS / "core" / "test_writers.py"


def concerns_postgres(item):
    if item.path.parent == OFFERS and item.get_closest_marker("slow"):
        return False
    return item.path != SQLITE_ONLY and bool(
        item.get_closest_marker("django_db")
        or DATABASE_FIXTURES & set(item.fixturenames)
        or (SOCKETS | OWN_SITES) & {item.path, *item.path.parents}
    )


def pytest_collection_modifyitems(config, items):
    config.hook.pytest_deselected(items=[item for item in items if not concerns_postgres(item)])
    items[:] = filter(concerns_postgres, items)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI") and not hasattr(report, "wasxfail"):
        report.outcome, report.longrepr = "failed", f"CI allows no skips. {report.longrepr[2]}"
    return report


@pytest.fixture(scope="module", autouse=True)
def _servers_on_postgres(request):
    if SOCKETS.isdisjoint(request.path.parents):
        yield
        return
    # A Redis each, since its channels are shared by all of its databases.
    with Redis() as redis, pytest.MonkeyPatch.context() as patch:
        patch.setenv("DATABASE_URL", new_database(os.environ["TEST_DATABASE_URL"]))
        patch.setenv("REDIS_URL", redis.url)
        yield


@pytest.fixture(autouse=True)
def _cache_that_follows_the_test_clock(request, settings):
    """Redis expires keys by its own clock, which a test cannot move."""
    if "time_machine" in request.fixturenames:
        settings.CACHES = {"default": backends.cache("")}
        cache.clear()


def main():
    if not available():
        return "These tests need PostgreSQL and Redis. On Debian: apt install postgresql redis"
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that both are still stopped
    with Postgres(durable=False) as postgres, Redis() as redis:
        servers = {"TEST_DATABASE_URL": postgres.url, "TEST_REDIS_URL": redis.url}
        # One process: tests clear the cache, and would clear each other's.
        command = [sys.executable, "-m", "pytest", "-p", "tests.on_postgres", *sys.argv[1:]]
        return subprocess.run(command, env=os.environ | servers).returncode


if __name__ == "__main__":
    sys.exit(main())

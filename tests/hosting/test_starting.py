"""Starting beside other workers, and with services that are missing or have restarted."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from urllib.request import ProxyHandler, build_opener

import pytest

from tests.server import PATIENCE, Server, free_port, manage
from tests.services import Postgres, Redis, available

pytestmark = pytest.mark.slow

fetch = build_opener(ProxyHandler({})).open


@pytest.mark.parametrize(
    ("name", "url"),
    [("DATABASE_URL", "postgres://ann:hunter2@{}/site"), ("REDIS_URL", "redis://:hunter2@{}/0")],
)
def test_a_service_that_is_not_there_gets_a_sentence(tmp_path, name, url):
    result = manage(tmp_path, "serve", **{name: url.format(f"127.0.0.1:{free_port()}")})
    [sentence] = result.stderr.splitlines()
    assert (result.returncode, name in sentence, "refused" in sentence) == (1, True, True)
    assert "hunter2" not in sentence


def test_a_second_worker_without_redis_gets_a_sentence(server):
    result = manage(server.data_dir, "serve", "--port", str(free_port()))
    [sentence] = result.stderr.splitlines()
    assert (result.returncode, "set REDIS_URL" in sentence) == (1, True)


@pytest.fixture(scope="module")
def postgres():
    if not available():
        pytest.skip("needs PostgreSQL and Redis")
    with Postgres(durable=False) as running:
        yield running


def test_a_pool_full_of_dead_connections_fails_no_query(tmp_path, postgres):
    code = f"""
import psycopg
from django.db import connection
pool = connection.pool
pool.open()
for each in [pool.getconn() for _ in range(pool.max_size)]:
    with psycopg.connect("{postgres.url}") as other:
        other.execute("SELECT pg_terminate_backend(%s, 5000)", [each.info.backend_pid])
    pool.putconn(each)
with connection.cursor() as cursor:
    print(*cursor.execute("SELECT 31").fetchone())
"""
    result = manage(tmp_path, "shell", "--no-imports", "-c", code, DATABASE_URL=postgres.url)
    assert result.stdout == "31\n", result.stderr


def test_workers_that_start_together_set_the_site_up_once(tmp_path, postgres):
    with Redis() as redis, ExitStack() as running:
        shared = {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}
        workers = [Server(tmp_path, **shared) for _ in range(2)]
        with ThreadPoolExecutor() as together:
            list(together.map(running.enter_context, workers))
        for worker in workers:
            with fetch(f"{worker.url}/accounts/login/", timeout=PATIENCE) as page:
                styles = re.search(r"/static/css/site\.\w+\.css", page.read().decode()).group()
            with fetch(worker.url + styles, timeout=PATIENCE) as response:
                assert b"--felt" in response.read()


def test_a_command_before_the_first_start_says_what_to_do(tmp_path):
    result = manage(tmp_path, "createsuperuser", "--noinput", "--username", "Ann")
    assert result.returncode == 1
    assert result.stderr.endswith("is not set up yet. Run `serve` once, and try again.\n")


def without(folder, module):
    """The environment of a computer on which this module cannot be loaded."""
    (folder / f"{module}.py").write_text("raise ImportError('no pq wrapper available')")
    return {"PYTHONPATH": str(folder)}


@pytest.mark.parametrize("module", ["psycopg", "psycopg_pool"])
def test_a_driver_that_cannot_load_gets_a_sentence(tmp_path, module):
    url = f"postgres://ann@127.0.0.1:{free_port()}/site"
    result = manage(tmp_path / "site", "serve", DATABASE_URL=url, **without(tmp_path, module))
    [sentence] = result.stderr.splitlines()
    assert (result.returncode, "docs/hosting.md#platforms" in sentence) == (1, True)


def test_a_site_on_sqlite_needs_no_driver_for_postgresql(tmp_path):
    lacking, backup = without(tmp_path, "psycopg"), str(tmp_path / "site.backup")
    with Server(tmp_path / "site", **lacking) as site:
        with fetch(f"{site.url}/accounts/login/", timeout=PATIENCE) as page:
            assert b"Password" in page.read()
        assert manage(site.data_dir, "backup", backup, **lacking).returncode == 0
    assert manage(tmp_path / "copy", "restore", backup, **lacking).returncode == 0

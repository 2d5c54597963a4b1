import gzip
import re
from http.client import HTTPConnection

import pytest
from django.core.management import CommandError, call_command

from tests.server import Server, manage


def get(server, path):
    connection = HTTPConnection("127.0.0.1", server.port, timeout=30)
    connection.request("GET", path, headers={"Accept-Encoding": "gzip"})
    response = connection.getresponse()
    body = response.read()
    connection.close()
    return response, body


def test_serve_prints_its_address(server):
    assert f"Thirty-One is at {server.url}/" in server.output


def test_styles_are_compressed_and_cached_with_no_step_by_the_host(server):
    _, page = get(server, "/accounts/login/")
    response, body = get(
        server, re.search(r"/static/css/site\.\w+\.css", gzip.decompress(page).decode()).group()
    )
    assert b"--felt" in gzip.decompress(body)
    assert "immutable" in response.headers["Cache-Control"]


def test_debug_is_off(server):
    response, page = get(server, "/nowhere/")
    assert b"Nothing here" in gzip.decompress(page)
    assert "script-src 'self';" in response.headers["Content-Security-Policy"]


def test_the_database_survives_a_power_cut(server):
    code = """
from django.db import connection
for name in ("journal_mode", "synchronous"):
    print(*connection.cursor().execute(f"PRAGMA {name}").fetchone())
"""
    assert server.shell(code).split() == ["wal", "2"]


@pytest.mark.slow
def test_a_taken_port_gets_a_sentence(server, tmp_path):
    result = manage(tmp_path, "serve", "--port", str(server.port))
    [sentence] = result.stderr.splitlines()
    assert f"Port {server.port} is already in use" in sentence
    assert (result.returncode, result.stdout) == (1, "")


def test_a_damaged_database_gets_a_sentence(tmp_path):
    (tmp_path / "thirtyone.sqlite3").write_text("This is no database. " * 100)
    [sentence] = manage(tmp_path, "serve").stderr.splitlines()
    assert "Cannot use the database" in sentence


@pytest.mark.parametrize("argument", ["--port=70000", "--port=-1", "--host="])
def test_an_impossible_address_is_refused(argument):
    with pytest.raises(CommandError, match="must be"):
        call_command("serve", argument)


class DevelopmentServer(Server):
    ready_line = "Listening on TCP address"

    def arguments(self):
        return ["runserver", "--noreload", f"127.0.0.1:{self.port}"]


@pytest.mark.slow
def test_runserver_sets_up_a_fresh_data_folder(tmp_path):
    with DevelopmentServer(tmp_path) as server:
        assert get(server, "/static/css/site.css")[0].status == 200
        assert server.shell("from accounts.models import User; print(User.objects.count())") == "0"

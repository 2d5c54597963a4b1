"""A site with an https address, as its proxy sees it."""

import json
from http.client import HTTPConnection
from ipaddress import ip_network

import pytest

from hosting.server.proxy import as_forwarded
from tests.server import Server, manage

pytestmark = pytest.mark.slow

URL = "https://cards.example.org"
PROXIED = {"Host": "cards.example.org", "X-Forwarded-Proto": "https"}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("https")
    with Server(folder, THIRTYONE_URL=URL, THIRTYONE_LOG_REQUESTS="1") as running:
        yield running


def get(site, path, headers):
    connection = HTTPConnection("127.0.0.1", site.port, timeout=30)
    connection.request("GET", path, headers=headers)
    response = connection.getresponse()
    response.body = response.read()
    connection.close()
    return response


def test_the_deployment_check_is_clean(tmp_path):
    result = manage(tmp_path, "check", "--deploy", "--fail-level=WARNING", THIRTYONE_URL=URL)
    assert (result.returncode, result.stderr) == (0, "")


def test_cookies_and_later_visits_keep_to_https(site):
    response = get(site, "/accounts/login/", PROXIED)
    assert response.status == 200
    assert "; Secure" in response.headers["Set-Cookie"]
    assert "max-age=31536000" in response.headers["Strict-Transport-Security"]


def test_plain_http_is_sent_to_https(site):
    assert (
        get(site, "/rules/", {"Host": "cards.example.org"}).headers["Location"] == f"{URL}/rules/"
    )


def test_another_host_name_is_refused(site):
    assert get(site, "/", PROXIED | {"Host": "elsewhere.example"}).status == 400


def test_health_needs_neither_the_name_nor_https(site):
    response = get(site, "/healthz", {})
    assert response.status == 200
    assert json.loads(response.body) == dict.fromkeys(["database", "layer", "clock", "jobs"], "ok")


def test_a_request_is_logged_with_its_visitor_and_without_its_secret(site):
    get(site, "/clubs/join/hunter2/?code=hunter2", PROXIED | {"X-Forwarded-For": "192.0.2.31"})
    get(site, "/healthz", {})  # by when the line has been read
    assert site.prints("192.0.2.31 GET /clubs/join/***/ ")
    assert "hunter2" not in site.output


@pytest.mark.parametrize(
    ("peer", "forwarded_for", "visitor", "scheme"),
    [
        ("10.0.0.1", "192.0.2.31", "192.0.2.31", "https"),
        ("::ffff:10.0.0.1", "192.0.2.31", "192.0.2.31", "https"),
        ("10.0.0.1", "192.0.2.66, 192.0.2.31", "192.0.2.31", "https"),
        ("10.0.0.1", "192.0.2.66, 192.0.2.31, 10.0.0.2", "192.0.2.31", "https"),
        ("10.0.0.1", "192.0.2.66, nonsense\xff", "10.0.0.1", "https"),
        ("192.0.2.31", "192.0.2.66", "192.0.2.31", None),
    ],
)
def test_only_a_trusted_proxy_is_believed(settings, peer, forwarded_for, visitor, scheme):
    settings.PROXIES = [ip_network("10.0.0.0/8")]
    headers = [(b"x-forwarded-for", forwarded_for.encode()), (b"x-forwarded-proto", b"https")]
    scope = as_forwarded({"type": "http", "client": [peer, 1], "headers": headers})
    assert (scope["client"][0], scope.get("scheme")) == (visitor, scheme)

import pytest
from django.http import StreamingHttpResponse
from django.test import Client
from django.views.defaults import server_error

from hosting.server.middleware import Compression

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("path", ["/", "/accounts/login/", "/admin/", "/nowhere/"])
def test_pages_allow_no_inline_script_and_only_their_own_sockets(client, path):
    policy = client.get(path, HTTP_HOST="cards.example:81")["Content-Security-Policy"].split("; ")
    assert "script-src 'self'" in policy
    assert "connect-src 'self' ws://cards.example:81 wss://cards.example:81" in policy


def test_a_garbled_host_is_refused_and_kept_out_of_the_policy(client):
    response = client.get("/", HTTP_HOST="a; script-src *")
    assert (response.status_code, "We couldn’t read that" in response.text) == (400, True)
    assert "*" not in response["Content-Security-Policy"]


def test_an_oversized_form_is_refused(client):
    response = client.post("/accounts/login/", {"login": "x" * 3_000_000})
    assert (response.status_code, "too large" in response.text) == (400, True)


def test_a_download_is_not_cut_into_gzip_files(rf):
    compress = Compression(lambda request: StreamingHttpResponse([b"one", b"two"]))
    assert compress(rf.get("/", HTTP_ACCEPT_ENCODING="gzip")).getvalue() == b"onetwo"


def test_a_missing_page_offers_the_way_back(client):
    response = client.get("/nowhere/")
    assert (response.status_code, "Back to the lobby" in response.text) == (404, True)


def test_a_stale_form_says_what_to_do():
    response = Client(enforce_csrf_checks=True).post("/accounts/login/")
    assert (response.status_code, "reload the page" in response.text) == (403, True)


def test_the_error_page_needs_no_database(rf, django_assert_num_queries):
    with django_assert_num_queries(0):
        assert "A misdeal on our side" in server_error(rf.get("/")).text

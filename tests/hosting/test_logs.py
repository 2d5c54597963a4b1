import logging
import re

import pytest
from django.contrib.admindocs.views import extract_views_from_urlpatterns, simplify_regex
from django.urls import get_resolver

from hosting.server.logs import Discreet, masked


def logged(error, message, *arguments):
    try:
        raise error
    except Exception:
        failure = type(error), error, error.__traceback__
    record = logging.LogRecord("daphne", logging.ERROR, "", 0, message, arguments, failure)
    return Discreet().format(record)


def test_every_address_that_holds_a_secret_is_masked():
    routes = [route for _, route, *_ in extract_views_from_urlpatterns(get_resolver().url_patterns)]
    secret = re.compile(r"<(\w+:)?\w*(code|key|token|secret)>")
    paths = [secret.sub("hunter2", simplify_regex(route)) for route in routes]
    assert len([path for path in paths if "hunter2" in path]) >= 7
    assert [path for path in paths if "hunter2" in masked(path)] == []


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("uri=/login/?next=%2Fjoin%2Fhunter2 HTTP/1.1", "uri=/login/?*** HTTP/1.1"),
        ("postgres://ann:hun@ter2@db/site failed", "postgres://ann:***@db/site failed"),
        ("redis://:hunter2@localhost:6379/0", "redis://:***@localhost:6379/0"),
        ("GET /games/abc123/poll/ 200", "GET /games/abc123/poll/ 200"),
    ],
)
def test_queries_and_passwords_are_masked(line, shown):
    assert masked(line) == shown


@pytest.mark.parametrize(
    "message", ["Exception inside application: %s", "<Task exception=%r> lost"]
)
def test_an_error_gives_its_kind_and_place_but_no_card(message):
    error = ValueError("7H is not in the hand")
    error.__cause__ = KeyError("QS")
    text = logged(error, message, error)
    assert all(part in text for part in ("ValueError", "KeyError", "in logged"))
    assert "7H" not in text
    assert "QS" not in text


def test_an_error_about_the_machine_keeps_its_text():
    assert "No space left" in logged(OSError(28, "No space left on device"), "Could not save")

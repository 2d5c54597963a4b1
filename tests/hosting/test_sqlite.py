"""A page's connection to SQLite, passed on to the next page."""

import asyncio
import sqlite3

import pytest
from django.db.utils import ConnectionHandler

from config import asgi, backends
from hosting.sqlite import base


@pytest.fixture
def page(tmp_path, django_db_blocker, monkeypatch):
    """Makes what each page's thread has, on a database of three numbers."""
    monkeypatch.setenv("DATABASE_URL", "")
    handler, made = ConnectionHandler({"default": backends.database(tmp_path)}), []

    def begin():
        made.append(handler.create_connection("default"))
        made[-1].ensure_connection()
        return made[-1]

    with django_db_blocker.unblock():
        begin().cursor().execute("CREATE TABLE numbers AS VALUES (1), (2), (3)")
        token = base.on_a_page.set(True)
        yield begin
        base.on_a_page.reset(token)
        for each in made:
            each.close()
        for spare in base._spare.pop(made[0].settings_dict["NAME"], ()):
            spare.close()


def count(database):
    return database.cursor().execute("SELECT count(*) FROM numbers").fetchone()[0]


def test_it_goes_to_one_page_only(page):
    first = page()
    connection = first.connection
    first.close()
    second, third = page(), page()
    assert second.connection is connection
    assert third.connection is not connection
    assert count(second) == count(third) == 3


def test_a_query_left_half_read_hides_nothing_from_the_next_page(page):
    first, other = page(), page()
    half_read = first.cursor().execute("SELECT * FROM numbers")
    assert half_read.fetchone() == (1,)
    first.close()
    other.cursor().execute("INSERT INTO numbers VALUES (4)")
    assert count(page()) == 4


def test_one_in_a_transaction_is_not_passed_on(page):
    first = page()
    first.cursor().execute("BEGIN").execute("INSERT INTO numbers VALUES (4)")
    first.close()
    assert count(page()) == 3


def test_those_that_a_burst_leaves_over_are_closed(page):
    pages = [page() for _ in range(base.MOST_SPARE + 1)]
    last = pages[-1].connection
    for each in pages:
        each.close()
    with pytest.raises(sqlite3.ProgrammingError, match="closed"):
        last.execute("SELECT 1")


def test_only_a_page_is_given_one(page):
    first = page()
    connection = first.connection
    first.close()
    base.on_a_page.set(False)
    assert page().connection is not connection


async def test_every_page_is_known_for_one(monkeypatch):
    seen = []

    async def django_application(*_):
        seen.append(base.on_a_page.get())

    monkeypatch.setattr(asgi, "django_application", django_application)
    await asyncio.create_task(asgi.pages({}, None, None))
    assert seen == [True]
    assert not base.on_a_page.get()

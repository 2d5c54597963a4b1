"""Turns at SQLite's one lock, with real threads and transactions."""

from concurrent.futures import ThreadPoolExecutor, wait

import pytest
from django.db import OperationalError, connection, connections, transaction

from core import writers
from core.writers import turns

pytestmark = pytest.mark.django_db(transaction=True)


def write(order, name):
    try:
        with transaction.atomic():
            order.append(name)
    finally:
        connections.close_all()


def free():
    if taken := turns.take(0):
        turns.give_up()
    return taken


def test_a_move_goes_before_a_page_that_asked_first(monkeypatch):
    monkeypatch.setattr(writers, "GIVES_WAY_SECONDS", 30)
    order = []
    with ThreadPoolExecutor() as pages, ThreadPoolExecutor(1, "", turns.serve_moves) as moves:
        with turns.expecting_move():
            page = pages.submit(write, order, "page")
            assert wait([page], timeout=0.05).not_done
            moves.submit(write, order, "move").result()
        page.result()
    assert order == ["move", "page"]


def test_a_page_is_saved_even_if_moves_never_let_up(monkeypatch):
    monkeypatch.setattr(writers, "GIVES_WAY_SECONDS", 0)
    order = []
    with turns.expecting_move():
        write(order, "page")
    assert order == ["page"]


def test_however_a_transaction_ends_its_turn_does(monkeypatch):
    monkeypatch.setattr(writers, "GIVES_WAY_SECONDS", 0)
    seen = []
    with transaction.atomic():
        assert not free()
        transaction.on_commit(lambda: seen.append(free()))
    with pytest.raises(ZeroDivisionError), transaction.atomic():
        raise ZeroDivisionError
    seen.append(free())
    with transaction.atomic():
        connection.close()
    assert [*seen, free()] == [True, True, True]


def test_a_turn_that_never_comes_is_a_database_error(monkeypatch):
    monkeypatch.setattr(writers, "GIVES_WAY_SECONDS", 0)
    with transaction.atomic(), ThreadPoolExecutor() as pages:
        monkeypatch.setitem(connection.settings_dict["OPTIONS"], "timeout", 0)
        with pytest.raises(OperationalError):
            pages.submit(write, [], "page").result()

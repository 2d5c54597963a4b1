from datetime import UTC, datetime

import pytest
from django.middleware import csrf

from games.display import frames
from games.display.table import picture_of
from tests.factories import UserFactory
from tests.games.tables import HIGH, LOW, MIDDLE, load, play, started

# Every discard is a card that both deals put in that hand.
MOVES = ("stock", "discard 2C", "pile", "discard 9C", "knock", "stock", "discard 3D", "stock")
DEAL = {"hands": (LOW, MIDDLE, HIGH), "stock": "5D 6D 7D"}


@pytest.fixture
def seen(db, client, monkeypatch, time_machine):
    time_machine.move_to(datetime(2030, 1, 1, tzinfo=UTC), tick=False)
    monkeypatch.setattr(csrf, "_get_new_csrf_string", lambda: "a" * csrf.CSRF_SECRET_LENGTH)
    *players, watcher = UserFactory.create_batch(4)

    def by(viewer, hands, stock):
        """Every page and frame that this seat (3 is a watcher) gets before the showdown."""
        user = [*players, watcher][viewer]
        client.force_login(user)
        game = started(*hands, stock=stock, players=players, id="samegame", spectators=True)
        sent, last = [], None
        for move in (None, *MOVES):
            if move:
                play(game, move)
            screen = frames.screen_for(picture_of(load(game)), user.pk)
            page = client.get(game.get_absolute_url())
            assert page.status_code == 200
            sent += [page.content, frames.frame(screen), frames.frame(screen, last)]
            last = screen
        game.delete()
        return sent

    return by


@pytest.mark.parametrize(
    ("viewer", "hands", "stock"),
    [
        (0, (LOW, "9C AH JH", "2S 5H 6C"), "5D 6D TS"),
        (1, ("2C 3D AD", MIDDLE, "2S 5H 6C"), "KH QH 7D"),
        (2, ("2C 3D AD", "9C AH JH", HIGH), "KH QH TS"),
        (3, ("2C 3D AD", "9C AH JH", "2S 5H 6C"), "KH QH TS"),
    ],
)
def test_changing_hidden_cards_leaves_pages_and_frames_byte_identical(seen, viewer, hands, stock):
    assert seen(viewer, **DEAL) == seen(viewer, hands, stock)


def test_changing_a_viewers_own_card_changes_every_page_and_whole_frame(seen):
    one, other = seen(2, **DEAL), seen(2, (LOW, MIDDLE, "KS QS 8S"), DEAL["stock"])
    for kind in (0, 1):
        assert all(a != b for a, b in zip(one[kind::3], other[kind::3], strict=True))

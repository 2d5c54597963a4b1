"""A player's finished games, newest first, as far as one viewer may see them."""

import re
from collections import defaultdict
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.db.models import Q, QuerySet
from django.http import HttpRequest

from accounts.faces import Face
from accounts.models import User
from games.history.filters import FilterForm, sat_in
from games.models import Seat
from games.models.game import seat_face, seat_label

PAGE_SIZE = 20
EPOCH, TICK = datetime(1970, 1, 1, tzinfo=UTC), timedelta(microseconds=1)


class Bookmark(NamedTuple):
    """A place in a history. Unlike a page number, it stays put as more games are played."""

    finished_at: datetime
    seat_id: int

    @classmethod
    def of(cls, seat: Seat) -> "Bookmark":
        assert seat.finished_at is not None
        return cls(seat.finished_at, seat.pk)

    @classmethod
    def read(cls, text: str) -> "Bookmark | None":
        found = re.fullmatch(r"([0-9]{1,17})-([0-9]{1,18})", text)
        return cls(EPOCH + int(found[1]) * TICK, int(found[2])) if found else None

    def __str__(self) -> str:
        return f"{(self.finished_at - EPOCH) // TICK}-{self.seat_id}"


class Row(NamedTuple):
    seat: Seat
    opponents: list[str]
    faces: Sequence[Face] = ()


def hidden_from(player: User, viewer_id: int | None) -> bool:
    return viewer_id != player.pk and player.profile.private


def visible_seats(player: User, viewer_id: int | None) -> QuerySet[Seat]:
    if hidden_from(player, viewer_id):
        return Seat.objects.none()
    seats = Seat.objects.filter(user=player, finished_at__isnull=False)
    if viewer_id != player.pk:
        # A league game opens by its link, but listing it would name a club that may be private.
        open_to_all = Q(game__public=True) | Q(game__shared=True, game__event=None)
        seats = seats.filter(open_to_all | sat_in(viewer_id) if viewer_id else open_to_all)
    return seats.select_related("game", "rating_change").order_by("-finished_at", "-id")


def older(seats: QuerySet[Seat], bookmark: Bookmark | None) -> QuerySet[Seat]:
    if bookmark is None:
        return seats
    # A bound and an exception, where an OR would stop the index from seeking.
    at = bookmark.finished_at
    return seats.filter(finished_at__lte=at).exclude(finished_at=at, id__gte=bookmark.seat_id)


def rows_of(seats: list[Seat]) -> list[Row]:
    others = Seat.objects.filter(game__in=[seat.game_id for seat in seats])
    others = others.exclude(pk__in=[seat.pk for seat in seats]).order_by("place", "number")
    names, faces = defaultdict(list), defaultdict(list)
    columns = others.values_list("game", "name", "bot", "guest", "face", "user")
    for game_id, name, bot, guest, face, user_id in columns:
        names[game_id].append(seat_label(name, bot, guest))
        faces[game_id].append(seat_face(name, bot, face, user_id))
    return [Row(seat, names[seat.game_id], faces[seat.game_id]) for seat in seats]


def history_context(request: HttpRequest, player: User) -> dict[str, Any]:
    """For templates/games/history/list.html. Everything is under the one key `history`."""
    viewer_id = request.user.pk
    if hidden_from(player, viewer_id):
        return {"history": None}
    form = FilterForm(request.GET, player, viewer_id)
    before = request.GET.get("before", "")
    bookmark = Bookmark.read(before)
    seats: list[Seat] = []
    if form.is_valid():
        matching = older(visible_seats(player, viewer_id).filter(form.condition()), bookmark)
        seats = list(matching.defer("game__snapshot", "game__chat")[: PAGE_SIZE + 1])
    page = seats[:PAGE_SIZE]
    more = len(seats) > PAGE_SIZE
    history = {
        "player": player,
        "own": viewer_id == player.pk,
        "form": form,
        "rows": rows_of(page),
        "provisional": any(
            hasattr(seat, "rating_change") and seat.rating_change.provisional for seat in page
        ),
        "query": urlencode(form.chosen),
        "older": more and urlencode({**form.chosen, "before": str(Bookmark.of(page[-1]))}),
        "paged": bookmark is not None,
        "lost_place": bool(before) and bookmark is None,
    }
    return {"history": history}


def last_game(user: User) -> Row | None:
    seats = visible_seats(user, user.pk).defer("game__snapshot", "game__chat")
    return next(iter(rows_of(list(seats[:1]))), None)

"""A table rendered once for everyone: the public regions, and each person's own."""

from typing import TypedDict

from games.display import controls, hand, log, seats
from games.display.centre import centre
from games.display.coach import coach
from games.display.regions import Regions
from games.display.room import rooms, talk_in_the_room
from games.engine import State, View, view_for
from games.models import Game, Seat
from games.services import records, rematch
from games.services.table import GameTable


class Picture(TypedDict):
    """Plain data, as it crosses the channel layer. It never goes to a browser whole."""

    revision: int
    stage: str  # "room" before the deal, then "table"
    open: bool  # to people without a seat; those already watching may stay for the result
    public: Regions
    private: dict[str, Regions]  # by user id; these replace public regions of the same name
    log: list[str]


def picture_of(table: GameTable) -> Picture:
    picture = Picture(
        revision=table.game.revision,
        stage="table" if table.dealt else "room",
        open=table.game.spectators or table.open_to(None),
        public={},
        private={},
        log=[],
    )
    (_draw_table if table.dealt else _draw_room)(picture, table)
    return picture


def _draw_room(picture: Picture, table: GameTable) -> None:
    picture["public"]["room"], own = rooms(table)
    picture["public"] |= {"chat": "", "mutes": ""}
    talk = talk_in_the_room(table)
    picture["private"] = {
        str(user_id): {"room": room} | talk.get(user_id, {}) for user_id, room in own.items()
    }


def _draw_table(picture: Picture, table: GameTable) -> None:
    state = _state_on_show(table)
    view = view_for(state, None)
    picture["public"] = (
        shared_regions(table, view) | hand.regions(table, view) | controls.public(table)
    )
    picture["log"] = log.entries(table, view)
    outlooks = rematch.outlooks(table) if table.finished else {}
    for seat in table.people:
        if seat.user_id:
            seen = _own_view(table, state, seat)
            own = hand.regions(table, seen, outlooks.get(seat.number))
            if table.game.lesson == Game.Lesson.COACHED:
                own["coach"] = coach(table, seen)
            picture["private"][str(seat.user_id)] = own | controls.private(table, seat)


def shared_regions(table: GameTable, view: View) -> Regions:
    title = f"Round {view.round_number}{' · Rated' if table.game.rated else ''}"
    if table.game.set_rounds:
        title = f"Round {view.round_number} of {table.game.set_rounds}"
    return {"round": title, **seats.seats(table, view), "centre": centre(table, view)}


def _own_view(table: GameTable, state: State, seat: Seat) -> View:
    """The engine knows nothing of pauses and stand-ins, under which no move is on offer."""
    view = view_for(state, seat.number)
    held_up = seat.automatic or table.game.paused or table.game.playing_out or not table.playing
    return view._replace(legal=()) if held_up else view


def _state_on_show(table: GameTable) -> State:
    """A game's end shows the last round that a person played, whatever was dealt after it."""
    people, end = [seat.number for seat in table.people], table.state
    if not table.finished or not people or end.round is None:
        return end
    states = (step.state for step in records.steps_of(table)) if _went_on(end, people) else ()
    shown = end
    for state in states:
        if state.round and state.round.showdown:
            shown = state
        if all(state.lives[seat] is None for seat in people):
            break
    return shown


def _went_on(end: State, people: list[int]) -> bool:
    """Bots played it out, or a last round was dealt only for someone to resign from."""
    last = end.round
    assert last is not None
    unplayed = last.resigned and not (last.turns or last.showdown or end.stopped)
    return bool(unplayed) or not any(last.hands[seat] for seat in people)

"""A game with its seats and cards, as the services and the fragments both see it."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from django.utils import timezone

from core import rows
from core.refusal import Refusal
from games.engine import State, snapshot
from games.models import Game, Seat


@dataclass
class GameTable:
    game: Game
    seats: list[Seat]
    # The picture that its sockets were sent after a change, so that nobody draws it again.
    announced: Any = field(default=None, compare=False, repr=False)

    @classmethod
    def load(cls, game_id: str, *, lock: bool = False) -> "GameTable":
        # No id has other characters, and PostgreSQL would raise on some.
        found = game_id.isalnum() and rows.select(Game, "id", game_id, lock=lock)
        if not found:
            raise Game.DoesNotExist
        seats = sorted(rows.select(Seat, "game_id", game_id), key=lambda seat: seat.number)
        for seat in seats:
            seat.game = found[0]
        return cls(found[0], seats)

    @cached_property
    def state(self) -> State:
        """The cards of a game that has been dealt."""
        if self.game.snapshot is None:
            raise Refusal("The game has not started.", "not_started")
        return snapshot.load(self.game.snapshot)

    @cached_property
    def in_group(self) -> bool:
        """Asked once, though every seat's picture needs it."""
        return self.game.group_title() is not None

    @property
    def dealt(self) -> bool:
        return self.game.snapshot is not None

    @property
    def waiting(self) -> bool:
        return self.game.status == Game.Status.WAITING

    @property
    def playing(self) -> bool:
        return self.game.status == Game.Status.PLAYING

    @property
    def finished(self) -> bool:
        return self.game.status == Game.Status.FINISHED

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(seat.label for seat in self.seats)

    @property
    def people(self) -> list[Seat]:
        return [seat for seat in self.seats if not seat.bot]

    @property
    def people_in(self) -> list[Seat]:
        lives = self.state.lives
        return [
            seat for seat in self.people if lives[seat.number] is not None and not seat.resigned
        ]

    @property
    def attended(self) -> bool:
        return any(seat.connected for seat in self.seats)

    @property
    def missing(self) -> list[Seat]:
        """In a waiting room, those who have not sat down or are not connected."""
        return [seat for seat in self.people if seat.reserved or not seat.connected]

    @property
    def deals_when_full(self) -> bool:
        """Kept seats, as at a rematch, were agreed on. A host who invites starts the game too."""
        return not any(seat.invited for seat in self.seats)

    @property
    def rematch_awaited(self) -> bool:
        return any(seat.reserved and not seat.invited for seat in self.seats)

    @property
    def invites_by_link(self) -> bool:
        return self.waiting and not (self.game.public or self.game.event_id)

    @property
    def arrivals(self) -> list[int]:
        """Ids of the people who have opened the link and have no seat, unless removed."""
        return [user_id for user_id in self.game.arrived if user_id not in self.game.barred]

    @property
    def no_shows_may_be_left(self) -> bool:
        return self.game.no_show_at is not None and self.game.no_show_at <= timezone.now()

    @property
    def contested(self) -> bool:
        """Someone who is still in is connected."""
        return self.playing and any(seat.connected for seat in self.people_in)

    @property
    def round_number(self) -> int:
        return self.state.round.number if self.state.round else 0

    @property
    def not_ready(self) -> list[Seat]:
        """The people whom the next deal waits for."""
        number = self.round_number
        return [seat for seat in self.people_in if seat.ready_after < number and not seat.away]

    @property
    def waited_for(self) -> list[Seat]:
        """The people who must act for the game to go on."""
        if self.state.to_play is None:
            return self.not_ready
        seat = self.seats[self.state.to_play]
        return [] if seat.automatic else [seat]

    @property
    def want_pause(self) -> list[Seat]:
        return [seat for seat in self.people_in if seat.wants_pause_in == self.round_number]

    def restart_wait(self) -> None:
        """Give whoever is waited for their whole time again."""
        self.game.waiting_since = timezone.now()
        self.game.first_ready_at = self.game.first_ready_at and self.game.waiting_since

    def seat_of(self, user_id: int | None) -> Seat | None:
        if user_id is None:
            return None
        return next((seat for seat in self.seats if seat.user_id == user_id), None)

    def own_seat(self, user_id: int) -> Seat:
        seat = self.seat_of(user_id)
        if seat is None:
            raise Refusal("You have no seat at this table.", "no_seat")
        return seat

    def open_to(self, user_id: int | None) -> bool:
        """Whether this person may look at the table at all."""
        if self.seat_of(user_id) or not self.dealt:
            return True
        return self.game.public or self.game.shared if self.finished else self.game.spectators

    def check_playing(self) -> None:
        if self.game.playing_out:
            raise Refusal("The bots are playing out the rest of this game.", "playing_out")
        if self.game.status == Game.Status.CLOSED:
            raise Refusal("This table has closed.", "table_closed")
        if not self.playing:
            raise Refusal(
                "The game has not started." if self.waiting else "The game is over.", "not_playing"
            )

    def check_host(self, user_id: int) -> None:
        if self.game.host_id != user_id:
            raise Refusal("Only the host can do that.", "not_host")

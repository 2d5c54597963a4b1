"""Counting a finished game into its players' stats and ratings, in the transaction that ends it."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import asdict, dataclass, field
from datetime import datetime
from itertools import permutations

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from games import hooks
from games.models import Game, HeadToHead, Rating, RatingChange, Stats
from games.services.hands import hands_played
from games.services.table import Table
from games.stats.rating import rate
from games.stats.tally import Tally


def conclude(table: Table, at: datetime | None = None) -> None:
    """For a game that has just finished. The caller saves the Game row."""
    user_ids = _places(table)
    lock(User.objects.filter(pk__in=user_ids))
    # Stamped only once the players are locked, so that a rebuild counts games in the same order.
    table.game.finished_at = at or timezone.now()
    table.game.seats.update(finished_at=table.game.finished_at)
    books = Books.before(table.game, user_ids)
    books.count(table)
    books.save()
    hooks.game_finished.send(Game, table=table)


def lock(users: QuerySet[User]) -> set[int]:
    """No other game of theirs can finish until this transaction ends. Returns their ids."""
    return set(users.order_by("pk").select_for_update(no_key=True).values_list("pk", flat=True))


@dataclass
class Books:
    """Totals in memory: one table's as a game ends, or everybody's in a rebuild."""

    # Keyed by user id, then whether with bots, then the opponent's id.
    tallies: dict[tuple[int, bool], Tally] = field(default_factory=lambda: defaultdict(Tally))
    rivalries: dict[tuple[int, bool, int], HeadToHead] = field(default_factory=dict)
    ratings: dict[int, Rating] = field(default_factory=dict)
    changes: list[RatingChange] = field(default_factory=list)

    @classmethod
    def before(cls, game: Game, user_ids: Collection[int]) -> "Books":
        """Only the totals that this game will add to."""
        books, theirs = cls(), {"user__in": user_ids, "with_bots": game.with_bots}
        for stats in Stats.objects.filter(**theirs):
            books.tallies[stats.user_id, game.with_bots] = stats.tally
        if len(user_ids) > 1:
            for row in HeadToHead.objects.filter(opponent__in=user_ids, **theirs):
                row.pk = None  # saved by its players, like a new one
                books.rivalries[row.user_id, game.with_bots, row.opponent_id] = row
        if game.rated:
            books.ratings = Rating.objects.in_bulk(user_ids)
        return books

    def count(self, table: Table) -> None:
        hands, with_bots = hands_played(table.game), table.game.with_bots
        for seat in table.seats:
            if seat.user_id and seat.place:
                tally = self.tallies[seat.user_id, with_bots]
                tally.add_game(len(table.seats), seat.place, hands[seat.pk])
        self._add_head_to_head(_places(table), with_bots)
        if table.game.rated:
            self._rate(table)

    def save(self) -> None:
        Stats.objects.bulk_create(
            [
                Stats(user_id=user_id, with_bots=with_bots, totals=asdict(tally))
                for (user_id, with_bots), tally in self.tallies.items()
            ],
            update_conflicts=True,
            unique_fields=["user", "with_bots"],
            update_fields=["totals"],
        )
        HeadToHead.objects.bulk_create(
            self.rivalries.values(),
            update_conflicts=True,
            unique_fields=["user", "with_bots", "opponent"],
            update_fields=["games", "ahead", "behind"],
        )
        Rating.objects.bulk_create(
            self.ratings.values(),
            update_conflicts=True,
            unique_fields=["user"],
            update_fields=["mu", "sigma", "games", "last_played_at"],
        )
        RatingChange.objects.bulk_create(self.changes, batch_size=1000)

    def _add_head_to_head(self, places: dict[int, int], with_bots: bool) -> None:
        for user_id, opponent_id in permutations(places, 2):
            new = HeadToHead(user_id=user_id, with_bots=with_bots, opponent_id=opponent_id)
            row = self.rivalries.setdefault((user_id, with_bots, opponent_id), new)
            row.games += 1
            row.ahead += places[user_id] < places[opponent_id]
            row.behind += places[user_id] > places[opponent_id]

    def _rate(self, table: Table) -> None:
        at = table.game.finished_at
        assert at is not None
        # A seat whose account was erased outright is rated as a newcomer, and not stored.
        ratings = [
            self.ratings.setdefault(seat.user_id, Rating(user_id=seat.user_id))
            if seat.user_id
            else Rating()
            for seat in table.seats
        ]
        places = [seat.place for seat in table.seats if seat.place]
        skills = rate([rating.skill for rating in ratings], places)
        for seat, rating, skill in zip(table.seats, ratings, skills, strict=True):
            if seat.user_id:
                change = RatingChange(seat_id=seat.pk, user_id=seat.user_id, at=at)
                change.before, change.after = rating.skill.points, skill.points
                change.provisional = skill.provisional
                self.changes.append(change)
                rating.mu, rating.sigma = skill
                rating.games, rating.last_played_at = rating.games + 1, at


def _places(table: Table) -> dict[int, int]:
    """By user id, in seat order."""
    return {seat.user_id: seat.place for seat in table.seats if seat.user_id and seat.place}

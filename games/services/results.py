"""Counting a finished game into its players' stats and ratings, in the transaction that ends it."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import asdict, dataclass, field
from datetime import datetime
from itertools import groupby, permutations
from operator import attrgetter

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from games import hooks
from games.engine.scoring import losers
from games.models import Game, HeadToHead, Rating, RatingChange, ShownHand, Stats, Turn
from games.services.table import GameTable
from games.stats.rating import rate
from games.stats.tally import HandPlayed, Tally


def conclude(table: GameTable, at: datetime | None = None) -> None:
    """For a game that has just finished. The caller saves the Game row."""
    user_ids = _places(table)
    lock(User.objects.filter(pk__in=user_ids))
    # Stamped only once the players are locked, so that a rebuild counts games in the same order.
    table.game.finished_at = at or timezone.now()
    table.game.seats.update(finished_at=table.game.finished_at)
    books = Totals.before(table.game, user_ids)
    books.count(table)
    books.save()
    hooks.game_finished.send(Game, table=table)


def lock(users: QuerySet[User]) -> set[int]:
    """No other game of theirs can finish until this transaction ends. Returns their ids."""
    return set(users.order_by("pk").select_for_update(no_key=True).values_list("pk", flat=True))


@dataclass
class Totals:
    """Totals in memory: one table's as a game ends, or everybody's in a rebuild."""

    # Keyed by user id, then whether with bots, then the opponent's id.
    tallies: dict[tuple[int, bool], Tally] = field(default_factory=lambda: defaultdict(Tally))
    rivalries: dict[tuple[int, bool, int], HeadToHead] = field(default_factory=dict)
    ratings: dict[int, Rating] = field(default_factory=dict)
    changes: list[RatingChange] = field(default_factory=list)

    @classmethod
    def before(cls, game: Game, user_ids: Collection[int]) -> "Totals":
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

    def count(self, table: GameTable) -> None:
        if table.game.set_rounds:
            return
        hands, with_bots = hands_played(table.game), table.game.with_bots
        for seat in table.seats:
            if seat.user_id and seat.place:
                tally = self.tallies[seat.user_id, with_bots]
                tally.add_game(len(table.seats), seat.place, hands[seat.pk])
        self.add_head_to_head(_places(table), with_bots)
        if table.game.rated:
            self.rate_game(table)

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

    def add_head_to_head(self, places: dict[int, int], with_bots: bool) -> None:
        for user_id, opponent_id in permutations(places, 2):
            new = HeadToHead(user_id=user_id, with_bots=with_bots, opponent_id=opponent_id)
            row = self.rivalries.setdefault((user_id, with_bots, opponent_id), new)
            row.games += 1
            row.ahead += places[user_id] < places[opponent_id]
            row.behind += places[user_id] > places[opponent_id]

    def rate_game(self, table: GameTable) -> None:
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


def _places(table: GameTable) -> dict[int, int]:
    """By user id, in seat order."""
    return {seat.user_id: seat.place for seat in table.seats if seat.user_id and seat.place}


def hands_played(game: Game) -> dict[int, list[HandPlayed]]:
    """By seat id. A hand belongs to whoever made the seat's latest turn."""
    turns = Turn.objects.filter(round__game=game).order_by("number")
    last_turns: dict[int, dict[int, bool]] = defaultdict(dict)
    for round_id, seat_id, stand_in in turns.values_list("round", "seat", "stand_in"):
        last_turns[round_id][seat_id] = stand_in
    shown = (
        ShownHand.objects.filter(round__game=game)
        .order_by("round__number")
        .values_list(
            *("round_id", "round__resigned", "seat_id", "seat__number", "cards", "value"),
            *("knocked", "lives_lost", "why", "lives_left"),
            named=True,
        )
    )
    # Kept from round to round, since a 31 can end one before an absent player's turn comes.
    stood_in: dict[int, bool] = {}
    hands: dict[int, list[HandPlayed]] = defaultdict(list)
    for round_id, group in groupby(shown, attrgetter("round_id")):
        rows = list(group)
        stood_in |= {row.seat_id: True for row in rows if row.seat__number in row.round__resigned}
        stood_in |= last_turns[round_id]
        knocker = next((at for at, row in enumerate(rows) if row.knocked), None)
        beaten = losers([row.value for row in rows], knocker)
        for at, row in enumerate(rows):
            hands[row.seat_id].append(
                HandPlayed(
                    cards=row.cards,
                    value=row.value,
                    knocked=row.knocked,
                    held=at not in beaten,
                    lives_lost=row.lives_lost,
                    why=row.why,
                    lives_left=row.lives_left,
                    own=not stood_in.get(row.seat_id),
                )
            )
    return hands

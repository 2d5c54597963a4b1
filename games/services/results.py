"""Counting a finished game into its players' stats and ratings, in the transaction that ends it."""

from collections import defaultdict
from dataclasses import asdict
from datetime import datetime
from itertools import permutations

from django.utils import timezone

from accounts.models import User
from games import hooks
from games.engine.scoring import losers
from games.models import Game, HeadToHead, Rating, RatingChange, Seat, ShownHand, Stats, Turn
from games.services.table import Table
from games.stats.rating import rate
from games.stats.tally import HandPlayed


def conclude(table: Table, at: datetime | None = None) -> None:
    """For a game that has just finished. The caller saves the Game row."""
    users = User.objects.filter(pk__in=_places(table)).order_by("pk")
    list(users.select_for_update(no_key=True).values_list("pk"))
    # Stamped only once the players are locked, so that a rebuild counts games in the same order.
    table.game.finished_at = at or timezone.now()
    table.game.seats.update(finished_at=table.game.finished_at)
    count(table)
    hooks.game_finished.send(Game, table=table)


def count(table: Table) -> None:
    _add_to_stats(table)
    _add_head_to_head(table)
    if table.game.rated:
        _rate(table)


def _places(table: Table) -> dict[int, int]:
    """By user id, in seat order."""
    return {seat.user_id: seat.place for seat in table.seats if seat.user_id and seat.place}


def _add_to_stats(table: Table) -> None:
    with_bots, hands = table.game.with_bots, _hands_played(table)
    stored = Stats.objects.filter(user__in=_places(table), with_bots=with_bots)
    by_user = {stats.user_id: stats for stats in stored}
    for seat in table.seats:
        if seat.user_id and seat.place:
            stats = by_user.get(seat.user_id) or Stats(user_id=seat.user_id, with_bots=with_bots)
            tally = stats.tally
            tally.add_game(len(table.seats), seat.place, hands[seat.pk])
            stats.totals = asdict(tally)
            stats.save()


def _hands_played(table: Table) -> dict[int, list[HandPlayed]]:
    """By seat id."""
    turns = Turn.objects.filter(round__game=table.game).order_by("round__number", "number")
    stood_in: dict[int, dict[int, bool]] = defaultdict(dict)
    for number, seat_id, stand_in in turns.values_list("round__number", "seat", "stand_in"):
        stood_in[number][seat_id] = stand_in
    by_round: dict[int, list[ShownHand]] = defaultdict(list)
    shown = ShownHand.objects.filter(round__game=table.game).select_related("round")
    for hand in shown.order_by("round__number"):
        by_round[hand.round.number].append(hand)
    hands: dict[int, list[HandPlayed]] = defaultdict(list)
    for number, at_showdown in by_round.items():
        knocker = next((at for at, hand in enumerate(at_showdown) if hand.knocked), None)
        beaten = losers([hand.value for hand in at_showdown], knocker)
        for at, hand in enumerate(at_showdown):
            hands[hand.seat_id].append(
                HandPlayed(
                    cards=hand.cards,
                    value=hand.value,
                    knocked=hand.knocked,
                    held=at not in beaten,
                    lives_lost=hand.lives_lost,
                    why=hand.why,
                    lives_left=hand.lives_left,
                    own=not stood_in[number].get(hand.seat_id, False),
                )
            )
    return hands


def _add_head_to_head(table: Table) -> None:
    places, with_bots = _places(table), table.game.with_bots
    if len(places) < 2:
        return
    stored = HeadToHead.objects.filter(user__in=places, opponent__in=places, with_bots=with_bots)
    before = {(row.user_id, row.opponent_id): row for row in stored}
    rows = []
    for user_id, opponent_id in permutations(places, 2):
        old = before.get((user_id, opponent_id), HeadToHead())
        rows.append(
            HeadToHead(
                user_id=user_id,
                opponent_id=opponent_id,
                with_bots=with_bots,
                games=old.games + 1,
                ahead=old.ahead + (places[user_id] < places[opponent_id]),
                behind=old.behind + (places[user_id] > places[opponent_id]),
            )
        )
    HeadToHead.objects.bulk_create(
        rows,
        update_conflicts=True,
        unique_fields=["user", "with_bots", "opponent"],
        update_fields=["games", "ahead", "behind"],
    )


def _rate(table: Table) -> None:
    at, places = table.game.finished_at, _places(table)
    assert at is not None
    seats: dict[int | None, Seat] = {seat.user_id: seat for seat in table.seats}
    stored = Rating.objects.in_bulk(places)
    ratings = [stored.get(user_id) or Rating(user_id=user_id) for user_id in places]
    skills = rate([rating.skill for rating in ratings], list(places.values()))
    RatingChange.objects.bulk_create(
        RatingChange(
            seat=seats[rating.user_id],
            user_id=rating.user_id,
            at=at,
            before=rating.skill.points,
            after=skill.points,
            provisional=skill.provisional,
        )
        for rating, skill in zip(ratings, skills, strict=True)
    )
    for rating, skill in zip(ratings, skills, strict=True):
        rating.mu, rating.sigma = skill
        rating.games, rating.last_played_at = rating.games + 1, at
        rating.save()

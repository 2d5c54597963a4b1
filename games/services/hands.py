"""The hands shown in a stored game, and who really played each."""

from collections import defaultdict
from itertools import groupby
from operator import attrgetter

from games.engine.scoring import losers
from games.models import Game, ShownHand, Turn
from games.stats.tally import HandPlayed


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

"""Rates every game again. The model and its scale are spelt out, since today's may change."""

from itertools import groupby
from operator import itemgetter
from typing import Any

from django.db import migrations
from openskill.models import BradleyTerryPart

NEWCOMER = 25.0, 25 / 3
MODEL = BradleyTerryPart(*NEWCOMER, beta=25 / 6, tau=25 / 300, window_size=11)
BATCH = 1000


def points(mu: float) -> int:
    return round(1500 + (mu - 25) * 30)


def rate_again(apps: Any, schema_editor: Any) -> None:
    rating, change = apps.get_model("games", "Rating"), apps.get_model("games", "RatingChange")
    rows = (
        apps.get_model("games", "Seat")
        .objects.filter(game__rated=True, game__status="finished")
        .order_by("game__finished_at", "game_id", "number")
        .values_list("game_id", "game__finished_at", "pk", "user_id", "place")
    )
    ratings: dict[int, Any] = {}
    changes = []
    for (_, at), group in groupby(rows, itemgetter(0, 1)):
        *_, seat_ids, user_ids, places = zip(*group, strict=True)
        # A seat whose account was erased outright is rated as a newcomer, and not stored.
        players = [
            ratings.get(user_id) or rating(user_id=user_id, mu=NEWCOMER[0], sigma=NEWCOMER[1])
            for user_id in user_ids
        ]
        teams = [[MODEL.rating(player.mu, player.sigma)] for player in players]
        rated = MODEL.rate(teams, ranks=[float(place) for place in places])
        for seat_id, player, (new,) in zip(seat_ids, players, rated, strict=True):
            if player.user_id:
                made = change(seat_id=seat_id, user_id=player.user_id, at=at)
                made.before, made.after = points(player.mu), points(new.mu)
                made.provisional = new.sigma > 6
                changes.append(made)
                player.mu, player.sigma = new.mu, new.sigma
                player.games, player.last_played_at = player.games + 1, at
                ratings[player.user_id] = player
    for model, made in ((rating, ratings.values()), (change, changes)):
        model.objects.all().delete()
        model.objects.bulk_create(made, batch_size=BATCH)


class Migration(migrations.Migration):
    dependencies = [("games", "0010_codes_for_english")]

    operations = [migrations.RunPython(rate_again, migrations.RunPython.noop)]

"""Run in the site's own shell: lays on a tournament, and reports what was stored of it."""

import json
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from benchmarks.load.fill import sign_in
from games.engine import Rules
from games.models import Seat
from leagues.models import Kind, Night, Tournament
from leagues.tournaments.services.scheduling import Terms, lay_on


@transaction.atomic
def lay(kind: str, people: int, seating: int, playing: int, rest: int) -> None:
    """Its waits are in seconds. Nobody has entered yet."""
    users = [User.objects.create_user(f"entrant{number}") for number in range(people)]
    sessions = {user.username: sign_in(user) for user in users}
    start = timezone.now() + timedelta(days=1)
    terms = Terms(
        "Drill", start, kind, rules=Rules(lives=1), turn_seconds=15, round_seconds=playing
    )
    made = lay_on(users[0], terms, "UTC", seating_seconds=seating, break_seconds=rest)
    print(json.dumps({"page": made.get_absolute_url(), "night": made.night_id, "who": sessions}))


@transaction.atomic
def begin() -> None:
    """Brings its start forward to now."""
    Night.objects.update(starts_at=timezone.now())
    Tournament.objects.update(due_at=timezone.now())


def report() -> None:
    """Places come from the games' own seats, not from the league's results."""
    tournament = Tournament.objects.get()
    tables = [
        {
            "round": table.game_number,
            "drawn": list(table.chairs.values_list("member__name", flat=True)),
            "game": table.game_id,
            "dealt": bool(table.game and table.game.started_at),
            "places": dict(Seat.objects.filter(game=table.game_id).values_list("name", "place")),
            "results": table.results.count(),
            "by_time": bool(table.result and table.result.source == "time"),
        }
        for table in tournament.night.tables.all()
    ]
    steps = tournament.club.steps
    stored = {
        "state": tournament.state,
        "rounds": tournament.round,
        "draws": [steps.filter(kind=kind).count() for kind in (Kind.DRAWN, Kind.PUBLISHED)],
        "tables": tables,
        "trophies": dict(tournament.trophies.values_list("user__username", "place")),
    }
    print(json.dumps(stored))

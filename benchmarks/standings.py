"""The standings of 400 members after 50 nights: python -m benchmarks.standings

Everyone plays every night, and the best 30 games count. Processor time is given too, since a
busy machine stretches the clock's.
"""

import sys
import tempfile
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random

from benchmarks.site import RUNS, open_site, page_ms

MEMBERS, NIGHTS, TABLE_SIZE, BEST = 400, 50, 4, 30
TARGET_MS = 300


def fill() -> dict[str, str]:
    """Returns the addresses to time, by name."""
    from django.urls import reverse

    from leagues.models import Club, Member, Result
    from leagues.standings.services import results

    club = Club.objects.create(name="Big Club", slug="big", public=True)
    members = Member.objects.bulk_create(
        Member(club=club, name=f"Member {number}") for number in range(MEMBERS)
    )
    season, rng = club.seasons.create(name="Long season", best=BEST), Random(31)
    for week in range(NIGHTS):
        at = datetime(2025, 1, 7, 19, tzinfo=UTC) + timedelta(weeks=week)
        night = season.nights.create(starts_at=at, closes_at=at, closed=True)
        rng.shuffle(members)
        for number, start in enumerate(range(0, MEMBERS, TABLE_SIZE), 1):
            table = night.tables.create(number=number, published=True)
            order = enumerate(members[start : start + TABLE_SIZE], 1)
            places = {member.pk: place for place, member in order}
            results.stand(results.enter(table, places, Result.Source.ENTERED))
    page = reverse("standings", args=[club.slug, season.pk])
    return {"standings": page, "one row opened": f"{page}?member={members[0].pk}"}


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        open_site(Path(scratch))
        from django.db import transaction
        from django.test import Client

        with transaction.atomic():
            pages = fill()
        sys.stdout.write(f"Target: under {TARGET_MS} ms\n")
        for name, path in pages.items():
            client = Client()
            client.get(path)  # loads the templates
            started = time.process_time()
            ms = page_ms(client, path)
            processor_ms = (time.process_time() - started) * 1000 / RUNS
            sys.stdout.write(f"{name:15} {ms:6.1f} ms, {processor_ms:6.1f} ms of processor time\n")


if __name__ == "__main__":
    main()

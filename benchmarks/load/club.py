"""Run in the site's own shell: a finished game to review, and clubs to draw and import for."""

import json
from datetime import timedelta

from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from benchmarks.load.fill import sign_in
from games.models import Turn
from games.services import moves, seating
from games.services.change import changing
from leagues.models import Club, Member
from leagues.nights.services import check_in

DRAWN, SEASONS = 40, 60


def prepare() -> None:
    user = User.objects.create(username="secretary")
    game = seating.play_bots(user)
    with changing(game.id) as table:
        moves.finish(table)
    Turn.objects.filter(round__game=game).update(stand_in=False)  # as if she had played them

    club = _club(user, "draws")
    later = timezone.now() + timedelta(hours=4)
    night = club.seasons.create(name="Now").nights.create(starts_at=timezone.now(), closes_at=later)
    for number in range(DRAWN):
        check_in.check_in(night, club.members.create(name=f"Member {number}"), check_in.Way.ROOM)

    clubs = [_club(user, f"imports-{number}") for number in range(SEASONS)]
    pages = {
        "session": sign_in(user),
        "review": reverse("review", args=[game.id]),
        "draw": reverse("night_draw", args=[club.slug, night.pk]),
        "imports": [
            reverse("import_sheet", args=[each.slug, each.seasons.create(name="Past").pk])
            for each in clubs
        ],
    }
    print(json.dumps(pages))


def _club(owner: User, slug: str) -> Club:
    club = Club.objects.create(name=slug, slug=slug)
    club.members.create(name="Secretary", user=owner, role=Member.Role.OWNER)
    return club

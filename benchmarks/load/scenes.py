"""Run in the site's own shell: the people, games and clubs that the busy scenarios need."""

import json
import time
from collections.abc import Callable
from datetime import timedelta
from random import Random
from typing import Any

from django.contrib.auth.hashers import PBKDF2PasswordHasher, make_password
from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from accounts.models import Profile, User
from benchmarks.load.fill import sign_in
from games import hooks
from games.bots import BOTS, STAND_IN
from games.bots.selfplay import play_out
from games.engine.rules import MAX_SEATS_ONE_DECK
from games.models import Game, Rating, Seat, Turn
from games.models.game import new_game_id
from games.services import chat, ledger, seating
from games.services.change import changing
from leagues.models import Club, Member
from leagues.nights.services import check_in

DRAWN, SEASONS = 40, 8
RESIGNING, SIGNING_IN = 3, 30
VETERANS_GAMES = 2000
STANDING_OPEN, OPENING = 30, 12  # public tables
PASSWORD = "three of a suit"
VETERAN, LAST_WORDS = "veteran0", "That was my last card"


def prepare(names: list[str], in_lobby: int, in_queue: int) -> None:
    """Prints what each named scene's scenario needs to know, as JSON."""
    hooks.table_changed.receivers.clear()  # nobody is listening yet
    scenes: dict[str, Callable[[], Any]] = {
        "club": secretary,
        "experts-4": lambda: _against_experts(4),
        "experts-12": lambda: _against_experts(12),
        "passwords": lambda: _signing_in("new", make_password(PASSWORD)),
        "old-passwords": lambda: _signing_in("old", _pbkdf2()),
        "veteran": _veteran,
        "lobby": lambda: _lobby(in_lobby),
        "queue": lambda: _queue(in_lobby, in_queue),
    }
    with transaction.atomic():
        print(json.dumps({name: scenes[name]() for name in names}))


def _people(prefix: str, count: int, password: str = "") -> list[User]:
    users = [User(username=f"{prefix}{number}", password=password) for number in range(count)]
    User.objects.bulk_create(users)
    Profile.objects.bulk_create(Profile(user=user) for user in users)
    return users


def _play_to_the_end(game: Game) -> None:
    with changing(game.id) as table:
        steps = play_out(table.state, [BOTS[STAND_IN].choose] * len(table.seats), Random(31))
        ledger.write(table, steps, stand_in=True)


def secretary(seasons: int = SEASONS) -> dict[str, Any]:
    [user] = _people("secretary", 1)
    game = seating.play_bots(user)
    _play_to_the_end(game)
    Turn.objects.filter(round__game=game).update(stand_in=False)  # as if she had played them

    club = _club(user, "draws")
    later = timezone.now() + timedelta(hours=4)
    night = club.seasons.create(name="Now").nights.create(starts_at=timezone.now(), closes_at=later)
    for number in range(DRAWN):
        check_in.check_in(night, club.members.create(name=f"Member {number}"), check_in.Way.ROOM)

    clubs = [_club(user, f"imports-{number}") for number in range(seasons)]
    return {
        "session": sign_in(user),
        "review": reverse("review", args=[game.id]),
        "draw": reverse("night_draw", args=[club.slug, night.pk]),
        "imports": [
            reverse("import_sheet", args=[each.slug, each.seasons.create(name="Past").pk])
            for each in clubs
        ],
    }


def _club(owner: User, slug: str) -> Club:
    club = Club.objects.create(name=slug, slug=slug)
    club.members.create(name="Secretary", user=owner, role=Member.Role.OWNER)
    return club


def _against_experts(seats: int) -> list[tuple[str, str]]:
    games, rules = [], {"decks": 2} if seats > MAX_SEATS_ONE_DECK else {}
    for user in _people(f"resigner{seats}-", RESIGNING):
        game = seating.open_table(user, size=seats, house_rules=rules)
        for _ in range(seats - 1):
            seating.add_bot(game.id, user.pk, "expert")
        seating.start(game.id, user.pk)
        games.append((sign_in(user), game.id))
    return games


def _pbkdf2() -> str:
    hasher = PBKDF2PasswordHasher()
    return hasher.encode(PASSWORD, hasher.salt())


def _signing_in(prefix: str, stored: str) -> dict[str, Any]:
    users = _people(prefix, SIGNING_IN, stored)
    forms = [{"login": user.username, "password": PASSWORD} for user in users]
    return {"page": reverse("account_login"), "forms": forms}


def _veteran() -> dict[str, Any]:
    """One game is played, and its row and seats are copied. Half of the copies keep the chat."""
    user, *others = _people("veteran", 4, make_password(PASSWORD))
    game = seating.open_table(user, size=4)
    for other in others:
        seating.join(game.id, other)
    seating.start(game.id, user.pk)
    for _ in range(3):
        chat.say(game.id, user.pk, LAST_WORDS)
        chat.say(game.id, others[0].pk, "So you say")
    _play_to_the_end(game)

    row = Game.objects.values().get(pk=game.pk) | {"round_id": None}
    copies = Game.objects.bulk_create(
        Game(**row | {"id": new_game_id(), "chat": row["chat"] if number % 2 else []})
        for number in range(VETERANS_GAMES - 1)
    )
    seats = list(game.seats.values())
    Seat.objects.bulk_create(
        Seat(**seat | {"id": None, "game_id": copy.id}) for copy in copies for seat in seats
    )
    form = {"password": PASSWORD}
    return {"session": sign_in(user), "page": reverse("account_delete"), "form": form}


def wait_until_forgotten() -> None:
    named = Seat.objects.filter(name=VETERAN)
    quoted = Game.objects.filter(chat__icontains=LAST_WORDS)
    for _ in range(60):
        if not named.exists() and not quoted.exists():
            return
        time.sleep(1)
    raise SystemExit("The deleted account's name or chat is still stored.")


def _at_home(prefix: str, count: int) -> list[str]:
    """The list of open tables is full from the start, since that is the most to send."""
    people = _people(prefix, count)
    for host in people[:STANDING_OPEN]:
        game = seating.open_table(host, size=4, public=True)
        game.seats.update(seen_at=timezone.now() + timedelta(days=1))  # or it would leave the list
    return [sign_in(user) for user in people]


def _lobby(count: int) -> dict[str, Any]:
    parties = [_people(f"party{number}-", 4) for number in range(OPENING)]
    return {
        "people": _at_home("idler", count),
        "parties": [[sign_in(user) for user in party] for party in parties],
    }


def _queue(at_home: int, in_queue: int) -> dict[str, Any]:
    seekers, rng = _people("seeker", in_queue), Random(31)
    Rating.objects.bulk_create(
        Rating(user=user, mu=rng.gauss(25, 5), last_played_at=timezone.now()) for user in seekers
    )
    return {"people": _at_home("onlooker", at_home), "seekers": [sign_in(user) for user in seekers]}

"""Run in the site's own shell: lays tables of four people, each part-way through a game."""

import json
from importlib import import_module
from itertools import islice
from random import Random

from django.conf import settings
from django.contrib import auth
from django.db import transaction

from accounts.models import Profile, User
from benchmarks.load.players import KNOCK_FROM
from games import hooks
from games.bots.selfplay import play_out
from games.engine import KNOCK, PILE, STOCK, Action, View, hand_value
from games.engine.cards import without
from games.engine.scoring import best_three
from games.models import Game, Seat
from games.services import ledger, seating
from games.services.change import changing

SEATS = 4


def lay_tables(count: int, turn_seconds: int, staggered: bool) -> None:
    """Prints each table's id and its players' session keys, as JSON."""
    hooks.table_changed.receivers.clear()  # nobody is listening yet
    rng = Random(31)
    with transaction.atomic():
        laid = Game.objects.count()  # so that a later call's players have names of their own
        tables = [_lay(laid + n, turn_seconds, rng if staggered else None) for n in range(count)]
    print(json.dumps(tables))


def _lay(number: int, turn_seconds: int, rng: Random | None) -> tuple[str, list[str]]:
    users = User.objects.bulk_create(User(username=f"player{number}-{n}") for n in range(SEATS))
    Profile.objects.bulk_create(Profile(user=user) for user in users)
    game = Game.objects.create(host=users[0], size=SEATS, turn_seconds=turn_seconds)
    Seat.objects.bulk_create(
        Seat(game=game, number=n, user=user, name=user.name) for n, user in enumerate(users)
    )
    seating.start(game.id, users[0].pk)
    if rng:
        _play_part(game, rng)
    return game.id, [sign_in(user) for user in users]


def _play_part(game: Game, rng: Random) -> None:
    """So that showdowns and endings come as often in a short run as in a long one."""
    with changing(game.id) as table:
        steps = list(play_out(table.state, [_plain_play] * SEATS, rng))
        ledger.write(table, islice(steps, rng.randrange(len(steps))), stand_in=False)


def _plain_play(view: View, rng: Random) -> Action:
    """As `Player.choose` will go on. A change of style would bring a rush of knocks."""
    hand, rules = view.hand, view.rules
    if view.draw:
        return max(view.legal, key=lambda move: hand_value(without(hand, move.card), rules))
    value = hand_value(hand, rules)
    if KNOCK in view.legal and value >= KNOCK_FROM:
        return KNOCK
    return PILE if hand_value(best_three((*hand, view.pile[-1]), rules), rules) > value else STOCK


def sign_in(user: User) -> str:
    session = import_module(settings.SESSION_ENGINE).SessionStore()
    session[auth.SESSION_KEY] = str(user.pk)
    session[auth.BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[0]
    session[auth.HASH_SESSION_KEY] = user.get_session_auth_hash()
    session.create()
    return str(session.session_key)

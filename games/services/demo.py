"""A site to look round: made-up players, whose games are really played through the engine."""

import secrets
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from random import Random

from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import Group
from django.db import transaction
from django.utils import timezone

from accounts.models import GUEST_PREFIX, User
from core.refusal import Refusal
from games.bots import STAND_IN, steady
from games.bots.selfplay import Chooser, play_out
from games.engine import Action, Rules, View, new_game
from games.models import Game, Seat
from games.models.game import likeness
from games.services import ledger, results
from games.services.seating import BOT_NAMES
from games.services.table import GameTable

GROUP = "Demo players"
FIRST_NAMES = (
    "Rosa", "Walter", "Mina", "Dave", "Zoe", "Tom", "Priya", "Leo", "Ana", "Kit", "Bea", "Jorg",
    "Siobhan", "Omar", "Ines", "Noah", "Yuki", "Femi", "Greta", "Hugo", "Isla", "Jonas", "Kemi",
    "Lars",
)  # fmt: skip
# The first dozen play most rated games, so that their ratings settle and reach the leaderboard.
REGULARS, REGULARS_SHARE = 12, 0.9
RATED_SHARE = 0.4
GAMES_EACH = 100  # the number of players grows with the number of games
SIZES = {2: 10, 3: 5, 4: 4, 6: 1}
OLDEST = timedelta(days=365)
BATCH = 50


def check_no_real_users() -> None:
    if User.objects.exclude(groups__name=GROUP).exists():
        raise Refusal(
            "This site has real users, so the demo will not add to it. "
            "Set THIRTYONE_DATA_DIR to an empty folder and try again.",
            "real_users",
        )


@transaction.atomic
def make_players(games: int) -> list[User]:
    """The first is the one to sign in as. Only they get a password, from `new_password`."""
    group, _ = Group.objects.get_or_create(name=GROUP)
    players, joined = [], timezone.now() - OLDEST - timedelta(days=1)
    for number in range(max(len(FIRST_NAMES), games // GAMES_EACH)):
        lap, at = divmod(number, len(FIRST_NAMES))
        username = f"{FIRST_NAMES[at]}{lap + 1 if lap else ''}"
        player = User.objects.filter(username=username).first()
        players.append(player or User.objects.create_user(username, date_joined=joined))
    group.user_set.add(*players)
    return players


def make_guest() -> User:
    fields = {"guest": True, "display_name": "Grandad", "password": make_password(None)}
    guest, _ = User.objects.get_or_create(username=f"{GUEST_PREFIX}demo", defaults=fields)
    guest.groups.add(Group.objects.get_or_create(name=GROUP)[0])
    return guest


@transaction.atomic
def add_guest(players: Sequence[User], rng: Random) -> None:
    """Who has played one game with the first two."""
    if not (guest := make_guest()).seats.exists():
        quick = Game(house_rules=Rules(lives=1).to_dict())
        play_game(quick, [players[0], guest, players[1]], timezone.now(), rng)


def new_password(player: User) -> str:
    password = secrets.token_hex(6)
    player.set_password(password)
    player.save(update_fields=["password"])
    return password


def play_games(
    players: Sequence[User], count: int, rng: Random, first_plays_every: int = 4
) -> Iterator[int]:
    """Yields how many are done. They are dated evenly from the newest game there is until now."""
    now = timezone.now()
    newest = Game.objects.exclude(finished_at=None).order_by("-finished_at").first()
    since = (newest and newest.finished_at) or now - OLDEST
    for start in range(0, count, BATCH):
        numbers = range(start, min(count, start + BATCH))
        with transaction.atomic():
            for number in numbers:
                (size,) = rng.choices(list(SIZES), list(SIZES.values()))
                first = [players[0]] if number % first_plays_every == 0 else []
                kind = rng.random()
                regulars = kind < RATED_SHARE * REGULARS_SHARE
                others = players[1:REGULARS] if regulars else players[1:]
                people = first + rng.sample(others, size - len(first))
                _casual_game(kind, people, since + (now - since) * (number + 1) / count, rng)
        yield numbers.stop


def _casual_game(kind: float, people: list[User], at: datetime, rng: Random) -> None:
    """`kind`, from 0 to 1, picks a rated game, a quick one or one against bots."""
    if kind < RATED_SHARE:
        play_game(Game(rated=True, counts=True, turn_seconds=30, public=True), people, at, rng)
    elif kind < 0.8:
        play_game(Game(house_rules=Rules(lives=1).to_dict(), public=kind < 0.6), people, at, rng)
    else:
        play_game(Game(with_bots=True), [people[0], *[None] * (len(people) - 1)], at, rng)


def play_game(game: Game, people: Sequence[User | None], at: datetime, rng: Random) -> GameTable:
    """Play and store a whole game that ends at this moment. None is a bot's seat."""
    game.size, game.host = len(people), people[0]
    game.created_at = game.started_at = at - timedelta(minutes=4 * len(people))
    game.save(force_insert=True)
    seats = [
        Seat(game=game, number=number, user=user, **likeness(user))
        if user
        else Seat(game=game, number=number, bot=STAND_IN, name=BOT_NAMES[number - 1])
        for number, user in enumerate(people)
    ]
    table = GameTable(game, Seat.objects.bulk_create(seats))
    table.state = new_game(game.rules, game.size)
    choosers = [_style_of(user) if user else steady.choose for user in people]
    ledger.write(table, play_out(table.state, choosers, rng), stand_in=False)
    results.conclude(table, at)
    game.save()
    return table


def _style_of(player: User) -> Chooser:
    """Steady with slips, some players' more often than others', so that ratings spread."""
    slips = Random(player.username).uniform(0.01, 0.1)

    def choose(view: View, rng: Random) -> Action:
        return rng.choice(view.legal) if rng.random() < slips else steady.choose(view, rng)

    return choose

"""The daily deal: playing it, and scoring it. A game's `lesson_key` is its day."""

from datetime import date
from random import Random
from typing import Any

from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone

from accounts.models import User
from games.bots import BOTS
from games.engine import Rules, State, deal, full_deck, new_game, next_dealer, view_for
from games.engine.steps import shuffle_and_move
from games.learning import starting
from games.models import DailyDeal, DailyEntry, Game, Seat
from games.models.game import SET_ROUNDS
from games.services import lessons, moves
from games.services.change import changing
from games.services.table import GameTable

LESSON = Game.Lesson.DAILY
ROUNDS = SET_ROUNDS[LESSON]
OPPONENTS = ("steady", "expert")
# Enough that nobody is out before the last hands are shown, which would change the deals.
RULES = Rules(lives=9)


def today() -> date:
    return timezone.now().date()


def is_over(day: date) -> bool:
    return timezone.now() >= lessons.day_closes(day)


def play(user: User) -> Game:
    """Their one game of the day, new or not."""
    day = today()
    if not DailyDeal.objects.filter(day=day).exists():
        DailyDeal.objects.bulk_create([_shuffle(day, moves.rng)], ignore_conflicts=True)
    with transaction.atomic():
        user.lock()
        if entry := entry_of(user.pk, day):
            return entry.seat.game
        options = {"lesson": LESSON, "lesson_key": day.isoformat(), "house_rules": RULES.to_dict()}
        game = starting.start(user, OPPONENTS, **options)
        DailyEntry.objects.create(deal_id=day, user=user, seat=game.seats.get(user=user))
    return game


def entry_of(user_id: int | None, day: date) -> DailyEntry | None:
    entries = DailyEntry.objects.select_related("seat__game").defer("seat__game__snapshot")
    return entries.filter(deal=day, user=user_id).first() if user_id else None


def _shuffle(day: date, rng: Random) -> DailyDeal:
    """Expert plays the cards as they are shuffled. A deal that needs no play is shuffled again."""
    state, levels = new_game(RULES, 1 + len(OPPONENTS)), ("expert", *OPPONENTS)
    decks: list[str] = []
    lost = []
    while len(decks) < ROUNDS:
        deck, dealer = rng.sample(full_deck(), len(full_deck())), next_dealer(state)
        dealt = deal(state, deck, len(OPPONENTS) if dealer is None else dealer)
        if dealt.to_play is not None:
            state = _play_round(dealt, levels, rng)
            assert state.round is not None
            assert state.round.showdown is not None
            decks.append(" ".join(deck))
            lost.append(state.round.showdown.lost[0])
    return DailyDeal(day, decks, lost)


def _play_round(state: State, levels: tuple[str, ...], rng: Random) -> State:
    while (seat := state.to_play) is not None:
        action = BOTS[levels[seat]].choose(view_for(state, seat), rng)
        state = shuffle_and_move(state, seat, action, rng).state
    return state


def score(table: GameTable, **_: Any) -> None:
    if table.game.lesson != LESSON:
        return
    seat = table.seats[0]
    if not (seat.resigned or is_over(table.game.day)):
        DailyEntry.objects.filter(seat=seat).update(lives_lost=sum(lost_by_round(seat)))


def lost_by_round(seat: Seat) -> list[int]:
    return list(seat.hands.order_by("round__number").values_list("lives_lost", flat=True))


def may_see_cards(day: date, user_id: int | None) -> bool:
    """Resigning is not playing, or it would be a quick way to the cards."""
    played = DailyEntry.objects.filter(deal=day, user=user_id, lives_lost__isnull=False)
    return user_id is not None and (is_over(day) or played.exists())


def opens(table: GameTable, user_id: int | None) -> bool:
    """Whether someone else's finished daily deal may be looked back on by this person."""
    if table.game.lesson != LESSON or not table.finished:
        return False
    listed = DailyEntry.objects.filter(
        seat=table.seats[0], user__is_active=True, user__profile__private=False
    )
    return may_see_cards(table.game.day, user_id) and listed.exists()


def merge(user: User, guest: User) -> None:
    """Of two goes at one deal, the first to be played through counts, and the other is closed."""
    both = DailyEntry.objects.filter(
        user__in=[user, guest], deal__in=guest.daily_entries.values("deal")
    )
    ended = F("seat__finished_at").asc(nulls_last=True)
    days = set()
    for entry in both.alias(unscored=Q(lives_lost=None)).order_by("unscored", ended, "pk"):
        if entry.deal_id in days:
            entry.delete()
            with changing(entry.seat.game_id) as table:
                table.game.status = Game.Status.CLOSED if table.playing else table.game.status
        days.add(entry.deal_id)
    guest.daily_entries.update(user=user)

"""The near side of the table: one viewer's prompt, cards and buttons."""

from functools import lru_cache

from django.utils.safestring import mark_safe

from accounts.models import User
from games.display.centre import centre
from games.display.markup import GAP, action_button, card_face, prompt_line, sends
from games.display.prompt import prompt
from games.display.regions import Regions, render, render_cached
from games.engine import KNOCK, STOCK, Hand, Kind, Rules, View, discard
from games.engine.cards import SUIT_NAMES, card_name
from games.engine.scoring import best_three, best_value, cards_that_count
from games.models import Game
from games.services import pausing
from games.services.lessons import LADDER_STEPS
from games.services.rematch import Outlook
from games.services.table import GameTable

LABELS = {
    "resume": "Resume",
    "im-back": "I'm back",
    "ready": "Ready",
    "knock": "Knock",
    "stand": "Stand",
}


def regions(table: GameTable, view: View, rematch: Outlook | None = None) -> Regions:
    drawn = {
        "prompt": _prompt(table, view, rematch),
        **cards(table, view),
        "actions": _actions(table, view) if table.playing else _after(table, view, rematch),
    }
    if STOCK in view.legal or (table.finished and view.seat is not None):
        drawn["centre"] = centre(table, view)
    return drawn


def _prompt(table: GameTable, view: View, rematch: Outlook | None) -> str:
    headline, detail, your_turn = prompt(table, view, rematch)
    return prompt_line(headline, detail, your_turn=your_turn)


def cards(table: GameTable, view: View) -> Regions:
    if view.seat is None:
        return {"hand": "", "worth": ""}
    hand, seat = view.hand, view.seat
    if any(action.kind is Kind.DISCARD for action in view.legal):
        shown = _to_discard(view, table.game.version)
    else:
        shown = _held(hand, view.rules, gap=len(hand) == 3 and view.to_play is not None)
    lives = view.lives[seat], view.start_lives[seat]
    return {"hand": shown, "worth": _worth(hand, view.rules, *lives, dealer=view.dealer == seat)}


def _counting(hand: Hand, rules: Rules) -> Hand:
    return hand and cards_that_count(best_three(hand, rules), rules)


# A move changes one hand, so the others are as they were last drawn.
@lru_cache(maxsize=8192)
def _held(hand: Hand, rules: Rules, *, gap: bool) -> str:
    counting = _counting(hand, rules)
    return mark_safe(" ".join([card_face(card, card in counting) for card in hand] + [GAP] * gap))


def _to_discard(view: View, version: int) -> str:
    counting, buttons = _counting(view.hand, view.rules), []
    for number, card in enumerate(view.hand, 1):
        command = f"move:{version}:{discard(card)}" if discard(card) in view.legal else ""
        buttons.append(
            f'<button id="card-{number}" aria-label="Discard the {card_name(card)}" '
            f"{sends(command)}>{card_face(card, card in counting)}</button>"
        )
    return mark_safe(" ".join(buttons))


@lru_cache(maxsize=8192)
def _worth(hand: Hand, rules: Rules, lives: int | None, start_lives: int, *, dealer: bool) -> str:
    suits = {card[1] for card in _counting(hand, rules)}
    return render_cached(
        "table/worth",
        value=best_value(hand, rules) if hand else None,
        suit=SUIT_NAMES[suits.pop()] if len(suits) == 1 else "",
        lives=lives,
        start_lives=start_lives,
        dealer=dealer,
    )


def _after(table: GameTable, view: View, rematch: Outlook | None) -> str:
    may_look_back = table.finished and (view.seat is not None or table.open_to(None))
    if table.game.tournament_link:
        return _to_the_tournament(table, may_look_back=may_look_back)
    if table.game.lesson and view.seat is not None:
        return _after_a_lesson(table)
    return render_cached(
        "table/after",
        game_id=table.game.id,
        may_look_back=may_look_back,
        in_group=table.finished and table.in_group,
        may_keep=table.finished and view.seat is not None and len(table.people) > 1,
        club_link=_club_link(table, view),
        seated=view.seat is not None,
        rematch=rematch in (Outlook.UNASKED, Outlook.OPEN),
    )


def _after_a_lesson(table: GameTable) -> str:
    game = table.game
    rooms = Game.objects.filter(pk=game.room_id, status__in=Game.UNFINISHED)
    return render(
        "table/after_a_lesson",
        game=game,
        finished=table.finished,
        won=table.seats[0].place == 1,
        at_the_top=game.step == LADDER_STEPS,
        room_waits=game.room_id and rooms.exists(),
    )


def _club_link(table: GameTable, view: View) -> str:
    """Not for a player who has since left a private club."""
    if not (table.finished and table.game.event_id) or view.seat is None:
        return ""
    return table.game.event_title(User(pk=table.seats[view.seat].user_id)).link


def _to_the_tournament(table: GameTable, *, may_look_back: bool = False) -> str:
    if not (link := table.game.tournament_link):
        return ""
    return render_cached(
        "table/tournament",
        link=link,
        over=not table.playing,
        game_id=table.game.id if may_look_back else "",
    )


def _actions(table: GameTable, view: View) -> str:
    if view.seat is None or table.game.playing_out:
        return _to_the_tournament(table)
    seat = table.seats[view.seat]
    if table.game.paused:
        return _button("resume", "resume", pausing.may_resume(table, seat))
    if seat not in table.people_in:
        return _to_the_tournament(table)
    if seat.away:
        return _button("im-back", "back", enabled=True)
    if view.showdown:
        return _button("ready", f"ready:{view.round_number}", seat in table.not_ready)
    if view.knocker is None:
        return _button("knock", f"move:{table.game.version}:knock", KNOCK in view.legal)
    return _button("stand", f"move:{table.game.version}:stand", STOCK in view.legal)


def _button(name: str, command: str, enabled: bool) -> str:
    return action_button(name, LABELS[name], command if enabled else "")

"""The near side of the table: one viewer's prompt, cards and buttons."""

from django.utils.safestring import mark_safe

from games.display.centre import centre
from games.display.markup import card_face
from games.display.prompt import prompt
from games.display.regions import Regions, fill_in, render_cached
from games.engine import KNOCK, STOCK, Hand, Kind, View, discard, hand_value
from games.engine.cards import SUIT_NAMES
from games.engine.scoring import best_three, cards_that_count
from games.services import pausing
from games.services.table import GameTable


def regions(table: GameTable, view: View) -> Regions:
    drawn = {
        "prompt": _prompt(table, view),
        **cards(table, view),
        "actions": _actions(table, view),
    }
    if STOCK in view.legal:
        drawn["centre"] = centre(table, view)
    return drawn


def _prompt(table: GameTable, view: View) -> str:
    headline, detail, your_turn = prompt(table, view)
    return fill_in("table/prompt", {"headline": headline, "detail": detail}, your_turn=your_turn)


def cards(table: GameTable, view: View) -> Regions:
    best = best_three(view.hand, view.rules) if view.hand else ()
    counting = best and cards_that_count(best, view.rules)
    return {"hand": _hand(table, view, counting), "worth": _worth(view, best, counting)}


def _hand(table: GameTable, view: View, counting: Hand) -> str:
    if any(action.kind is Kind.DISCARD for action in view.legal):
        shown = [
            fill_in(
                "table/discard",
                {"version": table.game.version if discard(card) in view.legal else None},
                number=number,
                card=card,
                counts=card in counting,
            )
            for number, card in enumerate(view.hand, 1)
        ]
    else:
        shown = [card_face(card, card in counting) for card in view.hand]
    if len(view.hand) == 3 and view.to_play is not None:
        shown.append('<i class="card gap"></i>')
    return mark_safe(" ".join(shown))


def _worth(view: View, best: Hand, counting: Hand) -> str:
    if view.seat is None:
        return ""
    suits = {card[1] for card in counting}
    return render_cached(
        "table/worth",
        value=hand_value(best, view.rules) if best else None,
        suit=SUIT_NAMES[suits.pop()] if len(suits) == 1 else "",
        lives=view.lives[view.seat],
        start_lives=view.start_lives[view.seat],
        dealer=view.dealer == view.seat,
    )


def _actions(table: GameTable, view: View) -> str:
    if not table.playing:
        rematch = table.finished and view.seat is not None
        return render_cached(
            "table/after", game_id=table.game.id, finished=table.finished, rematch=rematch
        )
    if view.seat is None:
        return ""
    seat = table.seats[view.seat]
    if table.game.paused:
        # Whether a game that counts may resume depends on the hour, so the service says.
        return _button("Resume", "resume", table.game.counts or pausing.may_resume(table, seat))
    if seat not in table.people_in:
        return ""
    if seat.away:
        return _button("I'm back", "back", enabled=True)
    if view.showdown:
        return _button("Ready", f"ready:{view.round_number}", seat in table.not_ready)
    if view.knocker is None:
        return _button("Knock", f"move:{table.game.version}:knock", KNOCK in view.legal)
    return _button("Stand", f"move:{table.game.version}:stand", STOCK in view.legal)


def _button(label: str, command: str, enabled: bool) -> str:
    return fill_in("table/action", {"command": command if enabled else ""}, label=label)

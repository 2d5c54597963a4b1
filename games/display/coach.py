"""What the coach says in a first game. It goes by the cards in hand, so no move can lose it."""

from typing import NamedTuple

from django.utils.html import format_html

from games.display.markup import card_word
from games.display.regions import render
from games.display.words.lists import points
from games.engine import KNOCK, PILE, STOCK, Action, Kind, View, discard, hand_value
from games.engine.cards import POINTS, without
from games.engine.scoring import THIRTY_ONE, best_value
from games.models import Game
from games.services.lessons import ROUND_OF_THE_KNOCK
from games.services.table import GameTable

WORTH_A_KNOCK = 27
WORTH_TAKING = 4  # points gained
AIMS = {1: "Collect one suit", 2: "Survive a knock", 3: "Make 31"}


class Tip(NamedTuple):
    title: str
    sentence: str
    action: Action | None = None  # to point at


def coach(table: GameTable, view: View) -> str:
    begun = Game.objects.filter(pk=table.game.room_id, status=Game.Status.PLAYING)
    if table.game.room_id and begun.filter(seats__user=table.seats[0].user_id).exists():
        return render("table/coach", called=True)
    if not table.playing or table.game.paused:
        return ""
    given = tip(view, table.seats[1].name)
    return render("table/coach", tip=given, point=pointer(given.action, view))


def pointer(action: Action | None, view: View) -> str:
    """The name by which coach.css lights up the card or button for this move."""
    if action is None or action.card is None:
        return action.kind if action else ""
    return f"card-{view.hand.index(action.card) + 1}"


def tip(view: View, bot: str) -> Tip:
    aim = AIMS[view.round_number]
    if view.showdown:
        return _showdown(view)
    if not view.legal:
        if view.knocker == view.seat:
            return Tip("Knock", f"{bot} gets one last turn. Then the hands are shown.")
        return Tip(aim, "Watch the pile. Whatever is thrown there, you may take.")
    if view.draw:
        return _discard(view, aim)
    return _turn(view, aim, bot)


def _showdown(view: View) -> Tip:
    assert view.showdown is not None
    assert view.seat is not None
    if view.showdown.lost[view.seat]:
        return Tip("Never mind", "It is only practice. Tap Ready for a new deal.")
    return Tip("Well played", "Your lives are safe. Tap Ready for a new deal.")


def _discard(view: View, aim: str) -> Tip:
    assert view.draw is not None
    card = max(
        (action.card for action in view.legal if action.card),
        key=lambda each: (hand_value(without(view.hand, each), view.rules), -POINTS[each]),
    )
    left = hand_value(without(view.hand, card), view.rules)
    if left == THIRTY_ONE:
        sentence = "Throw the {card} and you hold 31, which wins the round at once."
    elif card == view.hand[-1]:
        sentence = "The {card} is no help, so throw it straight back. You keep {left}."
    else:
        sentence = "You may keep only three cards. Throw the {card}, and you hold {left}."
    title = "Take from the pile" if view.draw.kind is Kind.PILE and view.round_number == 1 else aim
    return Tip(title, format_html(sentence, card=card_word(card), left=points(left)), discard(card))


def _turn(view: View, aim: str, bot: str) -> Tip:
    top = view.pile[-1]
    now, taken = hand_value(view.hand, view.rules), best_value((*view.hand, top), view.rules)
    turns = sum(turn.seat == view.seat for turn in view.turns)

    def say(title: str, sentence: str, action: Action) -> Tip:
        facts = {"bot": bot, "card": card_word(top), "now": points(now), "taken": points(taken)}
        return Tip(title, format_html(sentence, **facts), action)

    if taken == THIRTY_ONE:
        return say(AIMS[3], "The {card} on the pile makes 31. Take it!", PILE)
    if KNOCK in view.legal and now >= WORTH_A_KNOCK:
        return say(
            "Knock", "{now} is a strong hand. Knock, and the lowest hand loses a life.", KNOCK
        )
    if taken - now >= WORTH_TAKING:
        lift = "The {card} on the pile lifts you from {now} to {taken}. Take it."
        return say("Take from the pile", lift, PILE)
    if view.knocker is not None:
        last = "{bot} knocked, so this is your last turn. Draw, and try not to be lowest."
        return say(AIMS[ROUND_OF_THE_KNOCK], last, STOCK)
    if turns:
        return say(aim, "You hold {now}, and the {card} adds too little. Draw again.", STOCK)
    if view.round_number == 1:
        return say(aim, "Only cards of one suit add up, so you hold {now}. Draw a card.", STOCK)
    return say(
        aim, "An ace is 11 and a picture 10, so you hold {now}. Draw, and hope for 31.", STOCK
    )

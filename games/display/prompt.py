"""What the table says to one viewer: what is happening, and what they can do."""

from typing import NamedTuple

from django.utils.html import format_html

from games.display.markup import card_word
from games.display.words.lists import listed, lives, ordinal
from games.engine import KNOCK, Kind, View, hand_value
from games.models import Game
from games.services import pausing
from games.services.rematch import Outlook
from games.services.table import GameTable

REMATCH = {
    Outlook.OPEN: "A rematch is on. Tap Play again to go to it.",
    Outlook.PLAYED: "The rematch has been played.",
    Outlook.SHUT: "The rematch has no seat for you.",
}


class Prompt(NamedTuple):
    headline: str
    detail: str = ""
    your_turn: bool = False


def prompt(table: GameTable, view: View, rematch: Outlook | None = None) -> Prompt:
    if table.finished:
        return _end(table, view, rematch)
    if not table.playing:
        return Prompt("Closed")
    if table.game.playing_out:
        return Prompt("Nearly over", "The bots are playing out the rest.")
    if table.game.paused:
        return Prompt("Paused", _paused(table, view))
    if view.seat is not None and view.lives[view.seat] is not None:
        seat = table.seats[view.seat]
        if seat.resigned:
            return Prompt("You have resigned", "The stand-in plays out this round.")
        if seat.away:
            return Prompt("You are away", "The stand-in plays for you until you are back.")
    if view.to_play is None:
        return _showdown(table, view)
    if view.legal:
        return _your_turn(table, view)
    return Prompt(f"{table.names[view.to_play]} to play", _meanwhile(table, view))


def _paused(table: GameTable, view: View) -> str:
    if view.seat is not None and pausing.may_resume(table, table.seats[view.seat]):
        return "Tap Resume when everyone is ready."
    if view.seat is None:
        return "You are watching."
    if table.game.paused_by_organiser:
        return "Waiting for an organiser to resume, for a day at most."
    host = table.seat_of(table.game.host_id)
    if table.game.counts:
        return "Waiting for everyone to be back, for a day at most."
    return f"Waiting for {host}, for a day at most."


def _your_turn(table: GameTable, view: View) -> Prompt:
    if view.draw:
        stuck = view.draw.kind is Kind.PILE and len(view.legal) < len(set(view.hand))
        detail = "Tap any card but the one you took." if stuck else "Tap the card to throw away."
        return Prompt("Discard a card", detail, your_turn=True)
    top = card_word(view.pile[-1])
    if view.knocker is not None:
        knocker = table.names[view.knocker]
        detail = format_html("{} knocked. Draw, take the {}, or stand.", knocker, top)
        return Prompt("Your last turn", detail, your_turn=True)
    least = view.rules.knock_minimum
    if KNOCK in view.legal:
        detail = format_html("Draw, take the {}, or knock.", top)
    elif hand_value(view.hand, view.rules) < least:
        detail = format_html("Draw, or take the {}. A knock needs {} or more.", top, least)
    else:
        detail = format_html("Draw, or take the {}. No knocks until all have played.", top)
    return Prompt("Your turn", detail, your_turn=True)


def _meanwhile(table: GameTable, view: View) -> str:
    if view.knocker is not None:
        knocker = "You" if view.knocker == view.seat else table.names[view.knocker]
        return f"{knocker} knocked. These are the last turns."
    if view.seat is None:
        return "You are watching." if table.attended else "You are watching. No player is here."
    if view.hand and table.seats[view.seat].timeouts:
        return "You ran out of time, so the stand-in played."
    return "" if view.hand else "You are out, and watching."


def _showdown(table: GameTable, view: View) -> Prompt:
    waiting = ["you" if seat.number == view.seat else seat.label for seat in table.not_ready]
    if not waiting:
        detail = "Next deal in a moment."
    elif waiting == ["you"] and len(table.people_in) == 1:
        detail = "Next deal when you are ready."
    elif len(waiting) <= 2:
        detail = f"Next deal is waiting for {listed(waiting)}."
    else:
        people = len(table.people_in)
        detail = f"Next deal when everyone is ready: {people - len(waiting)} of {people}."
    return Prompt(_fate(view), detail)


def _fate(view: View) -> str:
    if view.seat is None or not view.hand or view.showdown is None:
        return "Showdown"
    if view.lives[view.seat] is None:
        return "You’re out"
    lost = view.showdown.lost[view.seat]
    return f"You lose {lives(lost)}" if lost else "You’re safe"


def _end(table: GameTable, view: View, rematch: Outlook | None) -> Prompt:
    place = None if view.seat is None else table.seats[view.seat].place
    if place is None:
        return Prompt("Game over")
    if table.game.lesson == Game.Lesson.DAILY:
        return Prompt("That was the daily deal")
    detail = REMATCH.get(rematch or Outlook.UNASKED, "")
    if place == 1 and table.state.places.count(1) > 1:
        return Prompt("You share the win!", detail)
    return Prompt("You win!" if place == 1 else f"You finished {ordinal(place)}", detail)

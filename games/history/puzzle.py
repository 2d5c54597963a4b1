"""One decision of a finished game, set out again with the live table's own regions."""

from games.display import hand, log, seats
from games.display.centre import piles_or_verdict
from games.display.markup import action_button, prompt_line
from games.display.regions import Regions, render
from games.display.words.advice import move_made, move_name, why
from games.display.words.verdict import Verdict
from games.engine import KNOCK, STAND, Action, View
from games.engine.errors import Malformed
from games.review.judging import Judgement, Mark
from games.services.table import GameTable


def answer_in(command: str, view: View) -> Action | None:
    """The legal move, if any, that one of the table's buttons sent."""
    try:
        action = Action.parse(command[:100].rpartition(":")[2])
    except Malformed:
        return None
    return action if action in view.legal else None


def question(table: GameTable, puzzle: Judgement, *, misread: bool) -> Regions:
    view = puzzle.view
    if misread:
        detail = "That is not a move you can make here. Choose another."
    elif view.draw:
        detail = "Tap the card to discard."
    elif view.knocker is not None:
        detail = f"{table.names[view.knocker]} has knocked: this is the last turn."
    else:
        detail = "Draw, take or knock." if KNOCK in view.legal else "Draw or take."
    return regions(table, view) | {
        "centre": piles_or_verdict(table, view),
        "prompt": prompt_line("Find the best move", detail, your_turn=True),
        "actions": _knock_or_stand(table, view),
    }


def outcome(table: GameTable, puzzle: Judgement, answer: Action) -> Regions:
    view, advice, names = puzzle.view, puzzle.advice, table.names
    assert view.seat is not None
    tried = puzzle.instead(answer)
    headline = {Mark.BEST: "Right", Mark.CLOSE: "Close"}.get(tried.mark, "Not the best")
    right = tried.mark is Mark.BEST
    reason = why(view, advice, puzzle.played if right else tried.played, names)
    if not right:
        reason = f"Best: {move_name(advice.best, view)}. {reason}"
    then = "did the same" if tried.played == puzzle.played else move_made(puzzle.played, view)
    chosen = f"You {move_made(tried.played, view)}. In the game, {names[view.seat]} {then}."
    return regions(table, view._replace(legal=())) | {
        "centre": render("table/verdict", verdict=Verdict(headline, reason)),
        "prompt": prompt_line("Your answer", chosen, your_turn=False),
    }


def regions(table: GameTable, view: View) -> Regions:
    entries = log.round_so_far(table, view)[::-1]
    return {
        **seats.seats(table, view),
        **hand.cards(table, view),
        "log": render("replay/log", entries=entries),
    }


def _knock_or_stand(table: GameTable, view: View) -> str:
    action = KNOCK if view.knocker is None else STAND
    command = f"move:{table.game.version}:{action}" if action in view.legal else ""
    return action_button(action.kind, hand.LABELS[action.kind], command)

"""A puzzle's answer on the table: the best move lit up, and why."""

from games.display import coach
from games.display.centre import piles_or_verdict
from games.display.regions import Regions, render
from games.display.words.advice import move_made, move_name, why
from games.history import puzzle
from games.review.judging import Judgement
from games.services.table import GameTable


def solution(table: GameTable, tried: Judgement, *, right: bool) -> Regions:
    view, advice = tried.view, tried.advice
    best = move_name(advice.best, view)
    if tried.played == advice.best:
        title = f"Right! {best}"
    else:
        title = f"Good enough. Best: {best}" if right else f"Best: {best}"
    tip = coach.Tip(title, why(view, advice, tried.played, table.names), advice.best.action)
    still = view._replace(legal=())
    return puzzle.regions(table, still) | {
        "centre": piles_or_verdict(table, still),
        "coach": render(
            "table/coach", tip=tip, point=coach.pointer(tip.action, view), wrong=not right
        ),
        "made": f"You {move_made(tried.played, view)}.",
    }

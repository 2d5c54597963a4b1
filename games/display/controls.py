"""What surrounds the cards: the countdown, pausing, resigning, and news of absent players."""

from django.utils.html import format_html, format_html_join

from games.display import hints
from games.display.regions import Regions, render, render_cached
from games.display.talk import chat_lines
from games.display.words.lists import listed
from games.models import Game, Seat
from games.services import pace, pausing
from games.services.table import GameTable


def public(table: GameTable) -> Regions:
    tally = tuple((seat.label, seat.wins) for seat in table.seats)
    rematch = any(seat.earlier_wins for seat in table.seats)
    return {
        "countdown": _countdown(table),
        "news": format_html_join("", '<p data-key="{}">{}</p>', _news(table)),
        "tally": render_cached("table/tally", tally=tally) if rematch else "",
        "offers": "",
        "menu": "",
        "help": "",
    }


def private(table: GameTable, seat: Seat) -> Regions:
    """Chat is here because it is for the players alone."""
    talk = {"chat": chat_lines(table, seat.user_id)} if len(table.people) > 1 else {}
    return talk | (_buttons(table, seat) if table.playing and not table.game.playing_out else {})


def _buttons(table: GameTable, seat: Seat) -> Regions:
    game = table.game
    may_pause = not game.paused and pausing.may_pause(table, seat) and seat not in table.want_pause
    asking = [other.label for other in table.want_pause] if may_pause else []
    may_ask = hints.allowed(table) and hints.on_turn(table, seat)
    return {
        "help": render("table/hint", game_id=game.id, version=game.version) if may_ask else "",
        "offers": render_cached(
            "table/offers",
            idle=tuple(
                (idle.number, idle.label) for idle in pace.idle_seats(table) if idle != seat
            ),
            asking=listed(asking),
            round=table.round_number,
        ),
        "menu": render_cached(
            "table/menu",
            may_pause=may_pause,
            by_agreement=game.counts,
            daily=game.lesson == Game.Lesson.DAILY,
            may_resign=seat in table.people_in,
            round=table.round_number,
        ),
    }


def _countdown(table: GameTable) -> str:
    due = pace.play_due(table)
    if due is None or not table.waited_for:
        return ""
    kind = "deal" if table.state.to_play is None else "turn"
    return format_html('<time data-kind="{}" datetime="{}"></time>', kind, due.isoformat())


def _news(table: GameTable) -> list[tuple[str, str]]:
    """Keyed sentences, which the page speaks when they first appear."""
    if not table.playing:
        return []
    news = [("paused", "The game is paused.")] if table.game.paused else []
    news += [(f"pause-{seat.number}", f"{seat.label} asks to pause.") for seat in table.want_pause]
    for seat in (table.seats[number] for number in table.state.seats_in):
        if seat.resigned:
            news.append((f"resigned-{seat.number}", f"{seat.label} has resigned."))
        elif seat.away:
            news.append((f"away-{seat.number}", f"{seat.label} is away, so the stand-in plays."))
        elif seat.timeouts:
            news.append((f"late-{seat.number}", f"{seat.label} ran out of time."))
    return news

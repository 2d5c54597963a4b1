"""What one viewer may know. Templates and bots get this, never the State."""

from typing import NamedTuple

from games.engine.actions import Action
from games.engine.cards import Card, Hand
from games.engine.errors import IllegalMove
from games.engine.play import legal_actions
from games.engine.rules import Rules
from games.engine.scoring import Lives, Places
from games.engine.state import Draw, Showdown, State, Turn


class View(NamedTuple):
    """Listed field by field, so that something new in the State cannot leak by default."""

    seat: int | None  # None for a spectator
    hand: Hand  # the viewer's own; after a draw the new card is last
    legal: tuple[Action, ...]
    rules: Rules
    start_lives: tuple[int, ...]
    lives: Lives
    places: Places
    stopped: bool
    round_number: int
    dealer: int
    to_play: int | None
    stock_size: int
    pile: tuple[Card, ...]  # top last; every card in it was seen face up
    draw: Draw | None
    knocker: int | None
    turns: tuple[Turn, ...]
    resigned: tuple[int, ...]
    showdown: Showdown | None
    shown: tuple[Hand, ...]  # by seat; all empty until the showdown

    @property
    def over(self) -> bool:
        return None not in self.places

    @property
    def players_in(self) -> int:
        return len(self.lives) - self.lives.count(None)


def view_for(state: State, seat: int | None) -> View:
    round_ = state.round
    if round_ is None:
        raise IllegalMove("The cards have not been dealt.")
    return View(
        seat=seat,
        hand=() if seat is None else round_.hands[seat],
        legal=legal_actions(state, seat),
        rules=state.rules,
        start_lives=state.start_lives,
        lives=state.lives,
        places=state.places,
        stopped=state.stopped,
        round_number=round_.number,
        dealer=round_.dealer,
        to_play=state.to_play,
        stock_size=len(round_.stock),
        pile=round_.pile,
        draw=round_.draw,
        knocker=round_.knocker,
        turns=round_.turns,
        resigned=round_.resigned,
        showdown=round_.showdown,
        shown=round_.hands if round_.showdown else ((),) * len(round_.hands),
    )

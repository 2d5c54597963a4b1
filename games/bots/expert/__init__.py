"""Expert: takes the option that a network, trained by self-play, thinks is worth most."""

from itertools import combinations
from random import Random

from games.bots import merits
from games.bots.expert import network
from games.bots.expert.options import Option, options_for, sensible
from games.engine import Action, View

SHADE = 0.01  # in lives: ranks one option below another, and is too little to earn a mark


def weigh(options: list[Option]) -> list[float]:
    return network.worths(network.trained(), options, network.inputs_for(options))


def choose(view: View, rng: Random) -> Action:
    options = sensible(view, options_for(view))
    worths = explicable(view, options, weigh(options))
    return options[worths.index(max(worths))].action


def explicable(view: View, options: list[Option], worths: list[float]) -> list[float]:
    """A discard that gives up points for no reason that can be told ranks below the other.

    Otherwise it is noise, or a bluff that works only on the network itself.
    """
    worths = list(worths)
    ranked = sorted(range(len(options)), key=lambda at: -options[at].value) if view.draw else []
    for more, less in combinations(ranked, 2):
        thrown, kept = options[less].action.card or "", options[more].action.card or ""
        tempting = options[less].value < options[more].value and worths[less] > worths[more] - SHADE
        if tempting and not merits.any_merit(view, thrown, kept):
            worths[less] = worths[more] - SHADE
    return worths

"""Expert: takes the option that a network, trained by self-play, thinks is worth most."""

from random import Random

from games.bots.expert import network
from games.bots.expert.options import Option, options_for, sensible
from games.engine import Action, View


def weigh(options: list[Option]) -> list[float]:
    return network.worths(network.trained(), options, network.inputs_for(options))


def choose(view: View, rng: Random) -> Action:
    options = sensible(view, options_for(view))
    worths = weigh(options)
    return options[worths.index(max(worths))].action

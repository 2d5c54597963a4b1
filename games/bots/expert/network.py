"""The value network. Its outputs are in lives: -1 is as bad as losing one for certain."""

from collections.abc import Sequence
from functools import cache
from itertools import chain
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from games.bots.expert.features import WIDTH
from games.bots.expert.options import Option, Output

Floats = NDArray[np.float32]
Weights = list[Floats]  # a matrix and a bias for each layer

LAYERS = (WIDTH, 192, 64, len(Output))
WEIGHTS_FILE = Path(__file__).with_name("weights.npz")


@cache
def trained() -> Weights:
    with np.load(WEIGHTS_FILE, allow_pickle=False) as stored:
        return [stored[f"arr_{at}"] for at in range(len(stored.files))]


def inputs_for(options: Sequence[Option]) -> Floats:
    """A row for each option. A feature true of several rivals counts once for each."""
    lengths = [len(option.features) for option in options]
    columns = np.fromiter(chain.from_iterable(option.features for option in options), np.intp)
    cells = columns + np.repeat(np.arange(len(options)) * WIDTH, lengths)
    counts = np.bincount(cells, minlength=len(options) * WIDTH)
    return counts.astype(np.float32).reshape(len(options), WIDTH)


def forward(weights: Weights, inputs: Floats) -> list[Floats]:
    """Every layer's values, from the inputs to the outputs."""
    layers = [inputs]
    for at in range(0, len(weights), 2):
        layer = layers[-1] @ weights[at] + weights[at + 1]
        layers.append(layer if at + 2 == len(weights) else np.maximum(layer, 0))
    return layers


def worths(weights: Weights, options: Sequence[Option], inputs: Floats) -> list[float]:
    outputs = forward(weights, inputs)[-1]
    chosen = outputs[np.arange(len(options)), [int(option.output) for option in options]]
    return list(chosen.tolist())

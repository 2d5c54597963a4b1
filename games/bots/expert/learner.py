"""Fitting the network to recent experience, by Adam on the squared error."""

from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.bots.expert.features import WIDTH
from games.bots.expert.network import LAYERS, Floats, Weights, forward

MEMORY = 400_000
BATCH = 1024
LESSONS_PER_BATCH = 700  # rounds are cheap, so each lesson is seldom used twice
AVERAGING = 0.9995


class Learner:
    def __init__(self, seed: int, width: int = WIDTH) -> None:
        self.rng = np.random.default_rng(seed)
        self.weights: Weights = []
        for fan_in, fan_out in pairwise((width, *LAYERS[1:])):
            spread = 0.05 if fan_in == width else fan_in**-0.5
            self.weights.append(self.rng.normal(0, spread, (fan_in, fan_out)).astype(np.float32))
            self.weights.append(np.zeros(fan_out, np.float32))
        # A running average is steadier than the latest weights, and is what gets saved.
        self.average = [layer.copy() for layer in self.weights]
        self.momentum = [np.zeros_like(layer) for layer in self.weights]
        self.variance = [np.zeros_like(layer) for layer in self.weights]
        self.inputs = np.zeros((MEMORY, width), np.uint8)
        self.outputs = np.zeros(MEMORY, np.intp)
        self.targets = np.zeros(MEMORY, np.float32)
        self.lessons = self.batches = 0

    def remember(self, inputs: Floats, output: int, target: float) -> None:
        at = self.lessons % MEMORY
        self.inputs[at], self.outputs[at], self.targets[at] = inputs, output, target
        self.lessons += 1

    def remember_all(self, inputs: NDArray[Any], outputs: NDArray[Any], targets: Floats) -> None:
        at = (self.lessons + np.arange(len(inputs))) % MEMORY
        self.inputs[at], self.outputs[at], self.targets[at] = inputs, outputs, targets
        self.lessons += len(inputs)

    def catch_up(self, rate: float) -> None:
        while (self.batches + 1) * LESSONS_PER_BATCH <= self.lessons:
            self.batches += 1
            self._descend(self._gradients(), rate)

    def _gradients(self) -> Weights:
        picked = self.rng.integers(min(self.lessons, MEMORY), size=BATCH)
        layers = forward(self.weights, self.inputs[picked].astype(np.float32))
        cells = np.arange(BATCH), self.outputs[picked]
        error = np.zeros_like(layers[-1])
        error[cells] = (layers[-1][cells] - self.targets[picked]) / BATCH
        gradients: Weights = []
        for depth in reversed(range(len(layers) - 1)):
            gradients[:0] = layers[depth].T @ error, error.sum(axis=0)
            if depth:
                error = (error @ self.weights[2 * depth].T) * (layers[depth] > 0)
        return gradients

    def _descend(self, gradients: Weights, rate: float) -> None:
        step = rate * (1 - 0.999**self.batches) ** 0.5 / (1 - 0.9**self.batches)
        for at, gradient in enumerate(gradients):
            # The tiny term keeps unused features from decaying into slow subnormal floats.
            gradient += 1e-15
            self.momentum[at] += 0.1 * (gradient - self.momentum[at])
            self.variance[at] += 0.001 * (gradient * gradient - self.variance[at])
            self.weights[at] -= step * self.momentum[at] / (np.sqrt(self.variance[at]) + 1e-7)
            self.average[at] += max(1 - AVERAGING, 1 / self.batches) * (
                self.weights[at] - self.average[at]
            )

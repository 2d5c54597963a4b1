from io import StringIO

import numpy as np
import pytest
from django.core.management import call_command

from games.bots.expert import learner, network


def test_the_weights_are_under_a_megabyte_and_need_no_pickle():
    assert network.WEIGHTS_FILE.stat().st_size < 1_000_000
    with np.load(network.WEIGHTS_FILE, allow_pickle=False) as stored:
        assert all(np.isfinite(stored[name]).all() for name in stored.files)
    assert [len(bias) for bias in network.trained()[1::2]] == list(network.LAYERS[1:])


@pytest.mark.slow
def test_training_repeats_exactly_for_a_seed(tmp_path):
    def trained(seed):
        out = tmp_path / "weights.npz"
        call_command(
            "train_expert", rounds=400, seed=seed, out=out, stdout=StringIO(), stderr=StringIO()
        )
        with np.load(out) as stored:
            assert stored["arr_1"].any()  # biases start at zero, so something was learnt
            return [stored[name].tobytes() for name in stored.files]

    assert trained(1) == trained(1) != trained(2)


def test_gradients_match_finite_differences():
    pupil = learner.Learner(seed=1)
    pupil.weights = [layer.astype(np.float64) for layer in pupil.weights]
    inputs = (np.random.default_rng(1).random(network.LAYERS[0]) < 0.1).astype(np.float32)
    pupil.remember(inputs, output=2, target=0.5)

    def loss():
        return (network.forward(pupil.weights, inputs)[-1][2] - 0.5) ** 2 / 2

    for layer, gradient in zip(pupil.weights, pupil._gradients(), strict=True):
        for at in (gradient.argmax(), gradient.argmin(), 0):
            before = loss()
            layer.flat[at] += 1e-7
            assert (loss() - before) / 1e-7 == pytest.approx(gradient.flat[at], abs=1e-5)
            layer.flat[at] -= 1e-7

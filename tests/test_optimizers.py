import numpy as np
import pytest

from tinyw2v import SGD, Adam, Momentum, SimpleCBOW, Trainer

# Recorded with PyTorch 2.13.0 in float64, from the weights that the test sets:
# five steps of torch.optim.Adam([W_in, W_out], lr=0.1) on the loss
# cross_entropy(W_in[context_ids].mean(1) @ W_out, target_ids), all six examples.
TORCH_LOSSES = [
    2.078055142608,
    1.943445305686,
    1.831736206693,
    1.736599757688,
    1.652099872779,
]
TORCH_W_IN = [
    [0.481259159602, 0.35658622442],
    [0.45429702719, -0.182280638984],
    [-1.254561640984, -1.460176290295],
    [-0.754646553894, 0.193029706676],
    [0.496455783883, -0.088397880497],
    [-0.060802219171, -1.502143324881],
    [-0.322762684239, 0.921420372799],
]


def test_a_run_agrees_with_pytorch(toy):
    model = SimpleCBOW(7, 2)
    model.params[0][...] = np.sin(np.arange(14.0)).reshape(7, 2)
    model.params[2][...] = np.cos(np.arange(14.0)).reshape(2, 7)
    trainer = Trainer(model, Adam(lr=0.1))
    losses = [trainer.step(*toy[1:]) for _ in range(5)]
    np.testing.assert_allclose(losses, TORCH_LOSSES, rtol=0, atol=1e-11)
    np.testing.assert_allclose(model.word_vecs, TORCH_W_IN, rtol=0, atol=1e-11)


@pytest.mark.parametrize(
    ("kind", "end"), [(SGD, -0.4), (Momentum, -0.58), (Adam, -0.2)]
)
def test_two_steps_in_place(kind, end):
    W, grad, optimizer = np.zeros(1), np.array([2.0]), kind(0.1)
    optimizer.update([W], [grad])
    optimizer.update([W[:]], [grad])  # a full view is the same weight
    assert W[0] == pytest.approx(end) and grad[0] == 2


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(
    ("kind", "linear"), [(SGD, True), (Momentum, True), (Adam, False)]
)
def test_only_adam_minds_a_split(kind, linear, seed):
    merged, split, one, other = np.zeros(4), np.zeros(4), kind(0.1), kind(0.1)
    for a, b in np.random.default_rng(seed).normal(size=(10, 2, 4)):
        one.update([merged], [a + b])
        other.update([split, split], [a, b])
    assert np.allclose(merged, split, rtol=0, atol=1e-13) == linear

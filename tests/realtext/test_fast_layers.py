import numpy as np
import pytest

from tinyw2v.gradcheck import numerical_gradient
from tinyw2v.realtext.layers import (
    FastCBOW,
    NegativeSamplingLoss,
    SparseEmbedding,
    WindowMean,
    sigmoid_loss,
)


def assert_slope(grad, loss, W):
    assert np.allclose(grad, numerical_gradient(loss, W), rtol=1e-6, atol=1e-7)


def test_sparse_embedding_gradient():
    rng = np.random.default_rng(0)
    W, dout = rng.standard_normal((4, 3)), rng.standard_normal((2, 3, 3))
    layer, ids = SparseEmbedding(W), np.array([[0, 2, 2], [2, 0, 3]])
    assert np.array_equal(layer.forward(ids), W[ids])
    layer.backward(dout)
    assert_slope(layer.grads[0].dense(), lambda: (layer.forward(ids) * dout).sum(), W)


@pytest.mark.parametrize(("length", "window"), [(1, 1), (2, 5), (6, 1), (9, 3)])
def test_window_mean_gradient(length, window):
    x, dh = np.random.default_rng(0).standard_normal((2, 2, length, 3))
    layer = WindowMean(window)
    assert_slope(layer.backward(dh), lambda: (layer.forward(x) * dh).sum(), x)


def test_negative_sampling_gradient():
    rng = np.random.default_rng(0)
    W, h = rng.standard_normal((5, 3)), rng.standard_normal((4, 3))
    layer, ids = NegativeSamplingLoss(W), (np.array([0, 1, 1, 3]), np.array([1, 4, 4]))
    layer.forward(h, *ids)
    assert_slope(layer.backward(), lambda: layer.forward(h, *ids), h)
    assert_slope(layer.grads[0].dense(), lambda: layer.forward(h, *ids), W)


@pytest.mark.parametrize("seed", range(5))
def test_the_model_agrees_with_a_plain_loop_and_with_its_slopes(seed):
    rng = np.random.default_rng(seed)
    W_in, W_out = rng.standard_normal((2, 5, 3))
    runs, noise, window = (
        rng.integers(5, size=(2, 7)),
        rng.integers(5, size=4),
        seed + 1,
    )
    expected = 0
    for run in runs:
        for i, target in enumerate(run):
            near = np.array([j for j in range(7) if 0 < abs(j - i) <= window])
            h = np.average(W_in[run[near]], axis=0, weights=1 / abs(near - i))
            yes = 1 / (1 + np.exp(-W_out @ h))
            expected -= np.log(yes[target]) + 5 * np.log(1 - yes[noise]).mean()

    model = FastCBOW(W_in, W_out, window)
    assert np.isclose(model.forward(runs, noise), expected)
    model.backward()
    model.backward()  # writes the gradients anew, and does not add to them
    for W, grad in zip(model.params, model.grads, strict=True):
        assert_slope(grad.dense(), lambda: model.forward(runs, noise), W)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("top", [50, 79, 81, 1e6])
def test_huge_scores_give_the_right_loss(top):
    loss, slopes = sigmoid_loss(np.array([-1e6, 0, top], np.float32))
    assert np.isclose(loss, top + np.log(2))
    assert np.allclose(slopes, [0, 0.5, 1])

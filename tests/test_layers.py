import numpy as np
import pytest

from tinyw2v import Embedding, MatMul, SoftmaxWithLoss, softmax
from tinyw2v.gradcheck import numerical_gradient


@pytest.fixture(params=range(3))
def rng(request):
    return np.random.default_rng(request.param)


def test_matmul_gradients(rng):
    W, x, dout = (rng.normal(size=shape) for shape in [(4, 3), (5, 4), (5, 3)])
    layer = MatMul(W)
    dW = layer.grads[0]
    slopes = [
        numerical_gradient(lambda: (layer.forward(x) * dout).sum(), a) for a in (W, x)
    ]
    for _ in range(2):  # a second backward must not double anything
        assert np.allclose(layer.backward(dout), slopes[1])
        assert np.allclose(dW, slopes[0])
    assert layer.params[0] is W


def test_embedding_gradient_with_repeated_ids(rng):
    W, dout = rng.normal(size=(3, 2)), rng.normal(size=(4, 5, 2))
    layer, ids = Embedding(W), rng.integers(3, size=(4, 5))
    slope = numerical_gradient(lambda: (layer.forward(ids) * dout).sum(), W)
    for _ in range(2):
        layer.backward(dout)
        assert np.allclose(layer.grads[0], slope)
    assert not np.shares_memory(layer.forward(1), W)


@pytest.mark.parametrize("one_hot", [False, True])
def test_loss_gradient(rng, one_hot):
    scores, ids = rng.normal(size=(4, 4)), rng.integers(4, size=4)
    layer, t = SoftmaxWithLoss(), np.eye(4)[ids] if one_hot else ids
    slope = numerical_gradient(lambda: layer.forward(scores, t), scores)
    assert np.allclose(layer.backward(), slope, atol=1e-5)
    assert np.allclose(layer.backward(2.0), 2 * slope, atol=1e-5)


@pytest.mark.filterwarnings("error")
def test_huge_scores_give_the_exact_loss():
    scores, layer = np.array([[1e6, -1e6, 0.0]]), SoftmaxWithLoss()
    assert layer.forward(scores, [1]) == 2e6
    assert layer.backward().tolist() == [[1, -1, 0]]
    assert softmax(scores).tolist() == [[1, 0, 0]]

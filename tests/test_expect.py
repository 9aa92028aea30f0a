"""An ordinary edit to a cell either works or names its cause."""

import numpy as np
import pytest

import tinyw2v as w2v

IDS, T_IDS = w2v.create_contexts_target(np.array([0, 1, 2, 3, 4, 1, 5, 6]))
NAMES = vars(w2v) | {
    "np": np,
    "ids": IDS,
    "t_ids": T_IDS,
    "x": w2v.convert_one_hot(IDS, 7),
    "t": w2v.convert_one_hot(T_IDS, 7),
    "W": np.ones((2, 2)),
    "g": np.ones((2, 2)),
}
EDITS = {
    "tokenize(['a b'])": "one string",
    "preprocess(' ')": "no words",
    "preprocess(['a b', 'c'])": "not a single word",
    "preprocess([['a'], ['b']])": "list of sentences",
    "create_contexts_target([0, 1, 2], 0)": "window_size must be",
    "create_contexts_target([0, 1, 2], 1.5)": "window_size must be",
    "create_contexts_target([0, 1, 2, 3], 2)": "too short",
    "create_contexts_target(['a', 'b', 'c'])": "word ids, not text",
    "create_contexts_target(ids)": r"shape \(N,\)",
    "convert_one_hot([7], 7)": "id 7 in ids is out of range",
    "convert_one_hot([-1], 7)": "id -1",
    "SimpleCBOW(7, 0)": "hidden_size",
    "SimpleCBOW(7, 5).forward(ids, t)": "convert_one_hot",
    "SimpleCBOW(7, 5).forward(x[0], t[0])": r"contexts\[:1\]",
    "SimpleCBOW(7, 5).forward(np.hstack([x, x]), t)": "window_size=1",
    "SimpleSkipGram(7, 5).forward(np.hstack([x, x]), t)": "window_size=1",
    "SimpleSkipGram(7, 5).forward(x, t_ids)": "one-hot target",
    "SimpleCBOW(8, 5).forward(x, t)": r"\(N, 2, 8\)",
    "SimpleCBOW(7, 5).forward(2 * x, t)": "contexts must be one-hot",
    "SimpleCBOW(7, 5).forward(x, t / 2)": "targets must be one-hot",
    "SimpleCBOW(7, 5).forward(x, t_ids[:, None])": r"not \(6, 1\)",
    "SimpleCBOW(7, 5).forward(x, t[:1])": "for 6 inputs",
    "SimpleCBOW(7, 5).forward(x[:0], t[:0])": "empty",
    "SimpleCBOW(7, 5).backward()": "forward before backward",
    "CBOW(7, 5).forward(x, t)": "not one-hot",
    "CBOW(6, 5).forward(ids, t_ids)": "out of range",
    "CBOW(7, 5).forward(ids, -t_ids)": "out of range",
    "Embedding(W).forward([True, False])": "not bool",
    "MatMul(np.ones((2, 2), dtype=int))": "floats",
    "MatMul([[1.0]])": "NumPy array",
    "m = Embedding(W); m.forward([0, 1]); m.backward(np.ones(2))": "dout must have",
    "SoftmaxWithLoss().forward(W * np.nan, [0, 1])": "diverged",
    "SGD(-0.1)": "lr must be",
    "Adam(beta1=1)": "beta1",
    "SGD().update([1.0], [1.0])": "in place",
    "SGD().update([W], [g[0]])": r"grads\[0\] has shape",
    "SGD().update([W, W], [g])": "2 params came with 1",
    "o = Adam(); o.update([W], [g]); o.update([W.copy()], [g])": "new optimizer",
    "o = Momentum(); o.update([W], [g]); o.update([W, W], [g, g])": "new optimizer",
    "remove_duplicate([W, W], [g, g])": "count twice",
    "Trainer(SimpleCBOW(7, 5), Adam)": r"as in Adam\(",
    "Trainer(SimpleCBOW(7, 5), SGD()).fit(x, t[:5])": "differ in length",
    "Trainer(SimpleCBOW(7, 5), SGD()).fit(x, t, 1, 0)": "batch_size",
    "WordVectors(['a', 'a'], W)": "2 times",
    "WordVectors({'a', 'b'}, W)": "order of the rows",
    "WordVectors(list('abcdefg'), np.ones((5, 7)))": r"\(7, H\)",
    "WordVectors(['a', 'b'], W).most_similar('a', -1)": "top must be",
}


@pytest.mark.parametrize(("code", "cause"), EDITS.items(), ids=list(EDITS))
def test_the_error_names_the_cause(code, cause):
    with pytest.raises((ValueError, TypeError, RuntimeError), match=cause):
        exec(code, dict(NAMES))


def test_a_gradient_check_refuses_float32():
    model = w2v.CBOW(7, 5)
    model.params[0] = model.params[0].astype(np.float32)
    with pytest.raises(TypeError, match="float64"):
        w2v.check_gradients(model, IDS, T_IDS)


def test_a_gradient_check_refuses_a_random_forward():
    class Noisy(w2v.CBOW):
        rng = np.random.default_rng(0)

        def forward(self, x, t):
            return super().forward(x, t) + self.rng.random()

    with pytest.raises(ValueError, match="two different losses"):
        w2v.check_gradients(Noisy(7, 5), IDS, T_IDS)

"""For every exercise, the solution passes, and so does an answer written otherwise."""

import copy
import math
from collections import Counter

import numpy as np
import pytest

from tinyw2v import CBOW, Embedding, MatMul, WordVectors, convert_one_hot, softmax
from tinyw2v.exercises import check, solution


def padded_contexts(ids, w, pad):
    def at(i):
        return int(ids[i]) if 0 <= i < len(ids) else pad

    return [[at(i + d) for d in range(-w, w + 1) if d] for i in range(len(ids))]


def stable_loss(scores, ids):
    pairs = zip(scores, ids, strict=True)
    return sum(np.logaddexp.reduce(row) - row[i] for row, i in pairs) / len(ids)


def context_gradient(p, ids, W_out, C):
    return (p @ W_out.T - W_out.T[ids]).astype(np.float32) / (len(p) * C)


class Scale:
    def __init__(self, s):
        self.s, self.ds = s, np.zeros_like(s)
        self.params, self.grads = [self.s], [self.ds]

    def forward(self, x):
        self.x = x.copy()
        return x @ np.diag(self.s)

    def backward(self, dout):
        np.einsum("nh,nh->h", self.x, dout, out=self.ds)
        return dout @ np.diag(self.s)


def merge_uses(params, grads):
    for i, W in enumerate(params):
        places = [j for j, other in enumerate(params) if other is W]
        if places[0] == i:
            yield [W, np.sum([grads[j] for j in places], axis=0), len(places)]


def weight_decay(params, rate):
    for W, shrunk in zip(params, [W - rate * W for W in params], strict=True):
        W[:] = shrunk


def rmsprop_step(W, g, v, lr):
    v += 0.1 * (g * g - v)
    np.subtract(W, lr * g / (v**0.5 + 1e-8), out=W)
    return W


def loss_floor(contexts, ids):
    bags = [tuple(sorted(row)) for row in contexts]
    pairs = Counter(zip(bags, ids, strict=True))
    costs = [n * math.log(bags.count(bag) / n) for (bag, _), n in pairs.items()]
    return sum(costs) / len(bags)


class FromLibrary(CBOW):
    def __init__(self, W_in, W_out):
        super().__init__(*W_in.shape)
        self.params[0][...], self.params[1][...] = W_in, W_out
        self.params, self.grads = self.params[::-1], self.grads[::-1]


class OneHot:
    """It replaces its gradients, which is sound when nobody else holds them."""

    def __init__(self, W_in, W_out):
        self.params = [W_in.copy(), W_out]

    def forward(self, contexts, ids):
        W_in, W_out = self.params
        x, t = np.eye(len(W_in))[contexts].mean(axis=1), np.eye(len(W_in))[ids]
        dscores = (softmax(x @ W_in @ W_out) - t) / len(x)
        self.grads = [x.T @ dscores @ W_out.T, (x @ W_in).T @ dscores]
        return stable_loss(x @ W_in @ W_out, ids)

    def backward(self):
        pass


def skip_gram_pairs(corpus, window_size):
    for d in range(1, window_size + 1):
        yield from zip(corpus[d:], corpus, strict=False)
        yield from zip(corpus, corpus[d:], strict=False)


def weighted_counts(corpus, V, window_size):
    d = abs(np.subtract.outer(range(len(corpus)), range(len(corpus))))
    x = convert_one_hot(corpus, V)
    return x.T @ np.where((d > 0) & (d <= window_size), 1 / d, 0) @ x


def draw_noise(counts, size, rng):
    bounds = np.cumsum(np.power(counts, 3 / 4))
    return list(np.searchsorted(bounds, rng.uniform(0, bounds[-1], size)[::-1]))


def sampled_gradient(h, rows):
    signs = [1] + [-1] * (len(rows) - 1)
    pairs = zip(signs, rows, strict=True)
    return sum(-y * row / (1 + math.exp(y * row @ h)) for y, row in pairs)


def sentence_vector(wv, tokens):
    counts = np.array([tokens.count(word) for word in wv.words])
    return counts @ wv.vectors / max(counts.sum(), 1)


def each_epoch(look):
    def program(trainer, contexts, target, epochs):
        seen = []
        while len(seen) < epochs:
            trainer.fit(contexts, target, 1, 8)
            seen.append(look(trainer.model.word_vecs))
        return np.array(seen)

    return program


OTHER_ANSWERS = {
    "count_examples": {"row length": 12.0, "examples": 20 - 6, "context words": 6},
    "padded_contexts": padded_contexts,
    "hidden_vectors": lambda W, ids: convert_one_hot(ids, len(W)).mean(axis=1) @ W,
    "stable_loss": stable_loss,
    "first_loss": 6.9,
    "context_gradient": context_gradient,
    "scale_layer": Scale,
    "shared_gradient": lambda a, b, c, dh: (2 * a + 3 * b + 5 * c).T @ dh / 10,
    "who_sees": dict(column=1, picked=0, listed=np.True_, scaled=False, held=True),
    "snapshot": copy.deepcopy,
    "tied_layers": lambda W: [Embedding(W[:]), MatMul(np.swapaxes(W, 0, 1))],
    "merge_uses": merge_uses,
    "weight_decay": weight_decay,
    "shared_step": {"SGD, split": -0.3, "Adam, merged": -0.1, "Adam, split": 0.2},
    "who_is_harmed": {"Momentum": False, "AdaGrad": True, "RMSprop": True},
    "rmsprop_step": rmsprop_step,
    "loss_floor": loss_floor,
    "embedding_gradient": lambda ids, drow, V: np.eye(V)[ids].sum(axis=1).T @ drow,
    "my_cbow": OneHot,
    "skip_gram_pairs": skip_gram_pairs,
    "weighted_counts": weighted_counts,
    "draw_noise": draw_noise,
    "sampled_gradient": sampled_gradient,
    "surviving_share": lambda words, n: np.mean([words.count(w) >= n for w in words]),
    "sentence_vector": sentence_vector,
    "program_1": FromLibrary,
    "program_2": OneHot,
    "program_3": each_epoch(
        lambda W: WordVectors(list("abcd"), W).similarity("b", "c")
    ),
    "program_4": FromLibrary,
    "program_5": each_epoch(np.ndarray.tolist),
    "program_6": OneHot,
}


@pytest.mark.parametrize("name", OTHER_ANSWERS)
def test_an_answer_written_differently_passes(name):
    verdict = check(name, OTHER_ANSWERS[name])
    assert verdict.status == "correct", verdict


@pytest.mark.parametrize("seed", range(10))
def test_a_right_sampler_passes_whatever_it_happens_to_draw(seed):
    def sampler(counts, size, rng):
        rng.random(seed)
        return draw_noise(counts, size, rng)

    assert check("draw_noise", sampler)

"""The problem set's self-tests pass right answers only, and the guide's key is true.

Each problem has one right answer. The others, right and wrong, are edits of it.
All are model-written. Mechanical mistakes are in test_self_tests.py.
"""

import contextlib
import io
import re
from pathlib import Path

import nbformat
import numpy as np
import pytest

import tinyw2v as w2v
from tinyw2v.realtext import layers
from tinyw2v.realtext.corpus import address_words

NOTEBOOK = Path(__file__).parents[1] / "notebooks" / "problem_set.ipynb"
CELLS = nbformat.read(NOTEBOOK, 4).cells
SET_UP, *CODE = [cell.source for cell in CELLS if cell.cell_type == "code"]
STARTERS, SELF_TESTS = dict(enumerate(CODE[::2], 1)), dict(enumerate(CODE[1::2], 1))

ANSWERS = {
    1: """
class TanhCBOW(w2v.CBOW):
    def forward(self, contexts, target):
        rows = self.in_layer.forward(contexts)
        self.C = rows.shape[1]
        self.h = np.tanh(rows.mean(axis=1))
        scores = self.out_layer.forward(self.h)
        return self.loss_layer.forward(scores, target)

    def backward(self):
        dscores = self.loss_layer.backward()
        dh = self.out_layer.backward(dscores)
        dmean = dh * (1 - self.h**2)
        drows = np.stack([dmean / self.C] * self.C, axis=1)
        self.in_layer.backward(drows)
""",
    2: """
def counterexamples():
    return {"sign": [(3, -1)], "clipped": [(4, 4)], "lazy momentum": [(1, 1), (1, 0)]}
""",
    3: """
class AdamW(AdamW):
    def update(self, params, grads):
        for W in params:
            W *= 1 - self.lr * self.decay
        w2v.Adam.update(self, params, grads)
""",
    4: """
def disguise(W_in, W_out):
    gap = W_in[0] - W_in[1]  # from `say` to `you`: shrink this direction
    A = np.eye(5) - 0.9999 * np.outer(gap, gap) / (gap @ gap)
    return W_in @ A, np.linalg.inv(A) @ W_out
""",
    5: """
def tied_skip_gram(V, H, seed):
    model = w2v.SimpleSkipGram(V, H, seed=seed)
    model.out_layer = w2v.MatMul(model.word_vecs.T)
    model.params = model.in_layer.params + model.out_layer.params
    model.grads = model.in_layer.grads + model.out_layer.grads
    return model
""",
    6: """
class GloVe(GloVe):
    def forward(self, counts, unused=None):
        W, U, b, c = self.params
        f = np.minimum(1, (counts / 10) ** 0.75)
        error = W @ U.T + b[:, None] + c - np.log(np.where(counts > 0, counts, 1))
        self.slope = 2 * f * error
        return (f * error**2).sum()

    def backward(self):
        (W, U, b, c), d = self.params, self.slope
        for grad, new in zip(self.grads, [d @ U, d.T @ W, d.sum(1), d.sum(0)]):
            grad[...] = new
""",
    7: """
def tree_loss(h, U, path):
    nodes, turns = np.transpose(path)
    right = 1 / (1 + np.exp(-U[nodes] @ h))
    slopes, dU = right - turns, np.zeros_like(U)
    dU[nodes] = np.outer(slopes, h)
    return -np.log(np.where(turns, right, 1 - right)).sum(), slopes @ U[nodes], dU


def huffman(counts):
    trees = [(count, [word]) for word, count in enumerate(counts)]
    paths = [[] for _ in counts]
    for node in range(len(counts) - 1):
        trees.sort()
        left, right = trees.pop(0), trees.pop(0)
        for turn, (_, words) in enumerate([left, right]):
            for word in words:
                paths[word].insert(0, (node, turn))
        trees.append((left[0] + right[0], left[1] + right[1]))
    return paths
""",
    8: """
def overlap(wv, other, words, top=10):
    def near(vectors, word):
        return {found for found, _ in vectors.most_similar(word, top)}

    pairs = [(near(wv, word), near(other, word)) for word in words]
    return np.mean([len(a & b) / top for a, b in pairs])
""",
}

# Parts of the right answers, and longer pieces to put in their place.
MEAN, HIDDEN = "rows.mean(axis=1)", "np.tanh(rows.mean(axis=1))"
SHRINK = "for W in params:\n            W *= 1 - self.lr * self.decay"
STEP = "w2v.Adam.update(self, params, grads)"
ENTRY_BY_ENTRY = """if not self.m:
            self.m = [w2v.Adam(self.lr, beta2=self.beta2) for _ in params]
        for W, g, adam in zip(params, grads, self.m):
            W *= 1 - self.lr * self.decay
            adam.update([W], [g])"""
ONE_ENTRY = """model.params, model.grads = [model.word_vecs], [0 * model.word_vecs]
    layers_backward = model.backward

    def backward():
        layers_backward()
        model.grads[0][...] = model.in_layer.grads[0] + model.out_layer.grads[0].T

    model.backward = backward
    return model"""
LOG = "np.log(np.where(counts > 0, counts, 1))"
HALVES = """
def huffman(counts):
    paths, nodes = [[] for _ in counts], iter(range(len(counts)))

    def halve(words):
        if len(words) > 1:
            sums, node = np.cumsum(counts[words]), next(nodes)
            cut = 1 + abs(2 * sums[:-1] - sums[-1]).argmin()
            for turn, half in enumerate([words[:cut], words[cut:]]):
                for word in half:
                    paths[word].append((node, turn))
                halve(half)

    halve(np.argsort(-counts))
    return paths


def unused(counts):"""
HEAP = """
def huffman(counts):
    import heapq

    V, parents = len(counts), {}
    heap = sorted(zip(counts, range(V)))
    for node in range(V - 1):
        (a, left), (b, right) = heapq.heappop(heap), heapq.heappop(heap)
        parents[left], parents[right] = (node, False), (node, True)
        heapq.heappush(heap, (a + b, V + node))

    def path(i):
        return [*path(V + parents[i][0]), parents[i]] if i in parents else []

    return {word: path(word) for word in range(V)}


def unused(counts):"""
LOOP = """
def tree_loss(h, U, path):
    loss, dh, dU = 0, np.zeros_like(h), np.zeros_like(U)
    for node, turn in path:
        sign = 2 * turn - 1
        loss += np.logaddexp(0, -sign * h @ U[node])
        slope = -sign / (1 + np.exp(sign * h @ U[node]))
        dh += slope * U[node]
        dU[node] += slope * h
    return [loss, dh, dU]


def huffman(counts):"""
CHOSEN_ROWS = """rows = np.eye(5)
    rows[1, :2] = 1, 0.01
    A = np.linalg.solve(W_in[:5], rows)"""
BY_MATRIX = """{
            vectors.words[i]
            for i in np.argsort(-vectors.vectors @ vectors[word]
                / np.linalg.norm(vectors.vectors, axis=1))[1 : top + 1]
        }"""
NEAR = "{found for found, _ in vectors.most_similar(word, top)}"
RANKED = "set(sorted(set(vectors) - {word}, key=lambda w: %s)[:top])"

RIGHT = {
    "1 a sum over C": {MEAN: "rows.sum(axis=1) / self.C"},
    "1 cosh": {"* (1 - self.h**2)": "/ np.cosh(np.arctanh(self.h)) ** 2"},
    "2 small gradients": {"(3, -1)": "(0.002, 0.001)"},
    "3 a subtraction": {"*= 1 - self.lr * self.decay": "-= self.lr * self.decay * W"},
    "3 entry by entry": {SHRINK: ENTRY_BY_ENTRY, STEP: ""},
    "4 solve": {"np.linalg.inv(A) @ W_out": "np.linalg.solve(A, W_out)"},
    "4 five rows put where we want them": {"return": f"{CHOSEN_ROWS}\n    return"},
    "5 one entry": {"return model": ONE_ENTRY},
    "6 a tiny number in the logarithm": {LOG: "np.log(counts + 1e-12)"},
    "6 zeros replaced in a copy": {LOG: "np.log(counts + (counts == 0))"},
    "7 deques": {
        "[[] for": "[__import__('collections').deque() for",
        "insert(0, ": "appendleft(",
    },
    "7 a heap": {"\ndef huffman(counts):": HEAP},
    "7 a loop over the path": {"\ndef huffman(counts):": LOOP},
    "7 the root is node 0": {"(node, turn)": "(len(counts) - 2 - node, turn)"},
    "7 the larger tree goes left": {"[left, right]": "[right, left]"},
    "8 all cosines at once": {NEAR: BY_MATRIX},
    "8 one division": {
        "np.mean(": "sum(",
        "/ top for a, b in pairs])": "for a, b in pairs]) / top / len(words)",
    },
}
WRONG = {
    "1 a sum over 2": {MEAN: "rows.sum(axis=1) / 2", "dmean / self.C": "dmean / 2"},
    "1 a sum": {MEAN: "rows.sum(axis=1)", "dmean / self.C": "dmean"},
    "1 a gradient over 3": {"dmean / self.C": "dmean / 3"},
    "1 tanh on the scores": {
        HIDDEN: MEAN,
        "forward(self.h)": "forward(self.h); self.s = scores = np.tanh(scores)",
        "self.loss_layer.backward()": "self.loss_layer.backward() * (1 - self.s**2)",
        " * (1 - self.h**2)": "",
    },
    "1 tanh before the mean": {
        HIDDEN: "np.tanh(rows).mean(axis=1); self.rows = np.tanh(rows)",
        " * (1 - self.h**2)": "",
        "backward(drows)": "backward(drows * (1 - self.rows**2))",
    },
    "1 arctan": {"np.tanh": "np.arctan", "* (1 - self.h**2)": "* np.cos(self.h) ** 2"},
    "1 tanh twice in the gradient": {"self.h**2": "np.tanh(self.h) ** 2"},
    "2 nothing": {"return {": "return {} and {"},
    "2 gradients that are not clipped": {"(4, 4)": "(2, 2)"},
    "2 one step of lazy momentum": {"(1, 1), (1, 0)": "(1, 0)"},
    "2 a harmless rule": {'"sign"': '"Nesterov"'},
    "2 no number": {'"sign": [(3, -1)]': '"Nesterov": [(np.nan, 1)]'},
    "3 a shared weight shrunk once": {
        "in params": "in {id(W): W for W in params}.values()"
    },
    "3 only the first update shrinks": {"in params": "in params * (self.t == 0)"},
    "3 the default beta2": {STEP: f"self.beta2 = 0.999\n        {STEP}"},
    "3 the step comes first": {STEP: "", SHRINK: f"{STEP}\n        {SHRINK}"},
    "3 a new array": {
        "W *= 1 - self.lr * self.decay": "W = W * (1 - self.lr * self.decay)"
    },
    "3 decay in the gradient": {
        SHRINK: "grads = [g + self.decay * W for W, g in zip(params, grads)]"
    },
    "4 the transpose": {"np.linalg.inv(A)": "A.T"},
    "4 a new row for say": {"0.9999": "0", "return": "W_in[1] = W_in[0]; return"},
    "4 one more column": {
        "W_in @ A": "np.c_[W_in, 999 * (np.arange(7) < 2)]",
        "np.linalg.inv(A) @ W_out": "np.r_[W_out, np.zeros((1, 7))]",
    },
    "5 a copy": {"word_vecs.T": "word_vecs.T.copy()"},
    "5 the gradient of one use": {
        " + model.out_layer.params": "",
        " + model.out_layer.grads": "",
    },
    "5 gradients that add up": {"return model": ONE_ENTRY.replace("[...] =", " +=")},
    "6 log(max(X, 1))": {LOG: "np.log(np.maximum(counts, 1))"},
    "6 log(X + 1)": {LOG: "np.log1p(counts)"},
    "6 counts of 1 left out": {"f = np": "f = (counts != 1) * np"},
    "6 the paper's 100": {"/ 10": "/ 100"},
    "6 no limit on the weight": {"np.minimum(1, ": "("},
    "6 a mean": {"f = np": "f = 1 / max(np.count_nonzero(counts), 1) * np"},
    "6 the biases swapped": {
        "b[:, None] + c": "b + c[:, None]",
        "d.sum(1), d.sum(0)": "d.sum(0), d.sum(1)",
    },
    "6 gradients that add up": {"grad[...] =": "grad +="},
    "6 zeros replaced in the caller's table": {
        "error = ": "counts[counts == 0] = 1\n        error = "
    },
    "7 left for right": {"right = 1 /": "turns = 1 - turns\n    right = 1 /"},
    "7 a vector for each depth": {
        "right = 1 /": "nodes = np.arange(len(path))\n    right = 1 /"
    },
    "7 tanh for the sigmoid": {
        "-U[nodes]": "-2 * U[nodes]",
        "right - turns": "2 * (right - turns)",
    },
    "7 the sign of the slope": {"right - turns": "turns - right"},
    "7 paths from the leaf up": {"insert(0, ": "append("},
    "7 sorted once": {"trees.sort()": "node or trees.sort()"},
    "7 the largest first": {"trees.sort()": "trees.sort(reverse=True)"},
    "7 paths in the order of the counts": {
        "enumerate(counts)": "enumerate(sorted(counts))"
    },
    "7 halves from the top": {"\ndef huffman(counts):": HALVES},
    "8 a share of the union": {"/ top": "/ len(a | b)"},
    "8 the word itself": {NEAR: f"{{word}} | {NEAR}", "/ top": "/ (top + 1)"},
    "8 five neighbours at most": {
        "most_similar(word, top)": "most_similar(word)[:top]"
    },
    "8 a hundred words at most": {"in words": "in words[:100]"},
    "8 another default": {"top=10": "top=5"},
    "8 the cosines too": {"found, _ in": "found in"},
    "8 dot products": {NEAR: RANKED % "-vectors[w] @ vectors[word]"},
    "8 distances": {NEAR: RANKED % "np.linalg.norm(vectors[w] - vectors[word])"},
}


def answered(problem, edits=None):
    """The notebook's variables, once the answer has run, with these edits."""
    answer = ANSWERS[problem]
    for old, new in (edits or {}).items():
        assert old in answer
        answer = answer.replace(old, new)
    # No self-test reads the speeches, which take a second to load.
    starter = STARTERS[problem].replace("tokens = address_words()", "")
    names = {}
    exec("\n".join([SET_UP, starter, answer]), names)
    return names


def marks(problem, edits=None):
    """The set of signs with which the lines of the self-test start."""
    names = answered(problem, edits)
    with contextlib.redirect_stdout(io.StringIO()) as shown:
        exec(SELF_TESTS[problem], names)
    return {line[0] for line in shown.getvalue().splitlines()}


@pytest.mark.parametrize("name", [*map(str, ANSWERS), *RIGHT])
def test_a_right_answer_passes(name):
    assert marks(int(name[0]), RIGHT.get(name)) == {"✓"}


@pytest.mark.parametrize("name", WRONG)
def test_a_wrong_answer_fails(name):
    assert "✗" in marks(int(name[0]), WRONG[name])


def test_each_part_has_points_and_each_problem_ten():
    problems = [cell.source for cell in CELLS if re.match(r"## \d · ", cell.source)]
    assert len(problems) == len(ANSWERS)
    for problem in problems:
        points = re.findall(r"(?m)^\d\. (?:\*\((\d) points?\)\*)?", problem)
        assert sum(map(int, points)) == 10


def final_loss(model, x, t, lr, steps=800):
    trainer = w2v.Trainer(model, w2v.Adam(lr))
    return [trainer.step(x, t) for _ in range(steps)][-1]


def missed(vocab, vectors):
    """The words of the story whose two nearest are not the others of their kind."""
    wv = w2v.WordVectors(vocab, vectors)
    kinds = {"cat", "dog", "fox"}, {"tea", "coffee", "milk"}, {"bus", "train", "tram"}
    return {
        word
        for kind in kinds
        for word in kind
        if {word, *dict(wv.most_similar(word, 2))} != kind
    }


def test_the_key_to_problem_1():
    names, early = answered(1), answered(1, WRONG["1 tanh before the mean"])
    models = w2v.CBOW(6, 8), early["TanhCBOW"](6, 8), names["TanhCBOW"](6, 8)
    game = names["drinks"], names["verdicts"]
    losses = [final_loss(model, *game, lr=0.1, steps=1000) for model in models]
    assert losses == pytest.approx([np.log(2), np.log(2), 0], abs=0.005)


@pytest.mark.slow
@pytest.mark.parametrize(("start", "split_end"), [(-0.8, -0.13), (0.9, 0.18)])
def test_the_key_to_problem_3(start, split_end):
    names = answered(3)

    def end(gradients, **settings):
        w, optimizer = np.array([start]), names["AdamW"](0.01, 0.1, **settings)
        for _ in range(20_000):
            grads = gradients(w)
            optimizer.update([w] * len(grads), grads)
        return w[0]

    bowls = names["bowls"]
    assert end(lambda w: [sum(bowls(w))]) == pytest.approx(0.5, abs=0.005)
    assert end(bowls) == pytest.approx(split_end, abs=0.005)
    assert end(lambda w: [w - 1, 3 * (w + 1)]) == pytest.approx(split_end, abs=0.005)
    assert abs(end(bowls, beta2=0.9)) < 1e-6
    assert abs(end(lambda w: [0 * w, 0 * w])) < 1e-17


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(5))
def test_the_key_to_problem_5(seed):
    names = answered(5)
    for make, H, loss, itself, wrong in [
        (w2v.SimpleSkipGram, 8, 3.01, 0, set()),
        (w2v.SimpleSkipGram, 4, 3.01, 0, set()),
        (names["tied_skip_gram"], 8, 4.63, 0.17, {"cat", "dog", "fox"}),
    ]:
        model = make(len(names["vocab"]), H, seed=seed)
        reached = final_loss(model, names["neighbours"], names["centres"], lr=0.03)
        guesses = w2v.softmax(model.params[0] @ model.params[1])
        assert reached == pytest.approx(loss, abs=0.01)
        assert guesses.diagonal().mean() == pytest.approx(itself, abs=0.005)
        assert missed(names["vocab"], model.word_vecs) == wrong


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(5))
def test_the_key_to_problem_6(seed):
    names = answered(6)
    counts = names["story_counts"]
    assert (np.count_nonzero(counts), np.sum(counts == 1)) == (94, 61)
    for table, fewest, most in (
        (counts, 1, 4),
        (100 * counts, 6, 9),
        (counts + 0.1, 9, 9),
    ):
        model = names["GloVe"](len(counts), 8, seed)
        final_loss(model, table, None, lr=0.02)
        assert fewest <= 9 - len(missed(names["vocab"], model.params[0])) <= most


def word2vecs_band(length, window_size):
    """A window of 10 weighs its places as 10, 9, ..., 1."""
    distance = abs(np.arange(length)[:, None] - np.arange(length))
    weights = np.maximum(window_size + 1 - distance, 0) * (distance > 0)
    return (weights / weights.sum(axis=1, keepdims=True)).astype(np.float32)


@pytest.mark.slow
def test_the_key_to_problem_8(monkeypatch):
    overlap, tokens = answered(8)["overlap"], address_words()

    def train(window, seed=0):
        return w2v.train_vectors(tokens, window_size=window, seed=seed, progress=False)

    def overlaps(wv, other):
        """For the most frequent words and for the rarest."""
        ends = wv.words[:1000], wv.words[-1000:]
        return pytest.approx([overlap(wv, other, words) for words in ends], abs=0.02)

    small, large = train(1), train(10)
    assert overlaps(small, large) == [0.38, 0.11]
    assert overlaps(small, train(1, seed=1)) == [0.44, 0.21]
    assert overlaps(large, train(10, seed=1)) == [0.54, 0.21]

    for band, share in (layers.band, 0.34), (word2vecs_band, 0.18):
        assert band(11, 10)[0, 1] == pytest.approx(share, abs=0.005)
    monkeypatch.setattr(layers, "band", word2vecs_band)
    assert overlaps(small, train(10)) == [0.27, 0.04]

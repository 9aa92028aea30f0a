"""Exercises of lesson 02: the forward pass."""

import numpy as np

from tinyw2v import CBOW, softmax
from tinyw2v.exercises.exercise import Exercise
from tinyw2v.exercises.values import numbers


def hidden_vectors(W_in: np.ndarray, contexts: np.ndarray) -> np.ndarray:
    rows = W_in[contexts]  # (N, C, H)
    return rows.mean(axis=1)


def stable_loss(scores: np.ndarray, target_ids: np.ndarray) -> float:
    shifted = scores - scores.max(axis=1, keepdims=True)
    log_p = shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True))
    return -log_p[np.arange(len(scores)), target_ids].mean()


def first_loss(V: int = 1000, H: int = 50, N: int = 32) -> float:
    ids = np.random.default_rng(0).integers(V, size=(N, 3))
    return CBOW(V, H).forward(ids[:, :2], ids[:, 2])


EXERCISES = [
    Exercise(
        "hidden_vectors",
        hidden_vectors,
        cases=lambda: [
            dict(W_in=numbers(5, 3), contexts=np.array([[0, 1, 3, 4], [4, 2, 1, 0]])),
            dict(W_in=numbers(3, 2), contexts=np.array([[0, 2], [1, 0], [2, 1]])),
            dict(W_in=numbers(4, 2), contexts=np.array([[1, 1, 0, 2, 1, 3]])),
        ],
        hint="An array of ids can be an index. What shape has `W_in[contexts]`, and "
        "which of its axes runs over the words of one context?",
        why="Indexing picks the rows that one-hot rows would pick, without all the "
        "multiplications by 0. The mean then works for any number of them.",
        mistakes={
            "A missing 1/C: you added the C rows, and the hidden vector is their "
            "mean.": lambda f: f.gave(f.expected * f.contexts.shape[1]),
            "You divide by a fixed number. Divide by C, the number of context "
            "words, which is `contexts.shape[1]`.": lambda f: f.gave(
                *(f.expected * f.contexts.shape[1] / n for n in (2, 4))
            ),
            "You used only the first two context words. There are C.": lambda f: f.gave(
                hidden_vectors(f.W_in, f.contexts[:, :2])
            ),
            "The mean runs along the wrong axis. `W_in[contexts]` has shape "
            "(N, C, H), and it is C that should go.": lambda f: f.gave(
                *(f.W_in[f.contexts].mean(axis=axis) for axis in (0, 2, None))
            ),
            "A lost repeated id: a word that stands in the context three times counts "
            "three times.": lambda f: len(set(f.contexts[0])) < f.contexts.shape[1],
        },
    ),
    Exercise(
        "stable_loss",
        stable_loss,
        cases=lambda: [
            dict(scores=np.array(scores, float), target_ids=np.array(ids))
            for scores, ids in [
                ([[2, 0, 1], [-1, 3, 0.5]], [2, 1]),
                (numbers(4, 5), [0, 4, 4, 2]),
                ([[1000, 1001, 999]], [0]),
                ([[1000, 1001], [1, 3]], [0, 1]),
                ([[0, 1000]], [0]),
            ]
        ],
        hint="Subtract each row's maximum. Then take the logarithm on paper, before "
        "the computer can round a probability to 0: log(exp(s) / total) is "
        "s - log(total).",
        why="After the shift, the largest `exp` in each row is 1, so the sum can "
        "neither overflow nor be 0. No tiny probability is ever formed.",
        mistakes={
            "A missing batch mean: you added the losses of the N examples. Divide "
            "by N.": lambda f: f.gave(f.expected * len(f.scores)),
            "The loss uses the natural logarithm, `np.log`.": lambda f: f.gave(
                f.expected / np.log(2), f.expected / np.log(10)
            ),
            "The softmax should make each row sum to 1. Sum with `axis=1, "
            "keepdims=True`.": lambda f: f.gave(
                *(
                    -np.log(p[range(len(p)), f.target_ids]).mean()
                    for s in (f.scores, f.scores - f.scores.max(axis=1, keepdims=True))
                    for p in (softmax(s.T).T, np.exp(s) / np.exp(s).sum())
                )
            ),
            "`p[:, target_ids]` takes every target from every row. Pair each row "
            "with its own: `p[np.arange(N), target_ids]`.": lambda f: f.gave(
                -np.log(softmax(f.scores)[:, f.target_ids]).mean()
            ),
            "Right for ordinary scores, but `np.exp(1000)` overflows. Subtract the "
            "maximum first.": lambda f: f.scores.min() > 100,
            "Shift each row by its own maximum. With one maximum for the batch, a "
            "row of small scores becomes all zeros after `exp`.": lambda f: (
                f.scores.max() > 100 and len(f.scores) > 1
            ),
            "Nearly there. This target's probability rounds to 0, and neither its "
            "logarithm nor a small number added to it gives the true loss. Work out "
            "log p without forming p.": lambda f: f.scores.max() > 100,
        },
    ),
    Exercise(
        "first_loss",
        first_loss,
        tolerance=0.06,
        hint="Tiny weights give scores near 0. What probability does each word then "
        "get, and so the target too?",
        why="Every word gets a probability near 1/1000, so the loss is near "
        "ln 1000 = 6.91. Neither the hidden size nor the batch size matters.",
        mistakes={
            "Close. Give one decimal place.": lambda f: f.gave(7),
            "That is another logarithm of 1,000. The loss uses the natural "
            "one.": lambda f: f.gave(3, np.log2(1000)),
            "That is near the target's probability. The loss is minus the logarithm "
            "of it.": lambda f: f.gave(1 / 1000),
            "The model chooses among all V = 1,000 words. No other size "
            "matters.": lambda f: f.gave(*np.log([7, 50, 32])),
            "A missing batch mean: the loss is the mean over the examples, not their "
            "sum.": lambda f: abs(f.actual - 32 * f.expected) < 1,
        },
    ),
]

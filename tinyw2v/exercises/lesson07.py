"""Exercises of lesson 07: what the vectors mean."""

from collections.abc import Callable

import numpy as np

from tinyw2v import SGD, Trainer, remove_duplicate, softmax
from tinyw2v.exercises.exercise import (
    Case,
    Exercise,
    Failure,
    Mistakes,
    Observations,
    returned,
)
from tinyw2v.exercises.lesson02 import hidden_vectors, stable_loss
from tinyw2v.exercises.lesson03 import context_gradient
from tinyw2v.exercises.values import numbers


def loss_floor(contexts: np.ndarray, target_ids: np.ndarray) -> float:
    bags = np.sort(contexts, axis=1)
    losses = []
    for bag, word in zip(bags, target_ids, strict=True):
        rivals = target_ids[(bags == bag).all(axis=1)]  # all targets of this bag
        losses.append(-np.log(np.mean(rivals == word)))
    return float(np.mean(losses))


def floor_by(f: Failure, bag: Callable) -> float:
    """The floor, if `bag` said which contexts look alike."""
    bags = [bag(row) for row in f.contexts.tolist()]
    return loss_floor(np.array([[bags.index(b)] for b in bags]), f.target_ids)


def embedding_gradient(contexts: np.ndarray, drow: np.ndarray, V: int) -> np.ndarray:
    dW_in = np.zeros((V, drow.shape[1]))
    np.add.at(dW_in, contexts, drow[:, None])  # (N, 1, H) spreads over the C words
    return dW_in


class MyCBOW:
    def __init__(self, W_in: np.ndarray, W_out: np.ndarray) -> None:
        self.params = [W_in, W_out]
        self.grads = [np.zeros_like(W_in), np.zeros_like(W_out)]

    def forward(self, contexts: np.ndarray, target_ids: np.ndarray) -> float:
        W_in, W_out = self.params
        h = hidden_vectors(W_in, contexts)
        scores = h @ W_out
        self.saved = contexts, target_ids, h, softmax(scores)
        return stable_loss(scores, target_ids)

    def backward(self) -> None:
        contexts, target_ids, h, p = self.saved
        N, V = p.shape
        drow = context_gradient(p, target_ids, self.params[1], contexts.shape[1])
        self.grads[0][...] = embedding_gradient(contexts, drow, V)
        self.grads[1][...] = h.T @ (p - np.eye(V)[target_ids]) / N


def model_cases(*batches: list[list[int]]) -> list[Case]:
    """A case for each batch of contexts, with as many words as it needs."""
    cases = []
    for contexts in map(np.array, batches):
        V = contexts.max() + 1
        targets = (contexts[:, 0] + 2) % V
        weights = dict(W_in=numbers(V, 2), W_out=numbers(2, V))
        cases.append(dict(**weights, contexts=contexts, target_ids=targets))
    return cases


def any_window() -> list[Case]:
    return model_cases(
        [[0, 1, 2, 3]],
        [[0, 1], [2, 3], [4, 5]],
        [[0, 1], [2, 0], [0, 3]],
        [[1, 1, 0, 2, 1, 3], [2, 3, 3, 0, 1, 4]],
    )


def probe_model(
    model_class: Callable,
    W_in: np.ndarray,
    W_out: np.ndarray,
    contexts: np.ndarray,
    target_ids: np.ndarray,
) -> Observations:
    """A model is judged as a Trainer sees it, whatever layers it has inside."""
    model = model_class(W_in.copy(), W_out.copy())
    for when in "", "a second pass's ":
        yield f"{when or 'the '}loss", returned(model.forward(contexts, target_ids))
        model.backward()
        params, grads = remove_duplicate(model.params, model.grads)
        yield "the number of distinct weights", len(params)
        by_shape = {grad.shape: grad for grad in grads}
        yield f"{when}`dW_out`", by_shape.get(W_out.shape)
        yield f"{when}`dW_in`", by_shape.get(W_in.shape)
    trainer = Trainer(model, SGD(0.5))
    losses = [trainer.step(contexts, target_ids) for _ in range(3)]
    yield "three training steps' losses", losses


def has_repeats(f: Failure) -> bool:
    return len(np.unique(f.contexts)) < f.contexts.size


LOST_ID = (
    "A lost repeated id: `dW[ids] += ...` and `dW[ids] = ...` keep only one share "
    "for a word that stands in `ids` several times. `np.add.at` adds them all."
)
MODEL_MISTAKES: Mistakes = {
    "A missing 1/C: `h` is the mean of C rows, so each row gets `dh / C`.": lambda f: (
        f.gave(f.expected * f.contexts.shape[1], at="`dW_in`")
    ),
    "A missing batch mean: the loss and both gradients are divided by N.": lambda f: (
        f.gave(f.expected * len(f.contexts))
    ),
    "You divide `dh` by the wrong number. It should be C, the number of context words "
    "in one example.": lambda f: f.gave(
        *(f.expected * f.contexts.shape[1] / n for n in (2, 4, 16)), at="`dW_in`"
    ),
    "The gradient piles up from pass to pass. Start each `backward` from zero.": (
        lambda f: f.gave(2 * f.expected, at="a second")
    ),
    "One gradient in `model.grads` is still all zeros. Either `backward` does not "
    "work it out, or it does not put it into that list.": lambda f: f.gave(
        0 * f.expected, at="`dW"
    ),
    LOST_ID: lambda f: f.what == "`dW_in`" and has_repeats(f),
    "The gradients are right, but training does not reach the arrays that `forward` "
    "uses. `params` must hold those very arrays, not copies.": lambda f: (
        "training" in f.what
    ),
}

EXERCISES = [
    Exercise(
        "loss_floor",
        loss_floor,
        cases=lambda: [
            dict(contexts=np.array(contexts), target_ids=np.array(ids))
            for contexts, ids in [
                ([[0, 1], [0, 1], [0, 2], [1, 3], [2, 3]], [2, 3, 1, 0, 0]),
                ([[0, 1], [1, 0], [2, 3]], [2, 3, 0]),
                ([[0, 1], [0, 1], [0, 1], [0, 1]], [2, 2, 2, 3]),
                ([[0, 0, 0, 1], [0, 1, 1, 1], [1, 0, 1, 1]], [2, 3, 4]),
                ([[0, 3], [1, 2]], [1, 0]),
            ]
        ],
        hint="`tuple(sorted(row))` names a bag. Count how often each bag occurs, and "
        "how often each bag occurs with each target.",
        why="A model cannot tell the examples of one bag apart, so the best that it "
        "can do is to give each target its share of that bag.",
        mistakes={
            "A missing batch mean: divide by the number of examples.": lambda f: (
                f.expected and f.gave(f.expected * len(f.contexts))
            ),
            "The loss uses the natural logarithm, `np.log`.": lambda f: f.gave(
                f.expected / np.log(2), f.expected / np.log(10)
            ),
            "The mean forgets the order, so (0, 1) and (1, 0) are one bag. Sort each "
            "context.": lambda f: f.gave(floor_by(f, tuple)),
            "A lost repeated id: a set forgets how often a word stands in the "
            "context, and the mean does not.": lambda f: f.gave(floor_by(f, set)),
            "Average over the examples, not over the bags: a bag that occurs twice "
            "counts twice.": lambda f: len(f.contexts) == 5 and f.gave(np.log(2) / 4),
            "The targets of a bag need not be equally likely. Give each its "
            "share.": lambda f: len(f.contexts) == 4 and f.gave(np.log(2), np.log(4)),
        },
    ),
    Exercise(
        "embedding_gradient",
        embedding_gradient,
        cases=lambda: [
            dict(contexts=np.array(contexts), drow=numbers(len(contexts), H), V=V)
            for contexts, H, V in [
                ([[0, 3], [4, 1]], 3, 6),
                ([[3, 0, 2, 1]], 2, 5),
                ([[0, 1], [2, 0], [0, 3]], 2, 4),
                ([[1, 1, 0, 1]], 2, 3),
            ]
        ],
        hint="Two plain loops, over the examples and over their context words, are "
        "right. To do without them, give `drow` an axis for C and use `np.add.at`.",
        why="Each time that a word is looked up is one use of its row, and a shared "
        "weight's gradient is the sum over its uses.",
        mistakes={
            "`drow` already holds the 1/C. Do not divide again.": lambda f: f.gave(
                f.expected / f.contexts.shape[1]
            ),
            "Row n of `drow` belongs to every word of example n. NumPy has lined it "
            "up with column n instead: use `drow[:, None]`.": lambda f: f.gave(
                embedding_gradient(f.contexts.T, f.drow, f.V)
            ),
            LOST_ID: has_repeats,
        },
    ),
    Exercise(
        "my_cbow",
        MyCBOW,
        parts=[hidden_vectors, stable_loss, context_gradient, embedding_gradient],
        cases=any_window,
        probe=probe_model,
        hint="`forward` must keep what `backward` needs: the ids, `h` and the "
        "probabilities. Only one formula is not among your parts: "
        "`dW_out = h.T @ dscores`.",
        why="That is word2vec's CBOW, from ids to gradients, and a `Trainer` can train "
        "it: `Trainer(MyCBOW(W_in, W_out), Adam(0.01))`, with small random weights.",
        mistakes=MODEL_MISTAKES,
    ),
]

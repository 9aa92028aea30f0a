"""Exercises of lesson 04: sharing and aliasing."""

from collections.abc import Callable

import numpy as np

from tinyw2v import MatMul
from tinyw2v.exercises.exercise import RESULT, Exercise, Observations, returned
from tinyw2v.exercises.values import numbers


def who_sees() -> dict:
    A = np.zeros((2, 3))
    column = A[:, 0]
    picked = A[[0, 1]]
    listed = [A].copy()[0]
    scaled = A
    scaled = scaled * 1
    held = MatMul(A.T).params[0]
    A += 1
    names = dict(column=column, picked=picked, listed=listed, scaled=scaled, held=held)
    return {name: bool(array.any()) for name, array in names.items()}


def snapshot(params: list[np.ndarray]) -> list[np.ndarray]:
    return [W.copy() for W in params]


def probe_snapshot(answer: Callable, params: list[np.ndarray]) -> Observations:
    weights = list(params)
    saved = returned(answer(params))
    yield RESULT, saved
    yield "whether it is the list `params` itself", saved is params
    pairs = [(S, W) for S in saved for W in weights]
    yield "whether it holds the model's own arrays", any(S is W for S, W in pairs)
    yield "whether it shares memory", any(np.shares_memory(*pair) for pair in pairs)
    yield "whether `params` keeps its arrays", [*map(id, params)] == [*map(id, weights)]


def tied_layers(W: np.ndarray) -> tuple[MatMul, MatMul]:
    return MatMul(W), MatMul(W.T)


def probe_tie(answer: Callable, W: np.ndarray) -> Observations:
    in_layer, out_layer = returned(answer(W))
    yield "the input layer's weight", in_layer.params[0]
    yield "the output layer's weight", out_layer.params[0]
    W += 1
    yield "the input layer's weight after `W += 1`", in_layer.params[0]
    yield "the output layer's weight after `W += 1`", out_layer.params[0]


EXERCISES = [
    Exercise(
        "who_sees",
        who_sees,
        hint="For each line, ask whether NumPy had to make new numbers, or could "
        "point at the old ones. You can `draw` the names to find out.",
        why="A slice and a transpose are views, and a copied list or a layer holds "
        "the array that it was given. A list of indices and arithmetic make new "
        "arrays, so only `picked` and `scaled` miss the write.",
        mistakes={
            "A slice such as `A[:, 0]` is a view: a new array object on the same "
            "memory.": lambda f: f.what == "column",
            "Indexing with a list always copies, even if it picks every row in "
            "order.": lambda f: f.what == "picked",
            "Copying a list is shallow: the new list holds the same array.": lambda f: (
                f.what == "listed"
            ),
            "`scaled = scaled * 1` makes a new array and rebinds the name to it. "
            "`scaled *= 1` would have kept the old one.": lambda f: f.what == "scaled",
            "`A.T` is a view, and a layer keeps what it is given without "
            "copying.": lambda f: f.what == "held",
        },
    ),
    Exercise(
        "snapshot",
        snapshot,
        cases=lambda: [
            dict(params=[numbers(2, 3), numbers(3, 2)]),
            dict(params=[W := numbers(3, 2), W, numbers(2, 3)]),
            dict(params=[W := numbers(4, 2), W.T, numbers(3)]),
        ],
        probe=probe_snapshot,
        hint="Training writes into the arrays, not into the list. So which of the two "
        "has to be copied?",
        why="Only a copy of each array has memory of its own. `copy.deepcopy(params)` "
        "works too, and keeps a shared weight shared within the snapshot.",
        mistakes={
            "That is a second name for the same list. Nothing was copied.": lambda f: (
                "itself" in f.what
            ),
            "A shallow copy: the list is new, but it holds the arrays that training "
            "writes into. Copy each array.": lambda f: "own arrays" in f.what,
            "A view where a copy was due: `W[:]` copies a list, but of an array it "
            "makes a view, which training will change.": lambda f: "memory" in f.what,
            "Rebinding: you put other arrays into `params`, which cuts the list off "
            "from the layers. Build a new list.": lambda f: "keeps" in f.what,
        },
    ),
    Exercise(
        "tied_layers",
        tied_layers,
        cases=lambda: [dict(W=numbers(3, 2)), dict(W=numbers(3, 3))],
        probe=probe_tie,
        writes=["W"],
        hint="The output layer needs shape (H, V), with word i in column i. Which way "
        "of turning `W` round makes no new numbers?",
        why="`W.T` is a view, so one block of memory serves both layers, and one "
        "write reaches both.",
        mistakes={
            "A copy where a view was due: the layer starts with the right numbers, "
            "but does not see a write to `W`.": lambda f: "after" in f.what,
            "`reshape` gives the right shape, but deals the numbers out in their old "
            "order. Word i's row has to become column i.": lambda f: f.gave(
                f.W.reshape(f.W.T.shape), at="the output"
            ),
        },
    ),
]

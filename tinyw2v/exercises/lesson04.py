"""Exercises of lesson 04: sharing and aliasing."""

from collections.abc import Callable

import numpy as np

from tinyw2v import MatMul
from tinyw2v.exercises.edits import swap
from tinyw2v.exercises.exercise import RESULT, Exercise, Observations, returned
from tinyw2v.exercises.values import numbers
from tinyw2v.internals.memory import restored


def snapshot(params: list[np.ndarray]) -> list[np.ndarray]:
    return [W.copy() for W in params]


def probe_snapshot(answer: Callable, params: list[np.ndarray]) -> Observations:
    weights = list(params)
    saved = returned(answer(params))
    yield RESULT, saved, "A snapshot has the numbers of each entry, in their order."
    own = any(S is W for S in saved for W in weights)
    rule = "Training writes into the model's memory, so a snapshot must share none."
    yield "whether it holds the model's own arrays", own, rule
    with restored(weights):
        for W in weights:
            W[...] = 0
        yield "the snapshot after zeros are written into the model", saved, rule
    kept = list(map(id, params)) == list(map(id, weights))
    yield "whether `params` keeps its arrays", kept, KEEP_THE_LIST


def tied_layers(W: np.ndarray) -> tuple[MatMul, MatMul]:
    return MatMul(W), MatMul(W.T)


def probe_tie(answer: Callable, W: np.ndarray) -> Observations:
    in_layer, out_layer = returned(answer(W))
    yield "the input layer's weight", in_layer.params[0]
    yield "the output layer's weight", out_layer.params[0]
    yield "the output layer's scores for `W`", out_layer.forward(W)
    W += 1
    rule = "A write to `W` must reach both layers, so neither may hold a copy."
    yield "the input layer's weight after `W += 1`", in_layer.params[0], rule
    yield "the output layer's weight after `W += 1`", out_layer.params[0], rule


KEEP_THE_LIST = (
    "`params` holds other arrays after the call, which cuts it off from the layers. "
    "Each entry must stay the array that its layer holds."
)

EXERCISES = [
    Exercise(
        "who_sees",
        dict(column=True, picked=False, listed=True, scaled=False, held=True),
        hint="For each line, ask whether NumPy had to make new numbers, or could "
        "point at the old ones. You can `draw` the names to find out.",
        why="A slice and a transpose are views, and a copied list or a layer holds "
        "the array that it was given. A list of indices and arithmetic make new "
        "arrays, so only `picked` and `scaled` miss the write.",
        mistakes={
            "Does a slice need numbers of its own?": swap("column", ...),
            "A list of indices could pick any rows, in any order. Can NumPy do that "
            "by pointing at the old memory?": swap("picked", ...),
            "What does a list's `copy` make anew: the list, or the things in it?": swap(
                "listed", ...
            ),
            "Which array does the name hold after `scaled = scaled * 1`?": swap(
                "scaled", ...
            ),
            "Does `.T` make new numbers? Does `MatMul`?": swap("held", ...),
        },
    ),
    Exercise(
        "snapshot",
        snapshot,
        cases=lambda: [
            dict(params=[numbers(3, 4), numbers(4, 3), numbers(5)]),
            dict(params=[W := numbers(3, 2), W, numbers(2, 3), W.T]),
            dict(params=[numbers(4, 2) / 7]),
        ],
        probe=probe_snapshot,
        hint="Training writes into the arrays, not into the list. So which of the two "
        "has to be copied?",
        why="Only a copy of each array has memory of its own. `copy.deepcopy(params)` "
        "works too. It copies an array that is listed twice only once.",
        mistakes={
            "No array is copied: the list holds the very arrays that training writes "
            "into. A new list, or shallow copy, is not enough.": swap("W.copy()", "W"),
            "Views, not copies: the entries are new objects on the model's "
            "own memory, which training will change. `W[:]` copies a list, but not "
            "an array.": swap("W.copy()", "W[:]"),
        },
    ),
    Exercise(
        "tied_layers",
        tied_layers,
        cases=lambda: [dict(W=numbers(4, 3)), dict(W=numbers(5, 5))],
        probe=probe_tie,
        writes=["W"],
        hint="The output layer needs shape (H, V), with word i in column i. Which way "
        "of transposing `W` makes no new numbers?",
        why="`W.T` is a view, so one block of memory serves both layers, and one "
        "write reaches both.",
    ),
]

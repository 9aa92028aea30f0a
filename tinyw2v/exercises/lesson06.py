"""Exercises of lesson 06: Adam's double update."""

from collections.abc import Callable
from typing import Any

import numpy as np

from tinyw2v.exercises.edits import both, swap
from tinyw2v.exercises.exercise import Exercise, Observations
from tinyw2v.exercises.values import numbers


def rmsprop_step(W: np.ndarray, g: np.ndarray, v: np.ndarray, lr: float) -> None:
    v[...] = 0.9 * v + 0.1 * g**2
    W -= lr * g / (np.sqrt(v) + 1e-8)


def probe_step(answer: Callable, **case: Any) -> Observations:
    before = case["W"].copy()
    answer(*case.values())
    yield "`v` afterwards", case["v"]
    yield "the change in `W`", case["W"] - before


KEEP_V, KEEP_W = swap("v[...] =", "v ="), swap("W -=", "W = W -")
ROOT = "(np.sqrt(v) + 1e-8)"

EXERCISES = [
    Exercise(
        "shared_step",
        {"SGD, split": -0.3, "Adam, merged": -0.1, "Adam, split": 0.2},
        tolerance=0.005,
        hint="Adam's first move has the size `lr`, however large the gradient is, and "
        "goes against its sign. A split run makes one such move for each use.",
        why="The true gradient is 3, so SGD moves by -0.3, split or not, and merged "
        "Adam by -0.1. Split Adam ignores the size of each gradient: one "
        "move down and three up make +0.2, uphill.",
        mistakes={
            "Does it move with the gradient, or against it?": swap("SGD, split", 0.3)
            + swap("Adam, merged", 0.1),
            "How far does SGD move for each of the four gradients, and which "
            "way?": swap("SGD, split", ...),
            "How large is Adam's first move, and does that depend on the size of the "
            "gradient?": swap("Adam, merged", ...),
            "Do all four uses move it the same way?": swap("Adam, split", -0.4, 0.4),
            "Split Adam never gets the sum. How far does each use move it, and which "
            "way?": swap("Adam, split", ...),
        },
    ),
    Exercise(
        "who_is_harmed",
        {"AdaGrad": True, "RMSprop": True, "Momentum": False},
        hint="Suppose that all gradients were twice as large. Would the move double?",
        why="Momentum is linear in the gradients, so the moves of the uses "
        "add up to the merged move. AdaGrad and RMSprop divide by the root of "
        "`v`, as Adam does, and both are harmed.",
        mistakes={
            "Work out the first move for a gradient of 2, and for one of 1. Do two of "
            "the second make one of the first?": swap("AdaGrad", ...)
            + swap("RMSprop", ...),
            "Give each of two uses an `m` of its own. What is the sum of the two, "
            "after one step and after two?": swap("Momentum", ...),
        },
    ),
    Exercise(
        "rmsprop_step",
        rmsprop_step,
        cases=lambda: [
            dict(W=numbers(*g.shape), g=g, v=v, lr=lr)
            for g, v, lr in [
                (numbers(3, seed=1), np.array([0.5, 2, 4]), 0.3),
                (numbers(4, 3, seed=1), abs(numbers(4, 3, seed=2)), 0.5),
                (np.array([0, 1e-8, -1e-4, 20]), np.zeros(4), 0.1),
            ]
        ],
        probe=probe_step,
        writes=["W", "v"],
        hint="The function returns nothing, so its caller sees only what you write "
        "into the arrays. Which kinds of assignment do that?",
        why="Both `v` and `W` must change in place: the optimizer needs `v` at the "
        "next step, and the layers hold `W`.",
        mistakes={
            "`W` makes the right move, but the caller's `v` stays as it was, so the "
            "history is lost. `v[...] =` writes in place; `v =` does not.": KEEP_V,
            "The caller's `W` and `v` stay as they were. Either no write is "
            "reached, or it makes a new array, as `v = ...` and `W = ...` do.": both(
                KEEP_V, KEEP_W
            ),
            "That is AdaGrad's `v`, which never fades.": swap("0.9 * v + 0.1 *", "v +"),
            "`v` keeps too much of its old value, and should keep only 0.9 of it. "
            "`v += ...` keeps all of it; `v[...] = ...` replaces it.": swap(
                "v[...] = 0.9 * v +", "v +=", "v += 0.9 * v +"
            ),
            "`v` follows the gradient, and should follow its square.": swap(
                "g**2", "g"
            ),
            "The move uses the old `v`, and should use the new one.": swap(
                "v[...] =", "v, new = v.copy(), v; new[...] ="
            ),
            "The move is divided by `v`, and should be divided by its square "
            "root.": swap("np.sqrt(v)", "v"),
            "Right until a gradient is 0 or tiny. The rule adds `1e-8`, outside the "
            "root.": swap(
                ROOT, "np.sqrt(v)", "np.sqrt(v + 1e-8)", "(np.sqrt(v) + 1e-7)"
            ),
        },
    ),
]

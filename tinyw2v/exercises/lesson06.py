"""Exercises of lesson 06: Adam's double update."""

from collections.abc import Callable
from typing import Any

import numpy as np

from tinyw2v import SGD, Adam
from tinyw2v.exercises.exercise import Exercise, Observations
from tinyw2v.exercises.values import numbers


def shared_step(gradients: tuple = (6.0, -1.0, -1.0, -1.0), lr: float = 0.1) -> dict:
    def step(optimizer: SGD | Adam, uses: tuple) -> float:
        w = np.zeros(1)
        optimizer.update([w] * len(uses), [np.array([g]) for g in uses])
        return w[0]

    return {
        "SGD, split": step(SGD(lr), gradients),
        "Adam, merged": step(Adam(lr), (sum(gradients),)),
        "Adam, split": step(Adam(lr), gradients),
    }


def who_is_harmed() -> dict:
    def distance(rule: str, gradients: np.ndarray) -> float:
        m = v = total = 0.0
        for g in gradients:
            m = 0.9 * m + g
            v = v + g**2 if rule == "AdaGrad" else 0.9 * v + 0.1 * g**2
            total += m if rule == "Momentum" else g / (np.sqrt(v) + 1e-8)
        return total

    a, b = np.random.default_rng(0).standard_normal((2, 10))  # two uses, ten steps
    return {
        rule: not np.isclose(
            distance(rule, a + b), distance(rule, a) + distance(rule, b)
        )
        for rule in ["AdaGrad", "RMSprop", "Momentum"]
    }


def rmsprop_step(W: np.ndarray, g: np.ndarray, v: np.ndarray, lr: float) -> None:
    v[...] = 0.9 * v + 0.1 * g**2
    W -= lr * g / (np.sqrt(v) + 1e-8)


def probe_step(answer: Callable, **case: Any) -> Observations:
    answer(*case.values())
    yield "`v` afterwards", case["v"]
    yield "`W` afterwards", case["W"]


EXERCISES = [
    Exercise(
        "shared_step",
        shared_step,
        tolerance=0.005,
        hint="Adam's first step has size `lr` whatever the size of the gradient, and "
        "goes against its sign. Split, each of the four entries takes such a step.",
        why="The true gradient is 3, so SGD moves by -0.3, split or not, and merged "
        "Adam by -0.1. Split Adam holds a vote in which size counts for nothing: one "
        "step down and three up make +0.2, uphill.",
        mistakes={
            "A step goes against the gradient, and the gradients add up to "
            "+3.": lambda f: "Adam, split" not in f.what and f.gave(-f.expected),
            "SGD's four steps, each `-lr * g`, simply add up.": lambda f: (
                "SGD" in f.what
            ),
            "Adam divides the gradient by its size, so its first step has size "
            "`lr`.": lambda f: "merged" in f.what,
            "The four entries do not all step the same way. Each goes against the "
            "sign of its own gradient.": lambda f: f.gave(-0.4, 0.4),
            "Split Adam never sees the sum. Each entry takes a step of size `lr` "
            "against its own gradient, and the four steps add up.": lambda f: (
                np.isfinite(f.actual)
            ),
        },
    ),
    Exercise(
        "who_is_harmed",
        who_is_harmed,
        hint="Double every gradient that a rule has ever seen. Does its step double?",
        why="Momentum's step is linear in the gradients, so the steps of the parts "
        "add up to the step of the sum. AdaGrad and RMSprop divide by the root of "
        "`v`, as Adam does, and both are harmed.",
        mistakes={
            "AdaGrad divides by the root of `v`, so two half gradients take twice "
            "the step of one whole.": lambda f: f.what == "AdaGrad",
            "RMSprop has no `m`, but `m` was never the trouble. It divides by the "
            "root of `v`, which is not linear.": lambda f: f.what == "RMSprop",
            "Two histories do no harm in themselves. Momentum only scales and adds, "
            "so its two `m` add up to the merged one.": lambda f: f.what == "Momentum",
        },
    ),
    Exercise(
        "rmsprop_step",
        rmsprop_step,
        cases=lambda: [
            dict(W=numbers(3), g=numbers(3, seed=1), v=np.array([0.5, 2, 4]), lr=0.1),
            dict(W=numbers(2, 3), g=numbers(2, 3, seed=1), v=np.ones((2, 3)), lr=0.5),
            dict(W=numbers(3), g=np.array([0, 1e-4, 2]), v=np.zeros(3), lr=0.1),
        ],
        probe=probe_step,
        writes=["W", "v"],
        hint="The function returns nothing, so its caller sees only what you write "
        "into the arrays. Which kinds of assignment do that?",
        why="Both `v` and `W` must change in place: the optimizer needs `v` at the "
        "next step, and the layers hold `W`.",
        mistakes={
            "Rebinding where it should write in place: `v = ...` only moves a local "
            "name, so the history is lost. Use `v[...] =`.": lambda f: f.gave(f.v),
            "Rebinding where it should write in place: `W = W - ...` makes a new "
            "array that no layer holds. Use `-=`.": lambda f: f.gave(f.W),
            "That is AdaGrad's `v`, which never fades.": lambda f: f.gave(f.v + f.g**2),
            "`v` follows the square of the gradient.": lambda f: f.gave(
                0.9 * f.v + 0.1 * f.g
            ),
            "The step goes uphill. Subtract it.": lambda f: f.gave(
                2 * f.W - f.expected
            ),
            "Update `v` first, and step with the new `v`.": lambda f: f.gave(
                f.W - f.lr * f.g / (np.sqrt(f.v) + 1e-8)
            ),
            "Divide by the square root of `v`.": lambda f: f.gave(
                f.W - f.lr * f.g / (0.9 * f.v + 0.1 * f.g**2)
            ),
            "Right until a gradient is 0 or tiny. Add the `1e-8`, and add it outside "
            "the root.": lambda f: not f.g.all(),
        },
    ),
]

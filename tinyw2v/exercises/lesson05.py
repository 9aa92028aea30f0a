"""Exercises of lesson 05: one training step."""

from collections.abc import Callable

import numpy as np

from tinyw2v.exercises.exercise import Case, Exercise, Failure, Observations, returned
from tinyw2v.exercises.values import numbers


def merge_uses(params: list[np.ndarray], grads: list[np.ndarray]) -> list[tuple]:
    uses: dict = {}  # id(W) is the same for two entries only if they are one object
    for W, grad in zip(params, grads, strict=True):
        uses.setdefault(id(W), (W, []))[1].append(grad)
    return [(W, sum(found), len(found)) for W, found in uses.values()]


def merge_cases() -> list[Case]:
    A, B = np.array([1.0, 2.0]), np.array([3.0, 4.0])
    lists = [[A, A, B], [A, B, A], [B, A, A, B, A], [A, A.copy()], [B]]
    return [
        dict(params=params, grads=list(numbers(len(params), 2))) for params in lists
    ]


def probe_merge(answer: Callable, params: list, grads: list) -> Observations:
    before = list(params)
    merged = list(returned(answer(params, grads)))
    yield "the number of weights", len(merged)
    yield "the weights", [W for W, _, _ in merged]
    own = all(any(W is held for held in before) for W, _, _ in merged)
    yield "whether the weights are the model's own arrays", own
    yield "the gradients", [grad for _, grad, _ in merged]
    yield "the numbers of uses", [uses for _, _, uses in merged]


def gradients_by(f: Failure, combine: Callable) -> list[np.ndarray]:
    """The merged gradients, if `combine` stood in for the sum."""
    uses = list(zip(f.params, f.grads, strict=True))
    weights = [W for W, _, _ in merge_uses(f.params, f.grads)]
    return [combine([grad for V, grad in uses if V is W]) for W in weights]


def weight_decay(params: list[np.ndarray], rate: float) -> None:
    for i, W in enumerate(params):
        if not any(np.shares_memory(W, earlier) for earlier in params[:i]):
            W *= 1 - rate


def probe_decay(answer: Callable, params: list, rate: float) -> Observations:
    held = list(params)
    answer(params, rate)
    yield "the arrays that the layers hold", held
    yield "whether `params` keeps its arrays", [*map(id, params)] == [*map(id, held)]


EXERCISES = [
    Exercise(
        "merge_uses",
        merge_uses,
        cases=merge_cases,
        probe=probe_merge,
        hint="`a is b` asks whether two entries are one array, and `id(a)` can be the "
        "key of a dict. Add with `+`, which makes a new array, and not with `+=`.",
        why="Identity says which entries are one weight. The weights must be the "
        "model's own arrays, for the optimizer to write into, and the sums must be "
        "new ones, to leave the layers' gradients alone.",
        mistakes={
            "You merged by value or by shape. Two arrays that look alike are still "
            "two weights: compare with `is`.": lambda f: (
                f.what == "the number of weights" and f.actual < f.expected
            ),
            "A shared weight is still listed more than once. Its uses can stand "
            "anywhere in the list, and there can be more than two.": lambda f: (
                f.what == "the number of weights"
            ),
            "A copy where the array itself was due: the optimizer would update your "
            "copy, and the model would never learn.": lambda f: "own" in f.what,
            "Overwritten where it should sum: a shared weight kept the gradient of "
            "only one of its uses.": lambda f: f.gave(
                gradients_by(f, lambda found: found[0]),
                gradients_by(f, lambda found: found[-1]),
            ),
            "Add the gradients of the uses, do not average them.": lambda f: f.gave(
                gradients_by(f, lambda found: np.mean(found, axis=0))
            ),
            "Count every entry of `params` that holds the weight, the first "
            "included.": lambda f: "uses" in f.what,
        },
    ),
    Exercise(
        "weight_decay",
        weight_decay,
        cases=lambda: [
            dict(params=[numbers(2), numbers(3)], rate=0.1),
            dict(params=[W := numbers(2), numbers(3), W], rate=0.5),
            dict(params=[numbers(2), numbers(2)], rate=0.2),
            dict(params=[W := numbers(2, 3), W.T], rate=0.25),
        ],
        probe=probe_decay,
        writes=["params"],
        hint="Skip an entry if an earlier one has the same memory. `is` misses a "
        "view, and `np.shares_memory` does not.",
        why="`*=` writes into the memory that every holder sees. For that very reason "
        "it must happen once for each block of memory, not once for each entry.",
        mistakes={
            "Rebinding where it should write in place: `W = W * ...` and "
            "`params[i] = ...` leave the layers' arrays as they were. Use `*=`.": (
                lambda f: f.gave(f.params)
            ),
            "Leave the list itself alone: each entry must stay the array that its "
            "layer holds.": lambda f: "keeps" in f.what,
            "`rate` is a share of each weight, not an amount to subtract.": lambda f: (
                f.gave([W - f.rate for W in f.params])
            ),
            "`rate` is the share to take away, so multiply by `1 - rate`.": lambda f: (
                f.rate != 0.5 and f.gave([W * f.rate for W in f.params])
            ),
            "The shared weight shrank twice, once for each entry that holds "
            "it.": lambda f: f.params[0] is f.params[-1],
            "The tied weight shrank twice. `W.T is W` is false, yet they have one "
            "memory.": lambda f: np.shares_memory(f.params[0], f.params[-1]),
            "You skipped a weight because it looks like another. Equal arrays can "
            "still be two weights.": lambda f: f.params[0].shape == f.params[1].shape,
        },
    ),
]

"""Exercises of lesson 05: one training step."""

from collections.abc import Callable

import numpy as np

from tinyw2v.exercises.edits import swap
from tinyw2v.exercises.exercise import Case, Exercise, Observations, Unusable, returned
from tinyw2v.exercises.lesson04 import KEEP_THE_LIST
from tinyw2v.exercises.values import numbers


def merge_uses(params: list[np.ndarray], grads: list[np.ndarray]) -> list[tuple]:
    uses: dict = {}  # id(W) is the same for two entries only if they are one object
    for W, grad in zip(params, grads, strict=True):
        uses.setdefault(id(W), (W, []))[1].append(grad)
    return [(W, sum(found), len(found)) for W, found in uses.values()]


def weights(names: str) -> list[np.ndarray]:
    """An array for each letter. c and s are transposed views; E and T are copies."""
    A, B, C = numbers(3), numbers(3, seed=1), numbers(2, 3)
    S = numbers(2, 2)
    arrays = dict(A=A, B=B, C=C, S=S, c=C.T, s=S.T, E=A.copy(), F=A / 2, T=S.T.copy())
    return [arrays[name] for name in names]


def merge_cases() -> list[Case]:
    lists = map(weights, ["ABA", "BAABA", "ACBBC", "AEEB", "SSSST", "C"])
    return [
        dict(params=Ws, grads=[numbers(*W.shape, seed=i + 2) for i, W in enumerate(Ws)])
        for Ws in lists
    ]


def probe_merge(answer: Callable, params: list, grads: list) -> Observations:
    before = list(params)
    merged = list(returned(answer(params, grads)))
    if not all(isinstance(x, tuple | list) and len(x) == 3 for x in merged):
        raise Unusable("Return one list, with a `(weight, gradient, uses)` per weight.")
    rule = "Two entries are one weight if, and only if, they are the same array."
    yield "the number of weights", len(merged), rule
    yield "the weights", [W for W, _, _ in merged]
    own = all(any(W is held for held in before) for W, _, _ in merged)
    rule = "Return the model's own arrays: those are what an optimizer must update."
    yield "whether the weights are the model's own arrays", own, rule
    yield "the gradients", [grad for _, grad, _ in merged]
    rule = "Each entry of `params` that holds a weight is a use, the first one too."
    yield "the numbers of uses", [uses for _, _, uses in merged], rule


def weight_decay(params: list[np.ndarray], rate: float) -> None:
    for i, W in enumerate(params):
        if not any(np.shares_memory(W, earlier) for earlier in params[:i]):
            W *= 1 - rate


def probe_decay(answer: Callable, params: list, rate: float) -> Observations:
    held = list(params)
    answer(params, rate)
    yield "the arrays that the layers hold", held
    kept = list(map(id, params)) == list(map(id, held))
    yield "whether `params` keeps its arrays", kept, KEEP_THE_LIST


SHRINK, SHARED = "W *= 1 - rate", "np.shares_memory(W, earlier)"

EXERCISES = [
    Exercise(
        "merge_uses",
        merge_uses,
        cases=merge_cases,
        probe=probe_merge,
        hint="`a is b` asks whether two entries are one array, and `id(a)` can be the "
        "key of a dict. Add with `+`, which makes a new array, and not with `+=`.",
        why="`is` says which entries are one weight. The weights must be the "
        "model's own arrays, so that the optimizer can change them. The sums must be "
        "new ones, so that the layers' gradients stay the same.",
        mistakes={
            "Arrays that only look alike are merged. They are still two weights: "
            "compare with `is`.": swap("(id(W),", "(W.tobytes(),", "(W.shape,"),
            "A shared weight has the gradient of only one of its uses. It needs their "
            "sum.": swap("sum(found)", "found[0]", "found[-1]"),
            "A shared weight has the mean of its uses' gradients. It needs their "
            "sum.": swap("sum(found)", "sum(found) / len(found)"),
        },
    ),
    Exercise(
        "weight_decay",
        weight_decay,
        cases=lambda: [
            dict(params=weights(names), rate=rate)
            for names, rate in [
                ("ABC", 0.2),
                ("AAB", 0.6),
                ("ABB", 0.1),
                ("ABACA", 0.3),
                ("CAc", 0.25),
                ("AcCsS", 0.4),
                ("AEF", 0.5),
                ("STs", 0.05),
            ]
        ],
        probe=probe_decay,
        writes=["params"],
        hint="Skip an entry if an earlier one has the same memory. `np.shares_memory` "
        "finds views, but `is` does not.",
        why="`*=` writes into the memory that every holder sees. For that very reason "
        "it must happen once for each block of memory, not once for each entry.",
        mistakes={
            "The arrays that the layers hold have not changed. Either no write is "
            "reached, or it makes a new array, as `W = ...` and `params[i] = ...` "
            "do.": swap(SHRINK, "pass", "params[i] = W * (1 - rate)"),
            "`rate` is subtracted from each number. It is a share of each number, "
            "not an amount.": swap(SHRINK, "W -= rate"),
            "Each weight keeps the share `rate`. That is the share to take away.": swap(
                "1 - rate", "rate"
            ),
            "All shrink by a tenth, whatever `rate` is.": swap("1 - rate", "0.9"),
            "A shared weight shrinks once for each entry that holds it.": swap(
                SHARED, "False"
            ),
            "A weight that is tied through a transpose shrinks twice. `W.T is W` is "
            "false, yet the two have one memory.": swap(SHARED, "W is earlier"),
            "Some repeats are found and others shrink again. A weight can come back "
            "anywhere in the list, however far from its first entry.": swap(
                "params[:i]", "params[:i][:1]", "params[:i][-1:]"
            ),
        },
    ),
]

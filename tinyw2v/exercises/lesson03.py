"""Exercises of lesson 03: the backward pass."""

from collections.abc import Callable

import numpy as np

from tinyw2v import softmax
from tinyw2v.exercises.exercise import Exercise, Observations, returned
from tinyw2v.exercises.values import numbers


class Scale:
    def __init__(self, s: np.ndarray) -> None:
        self.params, self.grads = [s], [np.zeros_like(s)]

    def forward(self, x: np.ndarray) -> np.ndarray:
        self.x = x
        return x * self.params[0]

    def backward(self, dout: np.ndarray) -> np.ndarray:
        self.grads[0][...] = (self.x * dout).sum(axis=0)
        return dout * self.params[0]


def probe_layer(
    layer_class: Callable, s: np.ndarray, x: np.ndarray, dout: np.ndarray
) -> Observations:
    layer = layer_class(s)
    held = layer.grads[0]
    yield "`forward(x)`", returned(layer.forward(x))
    dx = layer.backward(dout.copy())
    yield "`grads[0]`", layer.grads[0]
    yield "what `backward` returns", returned(dx)
    yield "whether `grads[0]` is still the same array", layer.grads[0] is held
    layer.forward(x)
    layer.backward(dout)
    yield "a second pass's `grads[0]`", layer.grads[0]


def context_gradient(
    p: np.ndarray, target_ids: np.ndarray, W_out: np.ndarray, C: int
) -> np.ndarray:
    N, V = p.shape
    dscores = (p - np.eye(V)[target_ids]) / N
    dh = dscores @ W_out.T
    return dh / C


def shared_gradient(
    x0: np.ndarray, x1: np.ndarray, x2: np.ndarray, dh: np.ndarray
) -> np.ndarray:
    return x0.T @ (0.2 * dh) + x1.T @ (0.3 * dh) + x2.T @ (0.5 * dh)


EXERCISES = [
    Exercise(
        "context_gradient",
        context_gradient,
        cases=lambda: [
            dict(
                p=softmax(numbers(len(ids), V)).round(4),
                target_ids=np.array(ids),
                W_out=numbers(H, V),
                C=C,
            )
            for ids, V, H, C in [
                ([2, 0, 2], 4, 2, 8),
                ([1, 2], 3, 3, 2),
                ([4], 5, 2, 6),
            ]
        ],
        hint="Walk back in three lines: from the loss to the scores, through `W_out` "
        "to `h`, and through the mean. `np.eye(V)[target_ids]` is the one-hot targets.",
        why="Two means lie on the way, and each leaves a factor: 1/N from the mean "
        "over the batch, and 1/C from the mean over the context.",
        mistakes={
            "A missing 1/C: each row makes up only 1/C of the mean, so it gets 1/C "
            "of `dh`.": lambda f: f.gave(f.expected * f.C),
            "A missing batch mean: the loss is a mean over N examples, so `dscores` "
            "is divided by N.": lambda f: f.gave(f.expected * len(f.p)),
            "Both means are missing: divide by N for the batch, and by C for the "
            "context.": lambda f: f.gave(f.expected * f.C * len(f.p)),
            "The 1/2 belonged to two context words. Here there are C.": lambda f: (
                f.gave(f.expected * f.C / 2)
            ),
            "The targets are missing: `dscores` starts from `p` minus the one-hot "
            "targets.": lambda f: f.gave(f.p @ f.W_out.T / len(f.p) / f.C),
        },
    ),
    Exercise(
        "scale_layer",
        Scale,
        cases=lambda: [
            dict(s=numbers(H), x=numbers(N, H), dout=numbers(N, H, seed=1))
            for N, H in [(3, 2), (4, 4), (1, 3)]
        ],
        probe=probe_layer,
        hint="One entry is `y[n, j] = x[n, j] * s[j]`. Which entries of `y` move when "
        "`s[j]` does, and how fast? And when `x[n, j]` does?",
        why="Each factor of a product gets `dout` times the other factor. All N "
        "examples use the same `s`, so its gradient is a sum over them.",
        mistakes={
            "Rebinding: `grads[0] = ...` puts a new array in the list, while a model "
            "still holds the old one. Write in place, with `grads[0][...] =`.": (
                lambda f: f.what.startswith("whether")
            ),
            "The gradient piles up from pass to pass. Overwrite it with `=`, not "
            "`+=`.": lambda f: f.gave(2 * f.expected, at="a second"),
            "Sum over the examples, do not average: the loss layer has already put "
            "the 1/N into `dout`.": lambda f: f.gave(f.expected / len(f.x)),
            "Overwritten where it should sum: every example uses `s`, and only one "
            "of them is in your gradient.": lambda f: f.gave(*(f.x * f.dout)),
            "That would be the gradient of `x + s`. In a product, `dout` is "
            "multiplied by the other factor.": lambda f: f.gave(
                f.dout, f.dout.sum(axis=0)
            ),
            "The factors have changed places: the gradient of `s` needs `x`, and "
            "that of `x` needs `s`.": lambda f: f.gave(
                f.dout * f.x, (f.dout * f.s).sum(axis=0)
            ),
        },
    ),
    Exercise(
        "shared_gradient",
        shared_gradient,
        cases=lambda: [
            dict(x0=x0, x1=x1, x2=x2, dh=numbers(len(x0), 2))
            for x0, x1, x2 in [
                np.eye(4)[[[0, 3], [1, 2], [2, 0]]],
                np.eye(3)[[[1, 1, 0], [1, 0, 2], [1, 2, 2]]],
                numbers(3, 1, 2),
            ]
        ],
        hint="Treat the three products as three `MatMul` layers. What `dout` reaches "
        "each of them, and what `dW` does each write?",
        why="Each use has a gradient of its own, with the factor that it had on the "
        "way forward. The weight gets their sum.",
        mistakes={
            "Overwritten where it should sum: this is the gradient of one use. The "
            "weight needs all three, added up.": lambda f: f.gave(
                0.2 * f.x0.T @ f.dh, 0.3 * f.x1.T @ f.dh, 0.5 * f.x2.T @ f.dh
            ),
            "Do not divide by N: the loss layer has already put the 1/N into "
            "`dh`.": lambda f: len(f.dh) != 3 and f.gave(f.expected / len(f.dh)),
            "Add the three gradients, do not average them. The factors already make "
            "`h` a mean.": lambda f: f.gave(f.expected / 3),
            "The factors 0.2, 0.3 and 0.5 are missing. What scales a use on the way "
            "forward scales its gradient too.": lambda f: f.gave(
                *((f.x0 + f.x1 + f.x2).T @ f.dh / n for n in (1, 3))
            ),
        },
    ),
]

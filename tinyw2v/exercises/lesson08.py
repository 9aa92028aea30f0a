"""Exercises of lesson 08: skip-gram and counting."""

from collections.abc import Callable
from itertools import islice
from typing import Any

import numpy as np

from tinyw2v.exercises.exercise import RESULT, Exercise, Failure, Observations, returned


def skip_gram_pairs(corpus: np.ndarray, window_size: int) -> list[tuple[int, int]]:
    return [
        (corpus[i], corpus[j])
        for i in range(len(corpus))
        for j in range(max(i - window_size, 0), min(i + window_size + 1, len(corpus)))
        if j != i
    ]


def probe_pairs(answer: Callable, **case: Any) -> Observations:
    pairs = islice(returned(answer(*case.values())), 1000)  # a generator may not end
    yield RESULT, sorted([centre, neighbour] for centre, neighbour in pairs)


def pairs_where(f: Failure, keep: Callable[[int, int], bool]) -> list[list[int]]:
    """The sorted pairs for the places i and j that `keep` accepts."""
    n = len(f.corpus)
    places = [(i, j) for i in range(n) for j in range(-n, n) if keep(i, j)]
    return sorted(f.corpus[[i, j]].tolist() for i, j in places)


def near(f: Failure, i: int, j: int) -> bool:
    return j >= 0 and 0 < abs(i - j) <= f.window_size


def weighted_counts(corpus: np.ndarray, V: int, window_size: int) -> np.ndarray:
    counts = np.zeros((V, V))
    for d in range(1, window_size + 1):
        np.add.at(counts, (corpus[:-d], corpus[d:]), 1 / d)  # d places to the right
    return counts + counts.T


def counts_by(f: Failure, weight: Callable[[int], float]) -> np.ndarray:
    """The counts, if a word d places to the right (or -d to the left) had weight(d)."""
    counts = np.zeros((f.V, f.V))
    for i, j in np.ndindex(len(f.corpus), len(f.corpus)):
        counts[f.corpus[i], f.corpus[j]] += weight(j - i) if near(f, i, j) else 0
    return counts


EXERCISES = [
    Exercise(
        "skip_gram_pairs",
        skip_gram_pairs,
        cases=lambda: [
            dict(corpus=np.array(corpus), window_size=window_size)
            for corpus, window_size in [
                ([0, 1, 2, 3], 1),
                ([4, 0, 3, 1, 2], 2),
                ([0, 1, 0, 1], 1),
                ([1, 1, 0], 4),
            ]
        ],
        probe=probe_pairs,
        hint="Loop over the places `i` of the text, and over the places `j` near "
        "each. Skip a `j` that is outside the text, or is `i`.",
        why="A pair needs no full window, so with these pairs nothing is lost at the "
        "edges, and no padding is needed.",
        mistakes={
            "The text wraps around: to Python, index -1 means the last word.": (
                lambda f: f.gave(
                    pairs_where(f, lambda i, j: 0 < abs(i - j) <= f.window_size)
                )
            ),
            "A word is paired with itself. Skip the middle of the window.": lambda f: (
                f.gave(pairs_where(f, lambda i, j: i == j or near(f, i, j)))
            ),
            "The words at the edges are dropped. They are centres too, with fewer "
            "neighbours.": lambda f: f.gave(
                pairs_where(f, lambda i, j: near(f, i, j) and 0 < i < len(f.corpus) - 1)
            ),
            "One side of the window is missing, or short. Remember that `range` stops "
            "before its end.": lambda f: f.gave(
                pairs_where(f, lambda i, j: near(f, i, j) and j < i),
                pairs_where(f, lambda i, j: near(f, i, j) and j > i),
            ),
            "These are places. Return the ids that stand there.": lambda f: f.gave(
                sorted(
                    map(
                        list,
                        skip_gram_pairs(np.arange(len(f.corpus)), f.window_size),
                    )
                )
            ),
            "A pair that occurs twice is two examples. Keep both.": lambda f: f.gave(
                np.unique(f.expected, axis=0)
            ),
            "Compare places, not ids: a word can have another copy of itself as a "
            "neighbour.": lambda f: f.gave([[a, b] for a, b in f.expected if a != b]),
        },
    ),
    Exercise(
        "weighted_counts",
        weighted_counts,
        cases=lambda: [
            dict(corpus=np.array(corpus), V=V, window_size=window_size)
            for corpus, V, window_size in [
                ([0, 1, 2, 3], 4, 2),
                ([2, 0, 3, 1], 5, 3),
                ([0, 1, 0, 1, 2, 0, 1], 3, 1),
                ([1, 1, 0], 2, 4),
            ]
        ],
        hint="Use the loops of `skip_gram_pairs`. The distance is `abs(i - j)`.",
        why="Near words now count for more than far ones, so a wide window adds "
        "evidence without drowning the nearest neighbours.",
        mistakes={
            "Every neighbour counts 1. One at distance d should count 1/d.": lambda f: (
                f.gave(counts_by(f, lambda d: 1))
            ),
            "Only next-door neighbours are counted. Is your matrix of integers, which "
            "round 1/2 down to 0?": lambda f: f.gave(
                counts_by(f, lambda d: abs(d) == 1)
            ),
            "Only one side of each word is counted. The matrix should equal its "
            "transpose.": lambda f: f.gave(
                counts_by(f, lambda d: max(1 / d, 0)),
                counts_by(f, lambda d: max(-1 / d, 0)),
            ),
            "A distance is never negative: use `abs`.": lambda f: f.gave(
                counts_by(f, lambda d: 1 / d), counts_by(f, lambda d: -1 / d)
            ),
            "Overwritten where it should sum: a pair that occurs again must add to "
            "its count. `=` does not, nor does `+=` with arrays of ids.": lambda f: (
                len(f.corpus) > 4
            ),
        },
    ),
]

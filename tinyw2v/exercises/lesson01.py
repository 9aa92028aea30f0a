"""Exercises of lesson 01: words to examples."""

from collections.abc import Callable
from typing import Any

import numpy as np

from tinyw2v import convert_one_hot, create_contexts_target
from tinyw2v.exercises.exercise import RESULT, Exercise, Observations, returned


def count_examples(length: int = 20, V: int = 12, window_size: int = 3) -> dict:
    corpus = np.arange(length) % V
    contexts, _ = create_contexts_target(corpus, window_size)
    shape = convert_one_hot(contexts, V).shape
    return {"examples": shape[0], "context words": shape[1], "row length": shape[2]}


def padded_contexts(corpus: np.ndarray, window_size: int, pad: int) -> np.ndarray:
    edge = [pad] * window_size
    contexts, _ = create_contexts_target([*edge, *corpus, *edge], window_size)
    return contexts


def probe_contexts(answer: Callable, **case: Any) -> Observations:
    contexts = returned(answer(*case.values()))
    yield RESULT, contexts
    yield "whether the ids are integers", np.asarray(contexts).dtype.kind in "iu"


EXERCISES = [
    Exercise(
        "count_examples",
        count_examples,
        hint="Write 20 dots in a row. Which is the first with three dots on its left, "
        "and which the last with three on its right?",
        why="Three tokens at each end lack a full window, which leaves 20 - 6 = 14 "
        "examples. Each has 3 + 3 context words, and each of those becomes a row "
        "with one place for each of the 12 words.",
        mistakes={
            "Not every token is a target: those near the ends lack a full "
            "window.": lambda f: f.gave(20, at="examples"),
            "A text has two ends, and each loses `window_size` targets.": lambda f: (
                f.gave(17, 18, at="examples")
            ),
            "The window reaches `window_size` words to each side.": lambda f: f.gave(
                3, at="context"
            ),
            "The target is not part of its own context.": lambda f: f.gave(
                7, at="context"
            ),
            "A one-hot row has a place for each distinct word, not for each "
            "token.": lambda f: f.gave(20, at="row"),
        },
    ),
    Exercise(
        "padded_contexts",
        padded_contexts,
        cases=lambda: [
            dict(corpus=np.array([1, 2, 3, 4]), window_size=1, pad=9),
            dict(corpus=np.array([0, 1, 2, 1, 3, 4]), window_size=2, pad=5),
            dict(corpus=np.array([1, 0]), window_size=3, pad=2),
        ],
        probe=probe_contexts,
        hint="Make the text longer first. How many `pad` ids at each end give the "
        "first and the last real word a full window?",
        why="With `window_size` pad ids at each end, the words that get dropped at "
        "the edges are exactly the padding.",
        mistakes={
            "Ids pick rows, so they must be integers. `np.zeros` and `np.ones` make "
            "floats unless you pass `dtype=int`.": lambda f: f.what != RESULT,
            "`corpus` is an array, so `+` adds numbers and does not join. Use "
            "`np.concatenate`.": lambda f: (
                np.max(f.actual) >= 2 * f.pad > f.corpus.max()
            ),
            "Words at the edges are still dropped. Every token needs a row, so pad "
            "both ends with `window_size` ids.": lambda f: (
                len(f.actual) < len(f.corpus)
                and np.shape(f.actual)[1] == 2 * f.window_size
            ),
            "The target has slipped into its own context. Leave out the middle of "
            "the window.": lambda f: np.shape(f.actual)[1] == 2 * f.window_size + 1,
            "You padded with 0, which is the id of a real word. Use `pad`.": lambda f: (
                f.gave(padded_contexts(f.corpus, f.window_size, 0))
            ),
            "The text wraps around: to Python, index -1 means the last word, not "
            "a place before the first.": lambda f: (
                f.actual[0][f.window_size - 1] == f.corpus[-1]
            ),
            "The right words in the wrong order. Each row should read from left to "
            "right, as the text does.": lambda f: np.array_equal(
                np.sort(f.actual), np.sort(f.expected)
            ),
        },
    ),
]

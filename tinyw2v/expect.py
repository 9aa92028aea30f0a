"""Input checks, kept here so that the other modules show only the maths.

NumPy broadcasts, wraps negative indices and rounds without a word. Each check
turns one such silent wrong answer into an error that names its cause.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from tinyw2v.memory import same_view


def counts(**named: Any) -> None:
    """Each value is a whole number, 1 or more."""
    for name, value in named.items():
        if not isinstance(value, Integral) or int(value) < 1:
            raise ValueError(f"{name} must be a whole number, 1 or more, not {value!r}")


def positive(**named: Any) -> None:
    """Each value is a finite number above 0."""
    for name, value in named.items():
        if not isinstance(value, Real) or not 0 < float(value) < np.inf:
            raise ValueError(f"{name} must be a number above 0, not {value!r}")


def fractions(**named: Any) -> None:
    """Each value lies in [0, 1)."""
    for name, value in named.items():
        if not isinstance(value, Real) or not 0 <= float(value) < 1:
            raise ValueError(f"{name} must be at least 0 and below 1, not {value!r}")


def weight(W: Any, ndim: int | None = None) -> None:
    """W is a float array, which an update can change in place."""
    if not isinstance(W, np.ndarray):
        raise TypeError(
            f"a weight must be a NumPy array, not {type(W).__name__}: "
            "nothing else can be updated in place"
        )
    if W.dtype.kind != "f":
        raise TypeError(
            f"a weight must hold floats, not {W.dtype}: integers would round "
            "its gradient. Use W.astype(float)"
        )
    if ndim is not None and W.ndim != ndim:
        raise ValueError(f"this weight needs {ndim} dimensions, not shape {W.shape}")


def shape(name: str, array: ArrayLike, *wanted: int | str) -> np.ndarray:
    """The array has the wanted shape, where a letter stands for any size."""
    array = np.asarray(array)
    if array.ndim != len(wanted) or any(
        size != want and not isinstance(want, str)
        for size, want in zip(array.shape, wanted, strict=True)
    ):
        sizes = str(wanted).replace("'", "")
        raise ValueError(f"{name} must have shape {sizes}, not {array.shape}")
    if array.size == 0:
        raise ValueError(f"{name} is empty")
    return array


def tokens(values: Iterable[str]) -> list[str]:
    """The values are single words, not characters, sentences or lists."""
    if isinstance(values, str | bytes):
        raise TypeError("expected a list of tokens, not one string: use tokenize(text)")
    values = list(values)
    if any(kind is list or kind is tuple for kind in set(map(type, values))):
        raise TypeError(
            "expected one flat list of tokens, not a list of sentences: "
            "use [word for sentence in sentences for word in sentence]"
        )
    for word in dict.fromkeys(values):
        if not isinstance(word, str):
            raise TypeError(f"tokens must be strings, not {type(word).__name__}")
        if word.split() != [word]:
            raise ValueError(
                f"{word[:40]!r} is not a single word. "
                'For sentences or lines, use tokenize(" ".join(sentences))'
            )
    return values


def vocabulary(words: Iterable[str] | Mapping[int, str]) -> list[str]:
    """The words are distinct strings in a fixed order. Returns them as a list."""
    if isinstance(words, Mapping) and set(words) == set(range(len(words))):
        words = [words[i] for i in range(len(words))]
    if isinstance(words, str | set | frozenset | Mapping):
        raise TypeError("words must be a list in the order of the rows, or id_to_word")
    listed = []
    for word, count in Counter(list(words)).items():
        if not isinstance(word, str):
            raise TypeError(f"words must be strings, not {type(word).__name__}")
        if count > 1:
            raise ValueError(f"{word!r} stands {count} times among the words")
        listed.append(str(word))
    return listed


def ids(name: str, values: ArrayLike, vocab_size: float = np.inf) -> np.ndarray:
    """The values are word ids: integers from 0 up to vocab_size - 1."""
    array = np.asarray(values)
    if array.size == 0:
        raise ValueError(f"{name} is empty")
    if array.dtype.kind not in "iu":
        found = "text" if array.dtype.kind == "U" else array.dtype
        raise TypeError(f"{name} must hold integer word ids, not {found}")
    for extreme in array.min(), array.max():
        if not 0 <= extreme < vocab_size:
            raise ValueError(
                f"word id {extreme} in {name} is out of range: "
                f"ids run from 0 to {vocab_size - 1}"
            )
    return array


def one_hot(name: str, array: np.ndarray) -> None:
    """Each row holds one 1, and 0 everywhere else."""
    ones = array == 1
    if (ones.sum(axis=-1) != 1).any() or (ones != array).any():
        raise ValueError(f"{name} must be one-hot: a single 1 in each row, the rest 0")


def one_hot_pairs(contexts: ArrayLike, vocab_size: int) -> np.ndarray:
    """The contexts are one-hot, two words to an example."""
    contexts = np.asarray(contexts)
    if contexts.ndim == 2:
        raise ValueError(
            f"contexts must be one-hot with shape (N, 2, {vocab_size}), not "
            f"{contexts.shape}. For word ids, use convert_one_hot; "
            "for one example, use contexts[:1]"
        )
    if contexts.ndim == 3 and contexts.shape[1] != 2:
        raise ValueError(
            f"this model takes 2 context words (window_size=1), not "
            f"{contexts.shape[1]}. CBOW takes any window"
        )
    one_hot("contexts", shape("contexts", contexts, "N", 2, vocab_size))
    return contexts


def labels(t: ArrayLike, n: int, vocab_size: int) -> np.ndarray:
    """t has n targets, as ids or one-hot rows. Returns them as ids."""
    t = np.asarray(t)
    if t.shape == (n, vocab_size):
        one_hot("targets", t)
        return t.argmax(axis=1)
    if t.shape != (n,):
        raise ValueError(
            f"for {n} inputs, the targets must have shape ({n},) as ids or "
            f"({n}, {vocab_size}) as one-hot rows, not {t.shape}"
        )
    return ids("targets", t, vocab_size)


def examples(x: ArrayLike, t: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    """There is one target for each input, and at least one of them."""
    if len(x := np.atleast_1d(x)) != len(t := np.atleast_1d(t)):
        raise ValueError(f"inputs and targets differ in length: {len(x)} and {len(t)}")
    if len(x) == 0:
        raise ValueError("there are no examples to train on")
    return x, t


def finite(name: str, array: np.ndarray) -> None:
    """The array holds no NaN and no infinity."""
    if not np.isfinite(array).all():
        raise ValueError(
            f"{name} hold NaN or infinity. If training led here, it diverged: "
            "start a new model with a lower lr"
        )


def remembered(value: np.ndarray | None) -> np.ndarray:
    """forward has run, and has left this value for backward."""
    if value is None:
        raise RuntimeError("call forward before backward")
    return value


def paired(params: Sequence[np.ndarray], grads: Sequence[np.ndarray]) -> None:
    """Each weight comes with a gradient of its own shape."""
    if len(params) != len(grads):
        raise ValueError(f"{len(params)} params came with {len(grads)} grads")
    for i, (W, grad) in enumerate(zip(params, grads, strict=True)):
        weight(W)
        if not isinstance(grad, np.ndarray | np.generic):
            raise TypeError(f"grads[{i}] must be an array, not {type(grad).__name__}")
        if grad.shape != W.shape:
            raise ValueError(
                f"grads[{i}] has shape {grad.shape}, but params[{i}] has {W.shape}"
            )


def mergeable(params: Sequence[np.ndarray], grads: Sequence[np.ndarray]) -> None:
    """Weights are shared whole or not at all, and each use has its own gradient."""
    paired(params, grads)
    for (i, a), (j, b) in combinations(enumerate(params), 2):
        if not np.shares_memory(a, b):
            continue
        if not (same_view(a, b) or same_view(a.T, b)):
            raise ValueError(
                f"params[{i}] and params[{j}] overlap in memory, but one is not the "
                "whole of the other or its transpose, so they cannot be merged"
            )
        if np.shares_memory(grads[i], grads[j]):
            raise ValueError(
                f"grads[{i}] and grads[{j}] are one array, which would count twice. "
                "Give each use of a shared weight its own layer and gradient"
            )


def instances(**named: Any) -> None:
    """Each value is an object, not the class that makes one."""
    for name, value in named.items():
        if isinstance(value, type):
            raise TypeError(f"{name} is a class: call it, as in {value.__name__}(...)")


def same_weights(known: Sequence[np.ndarray], params: Sequence[np.ndarray]) -> None:
    """An optimizer with a history is given the weights that it began with."""
    if len(known) != len(params) or not all(map(same_view, known, params)):
        raise ValueError(
            "this optimizer holds the history of other weights: "
            "make a new optimizer for each model"
        )

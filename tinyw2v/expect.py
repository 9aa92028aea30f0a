"""Input checks, kept here so that the other modules show only the maths.

NumPy broadcasts, wraps negative indices and rounds without a word. Each check
turns one such silent wrong answer into an error that names its cause. A check
gives nothing back and changes no argument: the core is right without them all.

Some run at every step of training, on small arrays. Those use np.count_nonzero,
which there takes a fraction of the time of .any() or .all().
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import combinations
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from tinyw2v.internals.memory import restored, same_view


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
    if not isinstance(W, np.ndarray) or W.dtype.kind != "f":
        found = W.dtype if isinstance(W, np.ndarray) else type(W).__name__
        raise TypeError(
            f"a weight must be a NumPy array of floats, not {found}: nothing else "
            "can take a small step in place. Use np.array(W, dtype=float)"
        )
    if ndim is not None and W.ndim != ndim:
        raise ValueError(f"this weight needs {ndim} dimensions, not shape {W.shape}")


def shape(name: str, array: ArrayLike, *wanted: int | str) -> None:
    """The array has the wanted shape, where a letter stands for any size."""
    found = np.asarray(array).shape
    fits = len(found) == len(wanted)
    for i, want in enumerate(wanted):
        fits = fits and (type(want) is str or found[i] == want)
    if not fits:
        sizes = str(wanted).replace("'", "")
        raise ValueError(f"{name} must have shape {sizes}, not {found}")
    if 0 in found:
        raise ValueError(f"{name} is empty")


def string(text: Any) -> None:
    """The text is one string."""
    if not isinstance(text, str):
        raise TypeError(f"text must be one string, not {type(text).__name__}")


def tokens(values: Sequence[str]) -> None:
    """There are tokens, and each is one word or a blank, not a sentence or a list."""
    if isinstance(values, str):
        raise TypeError("expected a list of tokens, not one string: use tokenize(text)")
    if not values:
        raise ValueError("the text has no words")
    for word in values:
        if not isinstance(word, str):
            raise TypeError(
                f"tokens must be strings, not {type(word).__name__}. For a list of "
                "sentences, use [word for sentence in sentences for word in sentence]"
            )
        if word.strip() and word.split() != [word]:
            raise ValueError(
                f"{word[:40]!r} is not a single word. "
                'For sentences or lines, use tokenize(" ".join(sentences))'
            )


def ordered(words: Iterable[str] | Mapping[int, str]) -> None:
    """The words come in a fixed order: as a list, or numbered from 0."""
    numbered = isinstance(words, Mapping) and set(words) == set(range(len(words)))
    if isinstance(words, str | set | frozenset | Mapping) and not numbered:
        raise TypeError("words must be a list in the order of the rows, or id_to_word")


def vocabulary(words: Sequence[str]) -> None:
    """The words are distinct strings."""
    for word, count in Counter(words).items():
        if not isinstance(word, str):
            raise TypeError(f"words must be strings, not {type(word).__name__}")
        if count > 1:
            raise ValueError(f"{word!r} stands {count} times among the words")


def ids(name: str, values: ArrayLike, vocab_size: float = np.inf) -> None:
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


def corpus(values: ArrayLike, window_size: int) -> None:
    """The values are a row of word ids that holds at least one full window."""
    counts(window_size=window_size)
    ids("corpus", values)
    shape("corpus", values, "N")
    if np.size(values) <= 2 * window_size:
        raise ValueError(
            f"the text is too short: a window of {window_size} needs "
            f"{2 * window_size + 1} tokens or more, and it has {np.size(values)}"
        )


def one_hot_fits(ids: ArrayLike, vocab_size: int) -> None:
    """A one-hot row for each id, at 4 bytes a number, takes 1 GB at most."""
    if (gigabytes := np.size(ids) * float(vocab_size) * 4e-9) > 1:
        raise ValueError(
            f"{np.size(ids):,} one-hot rows of length {vocab_size:,} would take "
            f"{gigabytes:,.2f} GB, and the limit is 1. For a long text, give the "
            "ids themselves to CBOW, or the tokens to train_vectors"
        )


def one_hot(name: str, array: ArrayLike, *wanted: int) -> None:
    """The array has the wanted shape. Each row holds one 1, and 0 everywhere else."""
    array = np.asarray(array)
    if array.shape != wanted:
        raise ValueError(f"one-hot {name} must have shape {wanted}, not {array.shape}")
    maxima = np.maximum.reduce(array, axis=-1).ravel().tolist()  # one for each row
    if maxima.count(1) != len(maxima) or np.count_nonzero(array) != len(maxima):
        raise ValueError(f"{name} must be one-hot: a single 1 in each row, the rest 0")


def one_hot_pairs(contexts: ArrayLike, vocab_size: int) -> None:
    """The contexts are one-hot, two words to an example."""
    found = np.asarray(contexts).shape
    if found[1:] != (2, vocab_size):
        raise ValueError(
            f"contexts must be one-hot with shape (N, 2, {vocab_size}), not {found}. "
            "For word ids, use convert_one_hot; for one example, contexts[:1]; "
            "for more than window_size=1, the model CBOW"
        )
    one_hot("contexts", contexts, *found)


def scores_and_targets(scores: np.ndarray, t: ArrayLike) -> None:
    """Each row of finite scores has a target, as an id or as a one-hot row."""
    shape("scores", scores, "N", "V")
    finite("the scores", scores)
    n, vocab_size = np.asarray(scores).shape
    t = np.asarray(t)
    if t.shape == (n, vocab_size):
        one_hot("targets", t, n, vocab_size)
    elif t.shape == (n,):
        ids("targets", t, vocab_size)
    else:
        raise ValueError(
            f"for {n} inputs, the targets must have shape ({n},) as ids or "
            f"({n}, {vocab_size}) as one-hot rows, not {t.shape}"
        )


def examples(x: ArrayLike, t: ArrayLike) -> None:
    """There is one target for each input, and at least one of them."""
    if np.shape(x)[:1] in [(), (0,)] or np.shape(x)[:1] != np.shape(t)[:1]:
        raise ValueError(
            f"inputs of shape {np.shape(x)} and targets of shape {np.shape(t)} are "
            "empty or differ in length: both need a row for each example"
        )


def loss(value: Any) -> None:
    """What forward gave back is one number."""
    if value is None:
        raise TypeError("forward returned None, not the loss. Is its `return` missing?")
    if isinstance(value, (tuple, list, dict)) or getattr(value, "size", 1) != 1:
        raise TypeError("forward must return the loss as one number, not several")


def finite(name: str, array: np.ndarray) -> None:
    """The array holds no NaN and no infinity."""
    if np.count_nonzero(np.isfinite(array)) != np.size(array):
        raise ValueError(
            f"{name} hold NaN or infinity. If training led here, it diverged: "
            "start a new model with a lower lr"
        )


def remembered(value: np.ndarray | None) -> None:
    """forward has run, and has left this value for backward."""
    if value is None:
        raise RuntimeError("call forward before backward")


def dout(
    dout: np.ndarray, x: np.ndarray, W: np.ndarray, axes: int | None = None
) -> None:
    """dout is shaped as forward's result was: the first axes of x, and a row of W."""
    remembered(x)
    wanted, found = x.shape[:axes] + W.shape[1:], np.asarray(dout).shape
    if found != wanted:
        raise ValueError(f"dout must have shape {wanted}, not {found}")


def paired(params: Sequence[np.ndarray], grads: Sequence[np.ndarray]) -> None:
    """Each weight comes with a gradient of its own shape."""
    if isinstance(params, dict) or isinstance(grads, dict):
        raise TypeError("params and grads must be two lists in one order, not dicts")
    if len(params) != len(grads):
        raise ValueError(f"{len(params)} params came with {len(grads)} grads")
    for i, W in enumerate(params):
        weight(W)
        if not isinstance(grad := grads[i], (np.ndarray, np.generic)):
            raise TypeError(f"grads[{i}] must be an array, not {type(grad).__name__}")
        if grad.shape != W.shape:
            raise ValueError(f"grads[{i}] has shape {grad.shape}, its weight {W.shape}")


def mergeable(params: Sequence[np.ndarray], grads: Sequence[np.ndarray]) -> None:
    """Weights are shared whole or not at all, and each use has its own gradient."""
    paired(params, grads)
    for (i, a), (j, b) in combinations(enumerate(params), 2):
        has_view = a.base is not None or b.base is not None  # a quick test comes first
        if not (a is b or (has_view and np.shares_memory(a, b))):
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


def own_weights(known: Sequence[np.ndarray], params: Sequence[np.ndarray]) -> None:
    """An optimizer is given the weights whose history it holds, if it holds any."""
    if known and (len(known) != len(params) or not all(map(same_view, known, params))):
        raise ValueError(
            "this optimizer holds the history of other weights: make a new optimizer "
            "for each model. To copy or save the two, take them in one Trainer"
        )


def checkable(model: Any) -> None:
    """The model has both passes, and NumPy weights with their gradients."""
    instances(model=model)
    if hasattr(model, "named_parameters"):
        raise TypeError("this is a PyTorch module: use torch.autograd.gradcheck")
    parts = "params", "grads", "forward", "backward"
    if missing := [name for name in parts if getattr(model, name, None) is None]:
        raise TypeError(
            f"this {type(model).__name__} has no {', no '.join(missing)}. A model "
            "needs the lists params and grads, and the methods forward and backward"
        )
    paired(model.params, model.grads)


def float64(W: np.ndarray) -> None:
    """W is exact enough for a tiny nudge."""
    if W.dtype != np.float64:
        raise TypeError(f"use float64 weights: {W.dtype} would round the nudge away")


def repeatable_loss(forward: Callable[[], float]) -> None:
    """forward gives a finite loss, and the same one each time."""
    loss(first := forward())
    if not np.isfinite(first):
        raise ValueError(f"forward gave a loss of {first}, which has no slope")
    if forward() != first:
        raise ValueError(
            "forward gave two different losses for the same input, so no slope can "
            "be measured. Draw anything random, such as noise words, outside forward"
        )


def separate_copy(forward: Callable[[], float], weights: Sequence[np.ndarray]) -> None:
    """The forward pass of a model's copy reads none of the original's weights."""
    repeatable_loss(forward)
    before = forward()
    with restored(weights):
        for W in weights:
            W += np.random.default_rng(0).random(W.shape)
        after = forward()
    if after != before:
        raise TypeError(
            "forward reaches a weight by a global or a closure, not through self, so "
            "a float64 copy of the model cannot be checked. Make the weights float64"
        )


def measurable(grads: Sequence[np.ndarray], errors: Sequence[float]) -> None:
    """The gradients are not all so faint that any others would pass as well."""
    largest = max((np.abs(grad).max(initial=0) for grad in grads), default=0)
    if 0 < largest < 1e-12 and max(errors) < 1e-5:
        raise ValueError(
            f"every gradient is below {largest:.0e}, too small to measure against the "
            "rounding of the loss. Check the model with larger weights"
        )

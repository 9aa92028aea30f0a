"""Train word vectors on real text: CBOW with negative sampling, in NumPy alone."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from tinyw2v import expect
from tinyw2v.realtext.layers import FastCBOW
from tinyw2v.realtext.progress import progress_bar
from tinyw2v.realtext.sampling import batches, encode
from tinyw2v.realtext.sparse import RowAdaGrad
from tinyw2v.vectors import WordVectors

MAX_WINDOW = 100


class Recipe(NamedTuple):
    negatives: int  # what a batch's noise words weigh together, in words
    noise_power: float
    out_share: float  # a word's vector is its row of W_in + out_share * W_out


# From LONG_TEXT tokens up, the second recipe agrees better with people's ratings of
# related words. On a novel, it draws together words that merely met by chance.
CLASSIC, FOR_LONG_TEXT = Recipe(5, 0.75, 0), Recipe(2, 0.5, 0.5)
LONG_TEXT = 1_000_000


def default_epochs(size: int) -> int:
    """Enough passes over `size` tokens to read 10 million, but from 3 to 50."""
    return min(max(round(10_000_000 / size), 3), 50)


def default_lr(epochs: int) -> float:
    """Many passes get shorter steps, or they would learn the text by heart."""
    return min(0.35, 0.8 / epochs**0.5)


def train_vectors(
    tokens: Iterable[str],
    *,
    hidden_size: int = 100,
    window_size: int = 5,
    min_count: int = 5,
    epochs: int | None = None,
    lr: float | None = None,
    seed: int = 0,
    progress: bool = True,
) -> WordVectors:
    """Learn a vector for each word that stands min_count times or more.

    The words come from the most frequent down. Unless you set them, the epochs
    follow the size of the text, and the rate follows the epochs.
    """
    expect.counts(hidden_size=hidden_size, window_size=window_size)
    if window_size > MAX_WINDOW:
        raise ValueError(f"window_size can be {MAX_WINDOW} at most, not {window_size}")
    corpus, words = encode(tokens, min_count)
    epochs = default_epochs(len(corpus)) if epochs is None else epochs
    expect.counts(epochs=epochs)
    optimizer = RowAdaGrad(default_lr(epochs) if lr is None else lr)
    recipe = CLASSIC if len(corpus) < LONG_TEXT else FOR_LONG_TEXT

    rng = np.random.default_rng(seed)
    shape, scale = (len(words), hidden_size), float(hidden_size) ** -0.5
    W_in = 0.1 * scale * rng.standard_normal(shape, np.float32)
    W_out = 0.5 * scale * rng.standard_normal(shape, np.float32)
    model = FastCBOW(W_in, W_out, window_size, recipe.negatives)

    title = f"kept {len(corpus):,} tokens of {len(words):,} words; {epochs} epoch"
    title += "s" * (epochs != 1)
    # These products are too small to share out: on a busy machine, threads only wait.
    with threadpool_limits(1, "blas"), progress_bar(title, progress) as report:
        for done, loss in fit(model, optimizer, corpus, epochs, recipe, rng):
            report(done, loss)
    return WordVectors(words, W_in + recipe.out_share * W_out)


def fit(
    model: FastCBOW,
    optimizer: RowAdaGrad,
    corpus: np.ndarray,
    epochs: int,
    recipe: Recipe,
    rng: np.random.Generator,
) -> Iterator[tuple[float, float]]:
    """Train. After each batch, yield the share done and the epoch's loss per word."""
    lr, window_size = optimizer.lr, model.window.window_size
    start_loss = (1 + recipe.negatives) * np.log(2)  # a coin toss on each question
    for epoch in range(epochs):
        total, seen = 0.0, 0
        for runs, noise, share in batches(corpus, window_size, rng, recipe.noise_power):
            done = (epoch + share) / epochs
            optimizer.lr = lr * min(1, 5 * (1 - done))  # fades over the last fifth
            with np.errstate(over="ignore", invalid="ignore"):  # reported below
                total += model.forward(runs, noise)
                model.backward()
                optimizer.update(model.params, model.grads)
            seen += runs.size
            if not total / seen < 4 * start_loss:  # also true of NaN
                raise ValueError(
                    f"training diverged: at lr={lr:g} the loss rose far above its "
                    f"start, {start_loss:.2f}. Use a lower lr, or leave lr out"
                )
            yield done, total / seen

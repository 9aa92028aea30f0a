"""Train word vectors on real text: CBOW with negative sampling, in NumPy alone."""

from collections.abc import Iterable

import numpy as np

from tinyw2v import expect
from tinyw2v.realtext.layers import FastCBOW
from tinyw2v.realtext.progress import progress_bar
from tinyw2v.realtext.sampling import batches, encode
from tinyw2v.realtext.sparse import RowAdaGrad
from tinyw2v.vectors import WordVectors

LR = 0.4
MAX_WINDOW = 100
START_LOSS = 6 * np.log(2)  # a coin toss on the target and on five noise words


def default_epochs(size: int) -> int:
    """Enough passes to read 10 million tokens, but from 3 to 50."""
    return min(max(round(10_000_000 / size), 3), 50)


def train_vectors(
    tokens: Iterable[str],
    *,
    hidden_size: int = 100,
    window_size: int = 5,
    min_count: int = 5,
    epochs: int | None = None,
    lr: float = LR,
    seed: int = 0,
    progress: bool = True,
) -> WordVectors:
    """Learn a vector for each word that stands min_count times or more.

    The words come from the most frequent down. Unless you set the epochs, a short
    text gets more of them than a long one. The rate falls from lr to 0.
    """
    expect.counts(hidden_size=hidden_size, window_size=window_size)
    expect.counts(epochs=1 if epochs is None else epochs)
    if window_size > MAX_WINDOW:
        raise ValueError(f"window_size can be {MAX_WINDOW} at most, not {window_size}")
    optimizer = RowAdaGrad(lr)
    corpus, words = encode(tokens, min_count)
    epochs = epochs or default_epochs(len(corpus))

    rng = np.random.default_rng(seed)
    shape = (2, len(words), hidden_size)
    W_in, W_out = rng.standard_normal(shape, np.float32) / float(hidden_size) ** 0.5
    W_in *= 0.01
    model = FastCBOW(W_in, W_out, window_size)

    title = f"{len(corpus):,} tokens, {len(words):,} words, epochs: {epochs}"
    with progress_bar(title, epochs, progress) as bar, np.errstate(all="ignore"):
        for epoch in range(epochs):
            total, seen = 0.0, 0
            for runs, noise, share in batches(corpus, window_size, rng):
                total += model.forward(runs, noise)
                model.backward()
                optimizer.lr = float(lr) * (1 - (epoch + share) / epochs)
                optimizer.update(model.params, model.grads)
                seen += runs.size
                bar.postfix = f"loss {total / seen:.3f}"
                bar.update(epoch + share - bar.n)
            if not total / seen < 3 * START_LOSS:
                raise ValueError(f"training diverged at lr={lr}: try a lower lr")
        bar.update(epochs - bar.n)
    return WordVectors(words, W_in)

"""Race train_vectors against gensim, and print the tables of docs/benchmarks.md.

python scripts/benchmark_training.py             the course's corpus, and the scaling
python scripts/benchmark_training.py FILE ...    the race on these English texts too
"""

import os
import platform
import sys
import time
import tracemalloc
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import NamedTuple

import gensim
import numpy as np
from gensim.test.utils import datapath
from threadpoolctl import threadpool_limits

from tinyw2v import WordVectors, read_text, tokenize, train_vectors
from tinyw2v.realtext.corpus import address_words
from tinyw2v.realtext.sampling import encode
from tinyw2v.realtext.scoring import analogy_score, similarity_score
from tinyw2v.realtext.training import default_epochs

SEEDS = 0, 1, 2
MOST_EPOCHS = 6
RIVALS = {"gensim, defaults": {}, "gensim, `alpha=0.075`": {"alpha": 0.075}}


def data_lines(name: str) -> list[list[str]]:
    lines = Path(datapath(name)).read_text(encoding="utf-8").lower().splitlines()
    return [line.split() for line in lines if line[0] not in "#:"]


PAIRS = [(a, b, float(rating)) for a, b, rating in data_lines("wordsim353.tsv")]
QUESTIONS = data_lines("questions-words.txt")


class Runs(NamedTuple):
    """Each field holds one value for each seed."""

    cpu: np.ndarray
    wall: np.ndarray
    wordsim: np.ndarray
    analogies: np.ndarray

    def reaches(self, other: "Runs") -> bool:
        return (
            self.wordsim.mean() >= other.wordsim.mean()
            and self.analogies.mean() >= other.analogies.mean()
        )


def measure(train: Callable[..., WordVectors]) -> Runs:
    rows = []
    for seed in SEEDS:
        cpu, wall = time.process_time(), time.perf_counter()
        wv = train(seed=seed)
        times = time.process_time() - cpu, time.perf_counter() - wall
        scores = similarity_score(wv, PAIRS).value, analogy_score(wv, QUESTIONS).value
        rows.append(times + scores)
    return Runs(*np.transpose(rows))


def train_gensim(sentences: list[list[str]], **options: float) -> WordVectors:
    wv = gensim.models.Word2Vec(sentences, **options).wv
    return WordVectors(wv.index_to_key, wv.vectors)


def print_table(header: Iterable[str], rows: Iterable[Iterable[str]]) -> None:
    header = list(header)
    for row in header, ["---"] * len(header), *rows:
        print(f"| {' | '.join(row)} |")
    print(flush=True)


def spread(values: np.ndarray, form: str) -> str:
    return f"{values.mean():{form}} ({values.min():{form}} to {values.max():{form}})"


def epochs_text(epochs: int) -> str:
    return f"{epochs} epoch{'s' * (epochs != 1)}"


def race(name: str, tokens: list[str]) -> None:
    corpus, words = encode(tokens)
    any_vectors = WordVectors(words, np.random.default_rng(0).random((len(words), 2)))
    print(
        f"**{name}**: {len(tokens):,} tokens and a vocabulary of {len(words):,}, which "
        f"covers {similarity_score(any_vectors, PAIRS).asked} WordSim pairs and "
        f"{analogy_score(any_vectors, QUESTIONS).asked:,} analogies.\n"
    )
    # gensim reads no more than 10,000 words of a sentence.
    sentences = [tokens[i : i + 10_000] for i in range(0, len(tokens), 10_000)]
    theirs = {
        rival: measure(partial(train_gensim, sentences, workers=1, **options))
        for rival, options in RIVALS.items()
    }
    two_workers = measure(partial(train_gensim, sentences, workers=2, alpha=0.075))

    # Each number of epochs is a training of its own, since the rate fades at the end.
    train = partial(train_vectors, tokens, progress=False)
    ours: dict[int, Runs] = {}
    reached: dict[str, int] = {}
    for epochs in range(1, MOST_EPOCHS + 1):
        ours[epochs] = measure(partial(train, epochs=epochs))
        for rival, runs in theirs.items():
            if ours[epochs].reaches(runs):
                reached.setdefault(rival, epochs)
        if len(reached) == len(theirs):
            break
    usual = default_epochs(len(corpus))
    if usual not in ours:
        ours[usual] = measure(train)

    rows = theirs | {"gensim, `alpha=0.075`, two workers": two_workers}
    for epochs, runs in sorted(ours.items()):
        rows[f"tinyw2v, {epochs_text(epochs)}" + " (default)" * (epochs == usual)] = (
            runs
        )
    print_table(
        ["Training", "CPU s", "Wall s", "WordSim-353", "Google analogies, %"],
        (
            [label, f"{runs.cpu.mean():.1f}", f"{runs.wall.mean():.1f}"]
            + [spread(runs.wordsim, ".3f"), spread(100 * runs.analogies, ".1f")]
            for label, runs in rows.items()
        ),
    )

    def ratios(rival: str) -> list[str]:
        if rival not in reached:
            return [rival, f"more than {epochs_text(MOST_EPOCHS)}", "", ""]
        runs = ours[reached[rival]]
        cpu = runs.cpu.mean() / theirs[rival].cpu.mean()
        wall = runs.wall.mean() / two_workers.wall.mean()
        return [rival, epochs_text(reached[rival]), f"**{cpu:.2f}x**", f"{wall:.2f}x"]

    header = ["To reach both scores of", "tinyw2v needs", "CPU time against it"]
    print_table([*header, "Wall time against two workers"], map(ratios, theirs))


def scaling(tokens: list[str]) -> None:
    """One epoch on the text said several times over, with the same vocabulary."""
    rows = []
    for copies in 1, 3, 10:
        text = tokens * copies
        train = partial(
            train_vectors, text, min_count=5 * copies, epochs=1, progress=False
        )
        began = time.process_time()
        train()
        cpu = time.process_time() - began
        tracemalloc.start()  # in a second run, because tracing slows it down
        train()
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        figures = f"{cpu:.1f}", f"{len(text) / cpu:,.0f}", f"{peak / 1e6:.0f}"
        rows.append([f"{len(text):,}", *figures])
    print("**Scaling**\n")
    print_table(["Tokens", "CPU s, one epoch", "Tokens a second", "Peak MB"], rows)


if __name__ == "__main__":
    texts = {"The course's corpus": address_words()}
    for path in map(Path, sys.argv[1:]):
        texts[path.name] = [t for t in tokenize(read_text(path)) if t[0].isalnum()]
    print(
        f"{platform.system()} on {platform.machine()}, {os.cpu_count()} cores, Python "
        f"{platform.python_version()}, NumPy {np.__version__}, "
        f"gensim {gensim.__version__}.\n"
    )
    with threadpool_limits(1):
        for name, tokens in texts.items():
            race(name, tokens)
        scaling(texts["The course's corpus"])

import numpy as np
import pytest

from tinyw2v.realtext.counting import cooccurrence, count_vectors, ppmi
from tinyw2v.realtext.sampling import encode


@pytest.mark.parametrize(("window", "columns"), [(1, 6), (3, 6), (3, 2), (99, 6)])
def test_cooccurrence_agrees_with_a_plain_loop(window, columns):
    corpus = np.random.default_rng(0).integers(6, size=40)
    expected = np.zeros((6, 6))
    for i, j in np.ndindex(40, 40):
        if 0 < abs(i - j) <= window:
            expected[corpus[i], corpus[j]] += 1 / abs(i - j)
    assert np.allclose(cooccurrence(corpus, window, columns), expected[:, :columns])


@pytest.mark.filterwarnings("error")
def test_ppmi_keeps_what_is_above_chance():
    table = np.array([[3.0, 1, 0], [1, 3, 0], [0, 0, 0]])
    assert np.allclose(ppmi(table), np.diag([np.log(1.5), np.log(1.5), 0]))


def test_the_vectors_are_those_of_an_svd():
    tokens = list(map(str, np.random.default_rng(0).integers(12, size=200)))
    corpus, words = encode(tokens)
    U, S, _ = np.linalg.svd(ppmi(cooccurrence(corpus, 5, len(words))))
    wv, expected = count_vectors(tokens, hidden_size=4), (U * S)[:, :4]
    assert wv.words == words
    assert np.allclose(wv.vectors @ wv.vectors.T, expected @ expected.T, atol=1e-4)

import numpy as np
import pytest

from tinyw2v import WordVectors

WORDS = ["man", "king", "woman", "queen", "nothing"]
ROWS = [[1, 0, 0], [10, 10, 0], [0, 0, 1], [0, 1, 1], [0, 0, 0]]


def test_queries():
    wv = WordVectors(WORDS, ROWS)
    assert wv.similarity("man", "king") == pytest.approx(0.5**0.5)
    assert wv.similarity("man", "nothing") == 0
    assert [word for word, _ in wv.most_similar("king", 2)] == ["man", "queen"]
    assert len(wv.most_similar("king", top=99)) == 4
    assert [word for word, _ in wv.analogy("man", "king", "woman")] == WORDS[3:]
    assert "king" in wv and "kong" not in wv and list(wv) == WORDS


def test_nothing_is_shared_with_the_model_or_the_caller():
    W = np.array(ROWS, dtype=float)
    wv = WordVectors(WORDS, W)
    W += 1
    wv["man"][0] = 99
    assert wv.vectors.tolist() == ROWS


def test_id_to_word_is_read_by_id():
    assert WordVectors({1: "b", 0: "a"}, np.eye(2)).words == ["a", "b"]


@pytest.mark.parametrize("typed", ["quen", "Quen"])
def test_an_unknown_word_gets_near_spellings(typed):
    with pytest.raises(KeyError, match="look like it: 'queen'"):
        WordVectors(WORDS, ROWS).most_similar(typed)


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("食べた", "several parts: '食べ' and 'た'"),
        ("先生自身", "several parts: '先生' and '自身'"),
        ("New York", "several parts: 'new' and 'york'"),
        ("Ｋ", "vocabulary, but 'k' is\"$"),
        ("Zebra", "'Zebra' is not in the vocabulary\"$"),
        ("paris", "look like it: 'Paris'"),
        ("raer", "look like it: 'rare'"),
        ("ภาษาไทยไม่มีช่องว่างระหว่างคำ", "not in the vocabulary"),
        ("", "not in the vocabulary"),
        (3, "3 is not in the vocabulary"),
    ],
)
def test_an_unknown_word_is_told_what_became_of_it(typed, said):
    words = ["の", "奥", "k", *(f"a{n}" for n in range(3000)), "Paris", "rare", "e"]
    with pytest.raises(KeyError, match=said):
        WordVectors(words, np.ones((len(words), 1)))[typed]


@pytest.mark.parametrize("seed", range(10))
def test_the_nearest_words_follow_every_edit_of_the_vectors(seed):
    rng = np.random.default_rng(seed)
    wv = WordVectors(list("abcdefghijkl"), rng.normal(size=(12, 3)))
    for top in 1, 4, 20:
        cosines = {word: wv.similarity("a", word) for word in wv.words[1:]}
        best = sorted(cosines, key=cosines.get, reverse=True)[:top]
        found = dict(wv.most_similar("a", top))
        assert list(found) == best
        assert found == pytest.approx({word: cosines[word] for word in best})
        wv.vectors[rng.integers(12)] = 9 * rng.normal(size=3)
        wv.vectors[:, 0] *= 3


def test_equal_cosines_keep_the_order_of_the_words():
    wv = WordVectors(list("abcdef"), np.ones((6, 1)))
    assert list(dict(wv.most_similar("c", 3))) == ["a", "b", "d"]

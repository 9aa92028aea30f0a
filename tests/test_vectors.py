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


@pytest.mark.parametrize("typed", ["quen", "Queen"])
def test_an_unknown_word_gets_near_spellings(typed):
    with pytest.raises(KeyError, match="did you mean 'queen'"):
        WordVectors(WORDS, ROWS).most_similar(typed)

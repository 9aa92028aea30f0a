"""Held-out text, with a learner's answers, hidden size and text to date."""

import re
from collections import Counter

import numpy as np
import pytest
from threadpoolctl import threadpool_limits

from tests.test_held_out import SOLUTIONS
from tinyw2v.realtext import corpus

DATING = {"start": "def words_of", "until": "def classify"}


@pytest.fixture(scope="module")
def start(notebook):
    with threadpool_limits():  # undoes the notebook's limit afterwards
        yield notebook("held_out").run(until="def new_model")


@pytest.fixture(scope="module")
def dating(start):
    return start.run(**DATING)


def loss_of(weights, contexts, target):
    scores = weights[0][contexts].mean(axis=1) @ weights[1]
    return np.mean(np.log(np.exp(scores).sum(1)) - scores[range(len(target)), target])


@pytest.mark.parametrize("size", [1, 3, 100])
def test_another_hidden_size(start, size):
    mine = start.run(start="hidden_size = ", until="guessers = ", hidden_size=size)
    at_best, at_end = (loss_of(mine[k], *mine["held_out"]) for k in ("third", "first"))
    curve = mine["losses"]["held out"]
    assert (min(curve), curve[-1]) == pytest.approx((at_best, at_end))
    assert f"is {at_best:.2f}, in epoch {np.argmin(curve) + 1}." in mine.shown
    assert f"third | {at_best:.2f}" in mine.shown
    assert at_end - at_best > 1 if size == 100 else at_end - at_best < 0.01


@pytest.mark.parametrize("size", [0, -1, 2.5, "30", None])
def test_a_hidden_size_that_is_no_count(start, size):
    with pytest.raises((TypeError, ValueError), match="hidden_size"):
        start.run(start="hidden_size = ", until="hidden_size = ", hidden_size=size)


def answering(name, answer):
    """An edit that puts the answer in the place of the stub."""
    return {f"def {name}(": f"{answer}\n\ndef unused("}


@pytest.mark.parametrize(("patience", "epoch", "loss"), [(1, 3, 3.87), (2, 17, 3.63)])
def test_stop_early_on_the_real_model(start, patience, epoch, loss):
    edit = answering("stop_early", SOLUTIONS["stop_early"])
    edit["(hidden_size)"] = "(30)"
    edit["one_epoch, patience=2"] = f"one_epoch, patience={patience}"
    mine = start.run(start="def stop_early", until="if stop_early_passes", edit=edit)
    assert mine.shown.endswith(f"Back at epoch {epoch}. The held-out loss is {loss}.\n")


def test_an_error_names_its_line_and_the_real_model_waits(notebook):
    answer = SOLUTIONS["stop_early"].replace("W.copy()", "W.copy(1, 2)")
    edit = answering("stop_early", answer)
    with threadpool_limits():
        mine = notebook("held_out").run(until="if stop_early_passes", edit=edit)
    failure, line = mine.shown.splitlines()[-2:]
    assert failure.startswith("✗ FAILS with TypeError: ")
    assert line == "  The line: best = [W.copy(1, 2) for W in model.params]"


@pytest.mark.parametrize("table", ["table", "table.tolist()", "table * 1.0"])
def test_the_confusion_matrix_names_its_periods(dating, table):
    answer = SOLUTIONS["confusion"].replace("return table", f"return {table}")
    edit = answering("confusion", answer)
    mine = dating.run(start="def confusion", until="if confusion_passes", edit=edit)
    header, *rows = (line.split(" | ") for line in mine.shown.splitlines()[-5:])
    assert header[1:] == [row[0] for row in rows] == dating["periods"]
    answers = mine["classify"](mine["known"]["word2vec"], mine["asked"]["word2vec"])
    due = [np.bincount(period, minlength=4) for period in answers.reshape(4, 500)]
    assert np.array_equal([list(map(int, row[1:])) for row in rows], due)


def dated_by(lesson, words):
    """Each method's period, worked out word by word."""
    wv, counts = lesson["wv"], Counter(lesson["tokens"])
    usual = np.array([counts[word] for word in wv.words])
    here = np.array([words.count(word) for word in wv.words])
    x = here / here.sum() - usual / usual.sum()
    vectors = {
        "word2vec": np.mean([wv[word] for word in words], axis=0)
        - np.average(wv.vectors, axis=0, weights=usual),
        "tf-idf": x * lesson["idf"],
        "random vectors": x @ lesson["untrained"],
    }
    for name, vector in vectors.items():
        means = lesson["known"][name].mean(axis=1)
        cosines = [vector @ mean / np.linalg.norm(mean) for mean in means]
        yield f"{name}: {lesson['periods'][np.argmax(cosines)]}"


@pytest.mark.parametrize(
    ("text", "words", "left_out"),
    [
        ("A treaty with the Indian tribes.", "a treaty with the indian tribes", ""),
        ("“We can’t wait,” she said.", "we can't wait she said", ""),
        ("THE SOVIET UNION", "the soviet union", ""),
        ("Ｎｕｃｌｅａｒ　ｗｅａｐｏｎｓ", "nuclear weapons", ""),
        ("War.\n\nWar,\tand peace", "war war and peace", ""),
        ("gold", "gold", ""),
        ("The queen and the queen's horse", "the and the", "queen queen's horse"),
        ("Bake the flour, bake it", "the it", "bake flour"),
        ("<b>tariff</b> $5 🙂", "b tariff b 5", ""),
        ("猫", "", "猫"),
        ("zzzz", "", "zzzz"),
        ("?!", "", ""),
        ("", "", ""),
    ],
)
def test_a_text_to_date(dating, text, words, left_out):
    lines = dating.run(start="my_text = ", my_text=text).shown.splitlines()
    if left_out:
        assert lines.pop(0) == f"Left out, since they have no vector: {left_out}"
    nothing = ["No word is left, so there is no answer."]
    assert lines == (list(dated_by(dating, words.split())) if words else nothing)


def test_a_text_can_be_made_to_sound_old(dating):
    text = "The militia having been called forth, a treaty was made with the tribes."
    shown = dating.run(start="my_text = ", my_text=text).shown
    ends = re.findall(r"(?:word2vec|tf-idf): \d+–(\d+)", shown)
    assert len(ends) == 2 and max(map(int, ends)) < 1910


def test_nothing_is_learned_from_the_held_out_speeches(start, dating):
    """With other words in those speeches, only the questions change."""
    rewritten = [
        (year, text if year % 5 else f"{text} war zebra")
        for year, text in corpus.address_paragraphs()
    ]
    other = start.run(start="def baseline", until="def baseline")
    other.names["address_paragraphs"] = lambda: rewritten
    other = other.run(**DATING)
    assert other["wv"].words == dating["wv"].words
    assert np.array_equal(other["wv"].vectors, dating["wv"].vectors)
    for name in "usual", "idf":
        assert np.array_equal(other[name], dating[name])
    for method, vectors in dating["known"].items():
        assert np.allclose(other["known"][method], vectors, atol=1e-6)
        assert not np.allclose(other["asked"][method], dating["asked"][method])

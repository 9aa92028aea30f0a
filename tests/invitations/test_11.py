"""Lesson 11 with a learner's file, words and pairs, and its gensim code."""

import re
from datetime import UTC, datetime
from pathlib import Path

import nbformat
import numpy as np
import pytest

from tinyw2v import WordVectors
from tinyw2v.realtext.corpus import address_text

LESSON = Path(__file__).parents[2] / "notebooks" / "11_your_own_text.ipynb"
NAMES = " Ｋ won’t go, Ｋ can’t. " * 5 + "Mabel met Mabel. Zelda left."
BOOK = address_text(1790, 1793) + NAMES


@pytest.fixture(scope="module")
def start(notebook):
    """The lesson up to its upload button."""
    start = notebook("11").run(until="TextUpload(")
    yield start
    start["temporary"].cleanup()


@pytest.fixture(scope="module")
def lesson(start):
    """The lesson after an upload and Run All."""
    raw = BOOK.encode("utf-16")
    file = {"name": "my book.txt", "type": "", "size": len(raw), "content": raw}
    start["upload"].button.value = [file | {"last_modified": datetime.now(UTC)}]
    lesson = start.run()
    lesson["upload"].remove.click()
    yield lesson
    lesson["temporary"].cleanup()


def rerun(lesson, part, **changes):
    """Run again the one cell that holds this part."""
    return lesson.run(start=part, until=part, **changes)


def with_names(lesson, **names):
    return type(lesson)(lesson.cells, lesson.folder, lesson.names | names)


def with_file(start, path, text, encoding="utf-8"):
    path.write_text(text, encoding=encoding)
    return start.run(start="path = ", until="plot_words(", path=str(path))


def test_it_trains_on_the_learners_file_and_leaves_nothing_behind(lesson):
    assert "militia" in lesson["wv"] and "jobs" not in lesson["wv"]
    assert not list(lesson.folder.iterdir())


@pytest.mark.parametrize(
    ("text", "encoding", "tokens"),
    [
        (
            "“Don’t,” said the Café owner. ",
            "cp1252",
            "“ don't , ” said the café owner .",
        ),
        ("Ｗｅ　ｓｅｅ　ｉｔ．\r\n", "utf-8-sig", "we see it ."),
        (
            "お願いします。本を読んだ。\n",
            "cp932",
            "お願い する ます 。 本 を 読む だ 。",
        ),
        ("Кошка пьёт молоко.\n", "utf-16", "кошка пьёт молоко ."),
        ("yes no ", "ascii", "yes no"),
    ],
)
def test_a_file_by_its_path(start, tmp_path, text, encoding, tokens):
    mine = with_file(start, tmp_path / "my $x$ & y.txt", text * 40, encoding)
    assert mine["tokens"] == tokens.split() * 40
    assert set(mine["wv"]) == set(tokens.split())
    assert "Words of the file my $x$ & y.txt" in mine.shown


@pytest.mark.parametrize("mark", ["_", "__", "*", "—", "7", "I", "a"])
def test_a_burst_of_marks_or_of_grammar_is_no_content_word(start, tmp_path, mark):
    text = f"{mark} said Alice {mark} " * 100 + "the rabbit ran down the hole. " * 400
    mine = with_file(start, tmp_path / "book.txt", text)
    assert mine["content"] == ["alice", "rabbit"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is empty"),
        ("1 2 3 " * 99, "only numbers or signs"),
        ("%PDF-1.4\n", "a PDF"),
        ("我们今天去北京大学学习。" * 50, "no spaces"),
        ("Too short to train on.", "too little text"),
    ],
)
def test_a_refused_text_never_lends_its_name_to_older_vectors(
    lesson, tmp_path, text, cause
):
    (tmp_path / "new.txt").write_text(text, encoding="utf-8")
    names = lesson.names | {"path": tmp_path / "new.txt"}
    (cell,) = (cell for cell in lesson.cells if "def learn(" in cell)
    with pytest.raises(ValueError, match=cause):
        exec(cell, names)
    assert all(names[name] is lesson[name] for name in ["source", "tokens", "wv"])


@pytest.mark.parametrize("setting", ["seed=1", 'model="skip-gram"', "min_count=1"])
def test_another_setting_gives_other_vectors(lesson, tmp_path, setting):
    (path := tmp_path / "book.txt").write_text(BOOK, encoding="utf-8")
    mine = with_names(lesson, path=path).run(
        start="def learn(", until="plot_words(", edit={"min_count=5": setting}
    )
    assert not np.allclose(mine["wv"]["congress"], lesson["wv"]["congress"])
    assert ("zelda" in mine["wv"]) == (setting == "min_count=1")


@pytest.mark.parametrize(
    ("word", "token"),
    [
        ("militia", "militia"),
        ("Congress", "congress"),
        ("STATES", "states"),
        ("Ｋ", "k"),
        ("Won’t", "won't"),
    ],
)
def test_a_word_of_your_own_gets_its_nearest_words(lesson, word, token):
    wv = lesson["wv"]
    cosines = wv.vectors @ wv[token] / np.linalg.norm(wv.vectors, axis=1)
    nearest = ", ".join(wv.words[i] for i in np.argsort(-cosines)[1:6])
    assert f"{word} | {nearest}" in rerun(lesson, "asked = ", asked=[word]).shown


@pytest.mark.parametrize(
    ("word", "why"),
    [
        ("Mabel", r"too rare .* is 2\)"),
        ("zelda", r"too rare .* is 1\)"),
        ("congres", "not in the vocabulary. Words that look like it: 'congress'"),
        ("United States", "several parts: 'united' and 'states'"),
        ("", "not in the vocabulary"),
    ],
)
def test_a_word_with_no_vector_is_told_why(lesson, word, why):
    assert re.search(why, rerun(lesson, "asked = ", asked=[word]).shown)


def test_tokens_from_another_tool_keep_their_capitals(lesson):
    wv = WordVectors(["Python", "语言"], np.eye(2))
    mine = with_names(lesson, wv=wv, tokens=wv.words)
    assert "Python | 语言" in rerun(mine, "asked = ", asked=["Python"]).shown


@pytest.mark.parametrize(
    "pairs",
    [
        "父/母 Ｋ/猫 犬/父 母",
        "父／母　ｋ／猫　犬／父　母",
        "父・母、K・猫、犬 ・ 父，母。",
    ],
)
def test_pairs_as_a_japanese_keyboard_types_them(lesson, pairs):
    wv = WordVectors(["父", "母", "k"], [[1, 0], [1, 1], [0, 1]])
    mine = with_names(lesson, wv=wv, tokens=[*wv, "犬"])
    assert [
        said for _, said in rerun(mine, "my_pairs = ", my_pairs=pairs)["judged"]
    ] == [
        "found",
        "猫 is not in the text as a token",
        "犬 is too rare",
        "write a/b",
    ]


@pytest.mark.parametrize(
    ("pairs", "verdicts"),
    [
        ("Won’t/CAN’T", ["found"]),
        ("k / Mabel,  Zelda/k", ["mabel is too rare", "zelda is too rare"]),
        ("a/b/c king", ["write a/b", "write a/b"]),
        ("", []),
    ],
)
def test_pairs_in_english(lesson, pairs, verdicts):
    judged = rerun(lesson, "my_pairs = ", my_pairs=pairs)["judged"]
    assert [said for _, said in judged] == verdicts


def test_vectors_are_kept_under_their_texts_name_and_never_overwritten(lesson):
    saved = rerun(lesson, "keep = ", keep=True).shown
    other = with_names(lesson, wv=WordVectors(["other"], [[1.0]]))
    assert re.match(r"Saved the vectors of the upload my book.txt \([\d,]+ char", saved)
    assert "exists already" in rerun(other, "keep = ", keep=True).shown
    file = lesson.folder / "my book_vectors.txt"
    assert WordVectors.load(file).words == lesson["wv"].words
    file.unlink()


def test_after_a_restart_the_sample_is_kept_as_the_sample(lesson):
    source = lesson["TextUpload"]().choose("", lesson["sample"])
    rerun(with_names(lesson, source=source), "keep = ", keep=True)
    (file,) = lesson.folder.iterdir()
    assert file.name == "sample_vectors.txt"
    file.unlink()


def test_the_gensim_code_runs_and_agrees_with_ours(lesson):
    models = pytest.importorskip("gensim.models")
    names = dict(lesson.names)
    cells = nbformat.read(LESSON, as_version=4).cells
    prose = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    for block in re.findall(r"```python\n(.*?)```", prose, re.DOTALL):
        exec(block, names)
    wv, theirs = names["wv"], names["theirs"]
    ours = dict(wv.most_similar("congress"))
    assert dict(theirs.most_similar("congress", topn=5)) == pytest.approx(ours, 1e-4)
    assert set(names["back"].words) == set(wv.words)
    # The lesson warns that a flat list gives vectors for letters.
    assert set(map(len, models.Word2Vec(names["tokens"]).wv.index_to_key)) == {1}

"""The Japanese guide invites a novel, a word to look up, and the book's folder."""

import re
import sys

import pytest

# Model-written. Each name stands before a particle, so str.count counts its uses.
PAGE = "Ｋは本を読んだ。奥さんが庭で先生《せんせい》と話した。\n"
PAGE += "お嬢さんはＫの手紙を読みます。\n"
NOVEL = PAGE * 20 + "叔父が来た。\n" * 5 + "医者が来た。\n" * 4 + "鸚鵡が来た。\n"
LEGEND = "-" * 55 + "\n【テキスト中に現れる記号について】\n\n《》：ルビ\n" + "-" * 55
FILE = f"題名\n作者\n\n{LEGEND}\n\n{NOVEL}"


@pytest.fixture(scope="module")
def guide(notebook):
    return notebook("japanese").run(until="novel = ")


def look_up(guide, word, content=None):
    (guide.folder / "小説 1.txt").write_bytes(content or FILE.encode("cp932"))
    edit = {"kokoro.txt": "小説 1.txt"}
    return guide.run(start="novel = ", until="novel = ", edit=edit, word=word).shown


@pytest.mark.parametrize(
    ("typed", "uses"),
    [
        *[(k, NOVEL.count("Ｋ")) for k in ("Ｋ", "K", "ｋ", "k")],
        *[
            (w, NOVEL.count(w))
            for w in ("奥さん", "先生", "叔父", "医者", "鸚鵡", "猫")
        ],
        ("お嬢さん　", NOVEL.count("お嬢さん")),
        ("読む", NOVEL.count("読")),
        ("読ん", 0),
        ("奥さんが庭で", 0),
        ("“奥さん”", 0),
        ("", 0),
    ],
)
def test_a_word_is_counted_and_has_neighbours_from_five_uses_on(guide, typed, uses):
    shown = look_up(guide, typed)
    assert int(re.search(r"」は (\d+) 回", shown)[1]) == uses
    assert ("コサイン類似度" in shown) == (uses >= 5)
    is_split = typed == "奥さんが庭で"
    assert ("['奥さん', 'が', '庭', 'で'] のように" in shown) == is_split
    assert ("5 回以上出てくる単語だけ" in shown) == (uses < 5 and not is_split)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "euc-jp", "utf-16"])
def test_the_encoding_does_not_matter(guide, encoding):
    assert look_up(guide, "Ｋ", FILE.encode(encoding)) == look_up(guide, "Ｋ")


def test_a_text_that_is_too_short_is_refused(guide):
    with pytest.raises(ValueError, match="too little text"):
        look_up(guide, "Ｋ", PAGE.encode())


def test_a_missing_novel_is_asked_for(guide):
    assert "kokoro.txt を置いて" in guide.shown


@pytest.mark.parametrize("folder", ["", "本 2", "deep-learning-from-scratch-2/ch03"])
def test_a_folder_without_the_books_code_is_named_and_not_searched(guide, folder):
    before, edit = list(sys.path), {"deep-learning-from-scratch-2": folder}
    shown = guide.run(start="book = ", until="book = ", edit=edit).shown
    assert "ch03 フォルダが見つかりません" in shown and sys.path == before


@pytest.mark.parametrize(
    ("word", "tokens"),
    [("乃木大将", ["乃木", "大将"]), ("羅生門", ["羅生", "門"]), ("嬢", ["お嬢さん"])],
)
def test_a_word_that_is_no_token_gets_the_reason(guide, word, tokens):
    content = (FILE + "乃木大将が羅生門の下で待っていた。\n").encode("cp932")
    shown = look_up(guide, word, content)
    assert f"「{word}」は 0 回" in shown and f"{tokens} のように" in shown
    assert "5 回以上" not in shown

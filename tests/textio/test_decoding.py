"""English comes from the course's corpus. The texts in prose/ are model-written."""

import random
import re
from functools import cache
from pathlib import Path

import pytest

from tinyw2v.realtext.corpus import address_text
from tinyw2v.textio.decoding import decode

OLDER = {
    "en": "cp1252 mac_roman",
    "fr": "cp1252 mac_roman",
    "de": "cp1252 mac_roman",
    "pl": "cp1250 iso8859_2",
    "ru": "cp1251 cp866 koi8_r",
    "ja": "cp932 euc_jp iso2022_jp",
}
UNICODE = " utf-8 utf-16 utf-16-le"


@cache
def prose(language):
    if language == "en":
        return address_text(2010, 2010).replace("'", "’")[:8000] + "\n"
    return (Path(__file__).parent / "prose" / f"{language}.txt").read_text("utf-8")


def read(raw, encoding=None):
    return decode(raw, "book.txt", encoding)


@pytest.mark.parametrize(
    ("language", "encoding"),
    [(k, name) for k, names in OLDER.items() for name in (names + UNICODE).split()],
)
def test_prose_is_read_exactly(language, encoding):
    assert read(prose(language).encode(encoding)) == prose(language)


SHORT = [
    "La qualità del cibo è ottima.\n",
    "Lui può arrivare già domani.\n",
    "O avô está à mesa.\n",
    "Você já almoçou?\n",
    "¿Dónde está la estación?\n",
    "Hon är här på söndag.\n",
]


def test_a_short_old_file_is_read_exactly_or_refused():
    texts = [(a + b, "cp1252") for a in SHORT for b in ["", *SHORT]]
    for language, names in OLDER.items():
        lines = prose(language).splitlines(keepends=True)[:10]
        texts += [(line, name) for line in lines for name in names.split()]
    refused = 0
    for text, encoding in texts:
        try:
            assert read(text.encode(encoding)) == text
        except ValueError as error:
            assert "name its encoding" in str(error)
            assert read(text.encode(encoding), encoding) == text
            refused += 1
    assert refused < len(texts) / 3


@pytest.mark.parametrize("language", OLDER)
def test_a_stray_byte_is_refused_with_a_way_out_that_gives_the_right_text(language):
    lines = prose(language).encode().splitlines(keepends=True)
    rng = random.Random(0)
    for stray in b"\xff", b"\x81", b"\x92", b"\xe9":
        n = rng.randrange(len(lines))
        raw = b"".join([*lines[:n], stray, *lines[n:]])
        with pytest.raises(ValueError, match='encoding="utf-8"'):
            read(raw)
        with pytest.warns(UserWarning, match=f"line {n + 1} of .*left out: 1$"):
            assert read(raw, "utf-8") == prose(language)


@pytest.mark.parametrize("language", OLDER)
def test_a_file_in_two_encodings_is_refused(language):
    older = OLDER[language].split()[0]
    with pytest.raises(ValueError, match="cannot tell the encoding of book.txt"):
        read(prose(language).encode() + prose(language).encode(older))


@pytest.mark.parametrize("encoding", ["utf-8", "cp932", "utf-16"])
def test_a_named_encoding_leaves_out_a_last_letter_that_is_cut(encoding):
    with pytest.warns(UserWarning, match="line 11 of .*left out: 1$"):
        assert read((prose("ja") + "猫").encode(encoding)[:-1], encoding) == prose("ja")


@pytest.mark.parametrize("language", OLDER)
def test_the_wrong_named_encoding_is_refused(language):
    with pytest.raises(ValueError, match="book.txt is not valid utf-8. Try another"):
        read(prose(language).encode(OLDER[language].split()[0]), "utf-8")


@pytest.mark.parametrize("name", ["utf-9", "hex"])
def test_an_unknown_encoding_is_named(name):
    with pytest.raises(ValueError, match=f"no encoding named '{name}'"):
        read(b"Rain.", name)


@pytest.mark.parametrize(
    ("sentence", "encoding"),
    [
        *[
            (f"Add {sign} cup of milk, and 1{sign}oz of salt. ", "cp1252")
            for sign in "½¼¾"
        ],
        ("Add ½ cup of milk. ", "cp1252"),
        ("Hors d'œuvre come first. ", "iso8859-15"),
        ("Pay in € for the milk. ", "iso8859-15"),
    ],
)
def test_one_rare_sign_in_english_prose_is_read(sentence, encoding):
    text = sentence + "Stir the flour into the bowl, and let it rest. " * 60
    assert read(text.encode(encoding)) == text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (
            "Dnes ráno jsem šel do obchodu a koupil chléb, máslo a čerstvé mléko. "
            "Potom jsem četl knihu o starých hradech.",
            "cp1250",
        ),
        ("Bu sabah çarşıya gittim ve taze ekmek aldım.", "cp1254"),
    ],
)
def test_a_refusal_names_the_guess_and_shows_what_it_gives(text, encoding):
    with pytest.raises(ValueError, match="The best guess") as refusal:
        read(text.encode(encoding))
    (guess,) = re.findall(r'encoding="(?!utf-8)(.+?)"', str(refusal.value))
    assert read(text.encode(encoding), guess) == text
    assert next(w for w in text.split() if not w.isascii()) in str(refusal.value)


def test_the_refusal_of_a_named_encoding_suggests_no_other_by_name():
    with pytest.raises(ValueError, match="encoding, or save it again as UTF-8$"):
        read(prose("pl").encode("cp1250"), "utf-8")

"""Writing that has no spaces: Japanese is split by Sudachi, the rest is refused."""

from functools import cache, lru_cache
from typing import Any

import regex

KANA = regex.compile(r"[\p{Hiragana}\p{Katakana}]+")
HAN = regex.compile(r"\p{Han}+")
JAPANESE = regex.compile(r"[\p{Hiragana}\p{Katakana}\p{Han}]")
# Runs this long are clauses. Text that is already split into words has few.
CLAUSE = regex.compile(r"\p{Han}{4,}|[\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]{12,}")
PIECE = 10_000  # characters; Sudachi refuses more than 49,149 bytes at once


def split_unspaced(tokens: list[str], text: str) -> list[str]:
    """Split further the tokens of this text that are whole clauses."""
    if text.isascii():
        return tokens
    if 10 * _length(KANA, text) > _length(HAN, text):
        return [word for token in tokens for word in _japanese_words(token)]
    if 2 * _length(CLAUSE, text) > sum(map(len, tokens)):
        raise ValueError(
            "this text has no spaces between its words, and only Japanese can be "
            "split here. Split it with a tool for its language and pass the list of "
            "tokens in place of the text: preprocess(tokens) or train_vectors(tokens)"
        )
    return tokens


def _length(pattern: regex.Pattern, text: str) -> int:
    return sum(match.end() - match.start() for match in pattern.finditer(text))


@lru_cache(maxsize=10_000)
def _japanese_words(token: str) -> list[str]:
    if not JAPANESE.search(token):
        return [token]
    pieces = (token[i : i + PIECE] for i in range(0, len(token), PIECE))
    words = (m.surface() for piece in pieces for m in _sudachi().tokenize(piece))
    return [word for word in words if word]


@cache
def _sudachi() -> Any:
    from sudachipy import Dictionary  # 46 MB: loaded when Japanese is first met

    return Dictionary(dict="small").create()

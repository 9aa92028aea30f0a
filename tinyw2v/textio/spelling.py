"""What to tell someone who asks for a word that has no vector."""

from collections.abc import Collection
from difflib import get_close_matches

from tinyw2v.textio.tokens import split


def why_unknown(word: object, words: Collection[str]) -> str:
    """The message for a word that is not among the words."""
    message = f"{word!r} is not in the vocabulary"
    typed = str(word)[:50]
    # split would refuse 先生自身 as Chinese. Some kana before it make it Japanese.
    before = ["の"] * 10 if "の" in words else []
    try:
        tokens = split(" ".join([*before, typed]))[len(before) :]
    except ValueError:  # writing that tokenize cannot split
        tokens = [typed]
    if len(tokens) > 1:
        return f"{message}. It has several parts: {' and '.join(map(repr, tokens))}"
    typed = tokens[0] if tokens else typed
    if typed in words:
        return f"{message}, but {typed!r} is"
    # Comparing with every word would be slow, and a typo seldom changes the start.
    alike = (other for other in words if other[:1].lower() == typed[:1])
    if near := get_close_matches(typed, alike):
        # The word may be spelled right and just too rare, so this claims no mistake.
        message += f". Words that look like it: {', '.join(map(repr, near))}"
    return message

"""Lesson 01: "Type a sentence of your own", and the rest of "Try this"."""

import pytest


@pytest.fixture
def widget(notebook):
    return notebook("01").run(until="window_explorer(").last


@pytest.mark.parametrize("window", [1, 2, 3])
def test_each_position_of_a_typed_sentence(widget, turn, typed, window):
    text, tokens = typed
    said = turn(widget, text=text, window=window)
    count = len(tokens) - 2 * window
    if count < 1:
        assert "too short: a window of" in said and "window_size" not in said
        return
    for i, target in enumerate(tokens):
        heading = turn(widget, position=i).splitlines()[0]
        if window <= i < len(tokens) - window:
            context = " ".join(tokens[i - window : i] + tokens[i + 1 : i + 1 + window])
            number = i - window + 1
            assert heading == f"example {number} of {count}: {context} -> {target}"
        else:
            assert heading == f"no example at {target}"


@pytest.mark.parametrize("text", ["", " \u3000", "\u200b", "我们今天去北京大学学习"])
def test_a_box_with_no_words_asks_for_some(widget, turn, text):
    assert ">Type a few words, with spaces between them.<" in turn(widget, text=text)
    assert "a c -> b" in turn(widget, text="a b c", position=1)


def test_positions_2_and_4_have_the_same_two_words_around_them(widget, turn):
    assert "say and -> goodbye" in turn(widget, position=2)
    assert "and say -> i" in turn(widget, position=4)

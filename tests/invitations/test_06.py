"""Lesson 06: the sliders of "Try this", against the lesson's own functions."""

import re

import numpy as np
import pytest

from tinyw2v import Adam


@pytest.fixture(scope="module")
def lesson(notebook):
    return notebook("06").run(until="from tinyw2v import SGD")


@pytest.mark.parametrize(
    ("uses", "verdict"),
    [
        ((1, -10, 0), "cancel"),
        ((1, 1, 0), "2 times"),
        ((10, -1, -1), "uphill"),
        ((-10, 1, 1), "uphill"),
        ((10, 10, 10), "3 times"),
        ((2, -1, -1), "no slope"),
        ((5, -5, 0), "agree"),
        ((0, 0, 7), "agree"),
        ((0, 0, 0), "agree"),
    ],
)
def test_each_use_has_one_vote(lesson, turn, uses, verdict):
    widget = lesson.run(start="step_explorer(", until="step_explorer(").last
    sliders = dict(zip(["g0", "g1", "g2"], uses, strict=True))
    merged, split = -0.1 * np.sign(sum(uses)), -0.1 * np.sign(uses).sum()
    said = turn(widget, **sliders)
    assert said.startswith(f"merged {merged:+z.2f}, split {split:+z.2f}")
    assert verdict in said
    for linear in "SGD", "Momentum":
        assert "The two agree" in turn(widget, optimizer=linear)


@pytest.mark.parametrize("start", [-1.5, -1.1, -0.9, -0.3, 0.0, 0.5, 0.9, 1.1, 1.5])
def test_the_bowls_end_where_the_lessons_loop_does(lesson, turn, start):
    settle = lesson.run(start="def settle", until="def settle")["settle"]
    widget = lesson.run(start="bowls_explorer(", until="bowls_explorer(").last
    ends = re.findall(r"ends at (\S+),", turn(widget, start=start))
    due = settle(Adam(0.01), start, merge=True), settle(Adam(0.01), start)
    assert [float(end) for end in ends] == pytest.approx(due, abs=0.011)


def test_from_far_out_the_split_weight_starts_faster_and_stops_short(lesson, turn):
    widget = lesson.run(start="bowls_explorer(", until="bowls_explorer(").last
    turn(widget, start=-1.2)
    settle = lesson.run(
        start="def settle", until="def settle", edit={"range(1000)": "range(10)"}
    )["settle"]
    assert settle(Adam(0.01), -1.2) > settle(Adam(0.01), -1.2, merge=True)
    merged, split = re.findall(r"ends at (\S+),", turn(widget))
    assert merged == "0.50" and float(split) < 0


@pytest.mark.slow
@pytest.mark.parametrize("first", [5, 10])
def test_the_longer_text_ranks_the_three_ways_alike_on_fresh_seeds(notebook, first):
    edit = {"seed in range(5)": f"seed in range({first}, {first} + 5)"}
    final = notebook("06").run(until='final["one history"] =', edit=edit)["final"]
    means = [np.mean(final[way], axis=1) for way in ("merged", "one history", "split")]
    assert (np.diff(means, axis=0) > 0).all()


@pytest.mark.slow
@pytest.mark.parametrize("first", [10, 20])
def test_on_fresh_seeds_the_bug_mostly_wins_but_loses_to_a_larger_rate(notebook, first):
    edit = {"seed in range(10)": f"seed in range({first}, {first} + 10)"}
    mine = notebook("06").run(until="faster = ", edit=edit)
    assert (mine["split"] < mine["merged"]).sum() >= 7
    assert (mine["faster"] < mine["split"]).all()

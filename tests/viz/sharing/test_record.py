import copy
import re
import sys
from functools import cache
from types import ModuleType

import numpy as np
import pytest

from tinyw2v import Adam, MatMul, SimpleCBOW, Trainer
from tinyw2v.viz import draw, record

SHARED = np.zeros(2)
COUNTS = np.zeros(9)
CORPUS = np.zeros(100_001, np.int8)
SAME = ["The arrays shown have the same values as before."]


def captions(*call, **options):
    return [step.caption for step in record(*call, **options)[1:]]


@pytest.fixture
def trainer(toy):
    trainer = Trainer(SimpleCBOW(7, 5), Adam())
    trainer.step(*toy[1:])
    return trainer


def test_a_training_step(trainer, toy):
    twin = copy.deepcopy(trainer)
    trace = record(trainer.step, *toy[1:])
    assert trace.result == twin.step(*toy[1:])
    assert all(map(np.array_equal, trainer.model.params, twin.model.params))
    assert [name for step in trace for name in step.changed] == [
        *["grad_out", "grad_in1", "grad_in0"],
        *["optimizer.m[0]", "optimizer.v[0]", "W_in"],
        *["optimizer.m[1]", "optimizer.v[1]", "W_out"],
    ]
    (write,) = (step for step in trace if step.changed == ["W_in"])
    assert write.line.startswith("W -= self.lr * m_hat")
    assert write.caption == [
        "W_in changed: seen through in_layer0.params[0], in_layer1.params[0], "
        "model.word_vecs, params[0], model.params[0], model.params[1].",
        "In this function, its name is W.",
    ]
    assert write.diagram.svg.count('stroke-width="3"') == 1


@pytest.mark.parametrize("constructor", [False, True])
def test_no_box_moves(trainer, toy, constructor):
    trace = record(SimpleCBOW, 7, 5) if constructor else record(trainer.step, *toy[1:])
    assert len({re.search('viewBox=".*?"', s.diagram.svg)[0] for s in trace}) == 1
    spots = {}
    for step in trace:
        for spot in re.findall(
            r' x="([^"]*)" y="([^"]*)"[^>]*bold[^>]*>(\w+)<', step.diagram.svg
        ):
            spots.setdefault(spot[2], set()).add((float(spot[0]), float(spot[1])))
    assert {"W_in", "in_layer0"} <= spots.keys()
    assert all(np.ptp(list(seen), axis=0).max() < 0.1 for seen in spots.values())


def test_a_learners_function_with_a_view_a_global_and_a_long_statement():
    def mine(by):
        part = SHARED[:1]
        part += sum(
            [by for _ in range(3)],
        )
        part = part + 1

    trace = record(mine, by=2)
    assert [step.changed for step in trace] == [[], [], ["SHARED", "part"], []]
    assert trace[2].line == "part += sum( [by for _ in range(3)], )"
    assert trace[3].caption[-1] == "part let go of its old array."
    assert "[6 0]" not in repr(trace[1].diagram) and "[6 0]" in repr(trace[2].diagram)


def test_a_loop_of_new_arrays_needs_little_room():
    def loop():
        W = np.array([np.nan, 0])
        for _ in range(50):
            W = W + 1

    trace = record(loop)
    assert not any(step.changed for step in trace)
    assert trace[-1].diagram.picture.height < 120


@pytest.mark.parametrize("fails", [False, True])
def test_the_tracer_is_restored(fails):
    def other(frame, event, arg):
        return None

    before = sys.gettrace()
    sys.settrace(other)
    try:
        if fails:
            with pytest.raises(ZeroDivisionError):
                record(lambda: 1 / 0)
        else:
            record(lambda: 1)
        assert sys.gettrace() is other
    finally:
        sys.settrace(before)


def test_limits():
    def forever():
        while True:
            try:
                int("1")
            except Exception:
                pass

    def fill(W):
        W += 1

    with pytest.raises(ValueError, match="more than 300 frames.*part of the way"):
        record(forever)
    with pytest.raises(ValueError, match="more than 5,000 lines"):
        record(lambda: forever())
    big = np.zeros(13_000_000)
    with pytest.raises(
        ValueError, match="104 MB, and the limit is 100 MB.*was not run"
    ):
        record(fill, big)
    assert not big.any()
    with pytest.raises(TypeError, match=r"not record\(f\(x\)\)"):
        record(fill(big))
    with pytest.raises(ValueError, match="nothing to record"):
        record(len, [])


def test_a_heading_never_names_a_variable_that_points_elsewhere():
    def update(W):
        W = W - 1

    assert repr(record(update, np.zeros(1))[-1].diagram).splitlines() == [
        "W (1,) [-1]: W",
        "caller's W (1,) [0]: caller's W",
    ]


def test_a_plain_list_that_grows():
    def grow(a):
        a.append(3)

    assert record(grow, [1])[-1].caption == ["The list a changed."]


def test_a_box_keeps_its_title_when_it_gains_a_second_name():
    class Model:
        def __init__(self):
            W_in = np.zeros((7, 5))
            self.in_layer0, self.in_layer1 = MatMul(W_in), MatMul(W_in)
            self.params = []
            for layer in [self.in_layer0, self.in_layer1]:
                self.params += layer.params

    trace = record(Model)
    assert [step.caption for step in trace[4:8]] == [
        ["layer now names in_layer0."],
        ["W_in is now also held by self.params[0]."],
        ["layer now names in_layer1."],
        ["W_in is now also held by self.params[1]."],
    ]
    assert "one MatMul: in_layer0, layer" in repr(trace[4].diagram)


def test_leaving_the_picture_is_no_event(trainer):
    def step(model, optimizer):
        a, b, c, d, e, f = (np.zeros(9) for _ in range(6))
        g, h, i, j, k, m, n = (np.zeros(9) for _ in range(7))
        optimizer.v[0] += 1
        optimizer.m[1] += 1
        a += 1
        return a, b, c, d, e, f, g, h, i, j, k, m, n

    trace = record(step, trainer.model, trainer.optimizer)
    assert "let go of" not in repr(trace) and "cut short" in repr(trace[-1].diagram)
    for step, name in zip(
        trace[3:6], ["optimizer.v[0]", "optimizer.m[1]", "a"], strict=True
    ):
        assert step.caption == [f"{name} changed."] and f">{name}<" in step.diagram.svg


def test_a_write_far_down_a_list():
    def write(arrays):
        arrays[15] += 1
        arrays[999] += 1

    trace = record(write, [np.zeros(9) for _ in range(1000)])
    assert [step.changed for step in trace] == [[], ["arrays[15]"], ["arrays[999]"]]
    assert ">[999]<" in trace[2].diagram.svg and ">arrays[999]<" in trace[2].diagram.svg


def test_writes_by_helpers_to_what_the_function_does_not_name():
    class Store:
        table = np.zeros(9)

    settings = ModuleType("settings")
    settings.W = np.zeros(9)

    def counter():
        total = np.zeros(9)
        return lambda: np.add(total, 1, out=total)

    def helper(kept=np.zeros(9)):  # noqa: B008
        COUNTS[0] += CORPUS[0] + 1
        Store.table += 1
        settings.W += 1
        kept += 1

    def top(bump):
        helper()
        bump()

    trace = record(top, counter())
    assert [name for step in trace for name in step.changed] == [
        "COUNTS",
        "helper's Store.table",
        "helper's settings.W",
        "helper's kept",
        "bump's total",
    ]
    assert "New" not in repr(trace)


def test_an_array_that_only_comes_into_sight_is_not_new(trainer):
    cached = cache(lambda: np.zeros(9))
    cached()

    def fetch():
        return COUNTS

    def top(layer, waiting):
        a = fetch()
        b = layer._x
        c = next(waiting)
        d = cached()
        return a, b, c, d

    trace = record(top, trainer.model.out_layer, iter([np.zeros(9)]))
    assert "New" not in str([step.caption for step in trace[:-1]])
    assert trace[-1].caption == [
        "New tuple return value, which holds COUNTS, b, c and d."
    ]
    assert trace[1].caption == ["COUNTS is now also held by a."]
    assert trace[2].caption == ["layer._x is now also held by b."]


def test_a_write_to_something_hidden_is_reported(trainer):
    def top(layer, x):
        layer._x += 1
        x += 1

    assert captions(top, trainer.model.out_layer, np.zeros(9), hide="x") == [
        ["layer._x changed."],
        ["x changed."],
    ]


def test_a_write_of_equal_values_is_not_denied():
    def top(W):
        W *= 1

    assert captions(top, np.array([np.nan, 1])) == [SAME]


def test_a_slice_of_itself():
    def top():
        a = np.zeros(9)
        a = a[1:]
        a += 1

    assert captions(top)[1:] == [
        [
            "New array a (view of a part of an unnamed array).",
            "a let go of its old array.",
        ],
        ["a (view of a part of an unnamed array) changed."],
    ]


def test_swaps():
    def top(pair):
        a, b = np.zeros(9), np.zeros(9)
        a, b = b, a
        a += 1
        a, b = b, a
        a += 1
        pair.reverse()

    said = captions(top, [np.zeros(9), np.zeros(9)])
    assert (
        sorted(said[1], reverse=True)
        == sorted(said[3], reverse=True)
        == [
            "b let go of its old array, and a now holds it.",
            "a let go of its old array, and b now holds it.",
        ]
    )
    assert said[2] == said[4] == ["a changed."]
    assert said[5] == ["The entries of pair are in a new order."]


def test_an_entry_that_goes_or_comes_is_one_event():
    def top(grads, A, B, C):
        del grads[1]
        grads.insert(0, C)

    A, B, C = np.zeros(9), np.zeros(9), np.zeros(9)
    assert captions(top, [A, B, C], A, B, C) == [
        ["grads[1] let go of B, and the later entries moved up."],
        ["C is now also held by grads[0], and the later entries moved down."],
    ]


def test_one_colour_only_while_memory_is_shared():
    def top():
        A, B = np.zeros(9), np.zeros(9)
        for owner in A, B, A:
            view = owner[1:]
        return view

    for step in record(top)[3:]:
        colours = {a.name: a.colour for a in step.diagram.scene.arrays.values()}
        owner = re.search(r"view of (\w)", repr(step.diagram))[1]
        assert colours["A"] != colours["B"] and colours["view"] == colours[owner]


def test_generators_exceptions_and_changes_of_shape():
    def rows(W):
        for i in range(2):
            W[i] += 1
            yield i

    def top(W):
        for _ in rows(W):
            try:
                W[5] = 1
            except IndexError:
                continue
        W.resize(4)

    trace = record(top, np.zeros((2, 2)))
    assert [(step.line, step.caption) for step in trace if step.changed] == [
        *[("W[i] += 1", ["W changed."])] * 2,
        ("W.resize(4)", ["W changed shape to (4,)."]),
    ]
    trace = record(list, rows(np.zeros((2, 2))))
    assert [step.changed for step in trace if step.changed] == [["W"], ["W"]]
    assert repr(trace).count("No line has run yet") == 1


def test_a_trace_keeps_no_array_alive():
    A = np.arange(36).reshape(4, 9)
    trace = record(lambda A: A.T.sum(), A)
    assert repr(draw(A=A)) == repr(trace[0].diagram) == "A (4, 9): A"


def test_a_list_is_not_looked_at_while_it_is_sorted():
    def top(arrays):
        arrays.sort(key=lambda array: -array[0])

    said = captions(top, [np.zeros(9), np.ones(9)])
    assert said == [["The entries of arrays are in a new order."]]


def test_what_a_generator_makes_belongs_to_the_line_that_asks_for_it():
    def doubles(W):
        while True:
            double = W * 2
            yield double

    assert captions(lambda g: len(a := next(g)) + len(a), doubles(np.ones(9))) == [
        ["New array a."]
    ]


def test_a_view_and_a_copy_that_are_made_as_arguments():
    def layers(W):
        tied = MatMul(W.T)
        apart = MatMul(W.copy())
        return tied, apart

    assert captions(layers, np.ones((2, 2)))[:2] == [
        [
            "New MatMul tied, which holds the new arrays tied.params[0] (view of W) "
            "and tied.grads[0]."
        ],
        ["New MatMul apart, which holds 2 new arrays."],
    ]


def test_a_long_loop_on_one_line_that_writes_to_no_array_is_one_step():
    def top(W, words):
        words.extend(str(i) for i in range(1000))
        for i in range(1000): words.append(i)  # fmt: skip  # noqa: E701

    assert captions(top, np.ones(2), ["a"]) == [["The list words changed."]] * 2


def test_a_limit_is_told_even_if_the_code_catches_everything():
    def stubborn():
        try:
            for _ in range(400):
                pass
        except BaseException:
            pass

    with pytest.raises(ValueError, match="more than 300 frames"):
        record(stubborn)


def test_past_the_walk_nothing_is_called_new_or_lost():
    def top(many):
        a = many[-1]
        many.append(a)

    trace = record(top, [0] * 10_000 + [np.zeros(9)])
    assert trace[1].caption[0] == "a now holds an array that had no name here."
    assert [array.lit for array in trace[1].diagram.scene.arrays.values()] == [True]
    assert all("cut short" in step.caption[-1] for step in trace[1:])

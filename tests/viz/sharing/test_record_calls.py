"""Recordings of code as learners write it: helpers, modules, decorators, large data."""

import collections
import contextlib
import functools
import queue
from types import ModuleType

import numpy as np
import pandas as pd
import pytest

from tinyw2v import MatMul
from tinyw2v.viz import record

COUNTS = np.zeros(9)
TABLE = np.zeros((1000, 500))
SENTENCES = [[[i, j] for j in range(20)] for i in range(2000)]
settings = ModuleType("settings")
settings.W = np.zeros(9)
exec("".join(f"class Op{i}:\n def run(self): 0\n" for i in range(300)), vars(settings))


def changed(trace):
    return [name for step in trace for name in step.changed]


def count(ids):
    COUNTS[ids] += 1
    return ids


def idle(rounds):
    for _ in range(rounds):
        len(SENTENCES)


class Nest:
    def __init__(self, inner):
        self.inner = inner


@pytest.mark.parametrize(
    "step",
    [
        lambda ids: count(np.sort(ids)),
        lambda ids: ids.sort() or count(ids),
        lambda ids: [1, 2].sort(key=count),
        lambda ids: (kept := [1, 2]) and kept.sort(key=count),
    ],
)
def test_a_write_on_a_line_that_sorts(step):
    assert set(changed(record(step, np.array([0, 2])))) == {"COUNTS"}


def test_the_key_of_a_sort_writes_while_the_list_looks_empty():
    def top(arrays):
        sort = arrays.sort
        sort(key=lambda array: -count([0])[0] - array[0])

    assert record(top, [np.zeros(9), np.ones(9)])[-1].caption == [
        "COUNTS changed.",
        "The entries of arrays are in a new order.",
    ]


def test_a_large_global_that_a_helper_writes():
    def helper():
        TABLE[500, 7] += 1

    assert changed(record(lambda: helper())) == ["TABLE"]


def test_an_array_that_was_found_stays_watched():
    def top(nest):
        idle(6)
        nest.inner.inner.inner[0].inner += 1

    nest = Nest(Nest(Nest([Nest(np.zeros(9))])))
    assert changed(record(top, nest)) == ["nest.inner.inner.inner[0].inner"]


def test_an_array_stays_watched_where_the_search_no_longer_reaches():
    def top(many):
        many.append(many.pop(0))
        many[-1] += 1

    trace = record(top, [np.zeros(9)] + [0] * 10_001)
    assert [len(step.changed) for step in trace] == [0, 0, 1]


def test_of_a_module_only_what_the_code_names_is_looked_at():
    def top():
        settings.Op7().run()
        settings.W += 1

    trace = record(top)
    assert trace[-1].caption == ["settings.W changed."]
    assert "cut short" not in repr(trace)


def test_a_write_to_an_array_that_only_a_helper_knows():
    def helper(total=np.zeros(9)):  # noqa: B008
        scratch = np.zeros(9)
        scratch += 1
        total += count([1])

    assert changed(record(lambda: helper())) == ["COUNTS", "helper's total"]


def default(kept=np.zeros(9)):  # noqa: B008
    return kept


class Cached:
    @functools.cache  # noqa: B019
    def table(self):
        return np.zeros(9)


@pytest.mark.parametrize(
    "fetch",
    [
        lambda things: default(),
        lambda things: getattr(settings, things.pop()),
        lambda things: globals()["COUNTS"],
        lambda things: vars(settings)["W"],
        lambda things: things[0].get(),
        lambda things: things[1].to_numpy(),
        lambda things: things[2].table(),
        lambda things: __import__("importlib").import_module(__name__).COUNTS,
    ],
)
def test_an_old_array_is_never_called_new(fetch):
    waiting, cached = queue.Queue(), Cached()
    waiting.put(np.zeros(9)), cached.table()
    things = [waiting, pd.Series([1.0]), cached]
    uses = fetch.__code__.co_consts
    things = [t if i in uses else None for i, t in enumerate(things)] + ["W"]

    def top(things):
        a = fetch(things)
        return a

    said = repr(record(top, things))
    assert "New" not in said and ("by a." in said or "a now holds" in said)


def test_only_a_line_that_uses_a_closed_object_is_unsure_what_is_new():
    def top(table, W):
        doubled = W * 2
        column = table.to_numpy()
        return doubled, column

    _, doubled, column, _ = record(top, pd.Series([1.0]), np.ones(9))
    assert doubled.caption == ["New array doubled."]
    assert column.caption[0].startswith("column now holds an array that had no name")


class Shared:
    table = np.zeros(9)

    def __init__(self):
        self.own = np.zeros(9)


def test_what_a_class_holds_is_not_made_with_its_first_object():
    def top():
        first = Shared()
        return first

    assert record(top)[1].caption == [
        "New Shared first, which holds first.table and a new array."
    ]


def test_a_result_that_has_no_variable_is_shown():
    W = np.ones((2, 2))
    said = [record(f, W)[-1].caption for f in (lambda W: W.T, lambda W: W + 1)]
    assert said == [
        ["New array return value (view of W)."],
        ["New array return value."],
    ]


def test_an_array_is_new_on_the_line_that_makes_it_and_on_no_later_one():
    class Holder:
        def fill(self):
            W = np.ones(9)
            self.a = W
            self.b = np.ones(9)

    assert [step.caption for step in record(lambda h: h.fill(), Holder())[1:]] == [
        ["h.a now holds this call's W."],
        ["New array h.b."],
    ]


def test_a_caption_inside_a_call_can_be_read_against_its_line():
    class Net:
        def __init__(self):
            self.first, self.second = MatMul(np.eye(9)), MatMul(np.eye(9))
            self.grads = self.first.grads + self.second.grads

        def backward(self):
            self.second.backward(np.ones((1, 9)))

    net = Net()
    net.second.forward(np.ones((1, 9)))
    (step,) = (step for step in record(net.backward) if step.changed)
    assert step.line.startswith("self.grads[0][...] =")
    assert step.caption == [
        "outer self.grads[1] changed: seen through outer self.grads[1], "
        "second.grads[0].",
        "In this function, its name is self.grads[0].",
    ]


def wrapped(function):
    @functools.wraps(function)
    def wrapper(*args):
        idle(0)
        return function(*args)

    return wrapper


@contextlib.contextmanager
def quietly():
    yield


@pytest.mark.parametrize(
    "decorate",
    [
        wrapped,
        lambda f: wrapped(wrapped(f)),
        np.errstate(all="ignore"),
        quietly(),
        lambda f: functools.partial(wrapped(f)),
    ],
)
def test_a_decorated_function_is_recorded_and_not_its_wrapper(decorate):
    def nudge(W):
        row = W[0]
        row += 1

    trace = record(decorate(nudge), np.zeros((2, 2)))
    assert [step.line for step in trace[1:]] == ["row = W[0]", "row += 1"]
    assert changed(trace) == ["W", "row"]


def test_a_wrapper_without_wraps_is_recorded_as_the_function_that_it_is():
    def nudge(W):
        W += 1

    def wrapper(*args):
        nudge(*args)

    step = record(wrapper, np.zeros(2))[1]
    assert [position.line for position in step.stack] == ["nudge(*args)", "W += 1"]
    assert step.caption == ["args[0] changed.", "In this function, its name is W."]


def keep(W, history=[np.zeros(9)]):  # noqa: B006, B008
    return [*history, W]


def test_a_default_value_is_not_made_by_the_line_that_leaves_it_out():
    def top(W):
        kept = keep(W.copy())
        return kept

    assert record(top, np.zeros(2))[1].caption == [
        "New list kept, which holds kept[0] and a new array."
    ]


def test_what_a_decorator_writes_afterwards_is_reported():
    def clipped(function):
        @functools.wraps(function)
        def wrapper(*args):
            function(*args)
            args[0][0] = 0

        return wrapper

    @clipped
    def nudge(W):
        W += 1

    steps = [(step.line, step.changed) for step in record(nudge, np.zeros(2))[1:]]
    assert steps == [("W += 1", ["W"]), ("@clipped", ["W"])]


def test_a_comprehension_leaves_an_outer_name_alone():
    def top(W):
        row = W[0]
        sizes = [count([0]) for row in [W[0], W[1]]]
        return len(row) + len(sizes)

    assert "row" not in str([step.caption for step in record(top, np.eye(2))[2:]])


def test_a_header_is_shown_without_what_stands_below_it():
    def top(W):
        for _ in range(1):
            # move every weight

            match len(W):
                case 2:
                    W += 1

    lines = [step.line for step in record(top, np.zeros(2))]
    assert lines[1:5] == ["for _ in range(1):", "match len(W):", "case 2:", "W += 1"]


def test_code_that_a_library_generates_does_not_use_up_the_lines():
    Pair = collections.namedtuple("Pair", "a b")

    def count_pairs(W):
        W += len(list(map(Pair, range(6000), range(6000))))

    assert [step.changed for step in record(count_pairs, np.zeros(2))] == [[], ["W"]]

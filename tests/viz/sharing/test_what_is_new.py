"""Only the line that makes an array calls it new, and what is returned is drawn."""

import re
from pathlib import Path
from types import MappingProxyType, SimpleNamespace

import numpy as np
import pytest

from tinyw2v import MatMul
from tinyw2v.exercises.lesson04 import snapshot, tied_layers
from tinyw2v.viz import draw, record, sharing
from tinyw2v.viz.sharing import contents
from tinyw2v.viz.sharing.observer import Observer, Roots
from tinyw2v.viz.sharing.walker import ROOT


def caption(trace, start):
    (step,) = [step for step in trace[1:] if step.line.startswith(start)]
    return step.caption


def test_a_swap_in_a_helper_makes_no_array():
    def exchange(pair):
        held = pair[0]
        pair[0] = pair[1]
        pair[1] = held

    def run():
        pair = [np.zeros(2), np.ones(2)]
        exchange(pair)

    assert caption(record(run), "pair[1] = held") == [
        "pair[1] now holds this call's held.",
        "pair[1] let go of its old array, which pair[0] still holds.",
    ]


def test_a_weight_that_is_put_back_is_not_new():
    def try_zeros(layer):
        saved = layer.params[0]
        layer.params[0] = np.zeros((2, 2))
        layer.params[0] = saved

    def run():
        layer = MatMul(np.ones((2, 2)))
        try_zeros(layer)

    assert caption(record(run), "layer.params[0] = saved") == [
        "layer.params[0] now holds this call's saved.",
        "layer.params[0] let go of its old array.",
    ]


def test_a_line_that_only_adds_a_name_makes_no_array():
    def fill(holder):
        W = np.ones(2)
        holder.a = W

    def run(holder):
        fill(holder)

    assert caption(record(run, SimpleNamespace()), "holder.a = W") == [
        "holder.a now holds this call's W."
    ]


def test_the_two_arrays_of_a_swap_are_told_apart():
    def run():
        a, b = np.zeros(2), np.ones(2)
        a, b = b, a

    assert caption(record(run), "a, b = b") == [
        "b let go of its old array, and a now holds it.",
        "a let go of its old array, and b now holds it.",
    ]


def test_a_box_keeps_its_heading_after_a_callee_had_that_name():
    def run():
        W = np.ones((2, 2))
        b = W
        layer = MatMul(W.copy())
        row = W[0]
        return b is layer or row is b

    assert caption(record(run), "row =") == ["New array row (view of W)."]


@pytest.mark.parametrize(
    "answer, said",
    [
        (snapshot, "2 new arrays"),
        (
            lambda params: [W[:] for W in params],
            "the new arrays return value[0] (view of params[0]) "
            "and return value[1] (view of params[1])",
        ),
        (lambda params: params[:], "params[0] and params[1]"),
    ],
)
def test_a_returned_list_shows_whether_it_is_a_snapshot(answer, said):
    trace = record(answer, [np.zeros(2), np.ones(2)])
    assert trace[-1].caption == [f"New list return value, which holds {said}."]


def test_returned_layers_show_whether_they_are_tied():
    def apart(W):
        return MatMul(W), MatMul(W.T.copy())

    assert "view of W" in repr(record(tied_layers, np.eye(2))[-1].diagram)
    untied = repr(record(apart, np.eye(2))[-1].diagram)
    assert "return value[1].params[0]" in untied and "view of" not in untied


def test_a_flat_array_is_not_called_a_view_of_its_own_column():
    x = np.linspace(0, 3, 4)
    assert "view of column" not in repr(draw(x=x, column=x.reshape(-1, 1)))


def test_a_copy_of_another_size_can_be_made_during_a_recording():
    def grow(W):
        W = np.resize(W, 4)

    assert record(grow, np.ones(2))[1].caption[0] == "New array W."


def test_a_mapping_that_is_added_to_the_table_is_drawn_with_its_keys(monkeypatch):
    added = (dict, MappingProxyType)
    monkeypatch.setitem(contents.BASES, contents.Form.MAPPING, added)
    monkeypatch.setattr(contents, "COLLECTIONS", contents.COLLECTIONS + added)
    contents.class_form.cache_clear()
    try:
        assert "table['W']" in repr(draw(table=MappingProxyType({"W": np.ones(2)})))
    finally:
        contents.class_form.cache_clear()


def test_the_map_names_every_module():
    modules = {path.stem for path in Path(sharing.__file__).parent.glob("[!_]*.py")}
    assert modules <= set(re.findall(r"`(\w+)`", sharing.__doc__))


def test_the_maps_example_is_true():
    W = np.zeros((2, 2))
    facts = Observer(compare=False).look(Roots({"params": [W, W], "row": W[0]}))
    assert facts.holders[ROOT].held == {"params": 1, "row": 2} and ROOT == 0
    assert facts.holders[1].held == {"[0]": 3, "[1]": 3}
    assert facts.arrays[2].block == facts.arrays[3].block
    assert facts.arrays[2].owner == 3

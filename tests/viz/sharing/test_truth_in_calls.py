"""Random programs that move arrays about, also in a helper, and return containers.

The oracle runs the same lines one by one, and so knows which line made each object.
"""

import random
import re
from types import SimpleNamespace

import numpy as np
import pytest

from tinyw2v.viz import record

START = """
def keep(a, b=None):
    return a

def new_space():
    L, D = [np.ones(3), np.ones(3)], {"k": np.ones(3)}
    return {"L": L, "D": D, "box": SimpleNamespace(w=np.ones(3), v=np.ones(3))}
"""
RETURNS = [
    "[{}, {}]",
    "({}, {})",
    "{{'x': {}, 'y': {}}}",
    "SimpleNamespace(x={}, y={})",
]
NAME = r"(?:return value|[a-zA-Z]\w*)(?:\[[^]]*\]|\.\w+)*"


def entries(value):
    if isinstance(value, SimpleNamespace):
        return {f".{name}": each for name, each in vars(value).items()}
    if isinstance(value, dict):
        return {f"[{key!r}]": each for key, each in value.items()}
    if isinstance(value, list | tuple):
        return {f"[{i}]": each for i, each in enumerate(value)}
    return {}


def objects(variables):
    """Each array and container, under each expression that gives it."""
    found = dict(variables)
    for name, value in variables.items():
        found |= objects({name + k: each for k, each in entries(value).items()})
    return found


def arrays(variables):
    return {p: a for p, a in objects(variables).items() if isinstance(a, np.ndarray)}


def value(rng, path):
    ways = ["{}", "{}", "{}[:]", "{}.copy()", "keep({})", "keep({}.copy())"]
    return rng.choice([*ways, "keep(b=np.ones(3), a={})"]).format(path)


def some_lines(rng, variables):
    p, q = rng.choices(sorted(arrays(variables)), k=2)
    a, b = rng.sample("abc", 2)
    target = rng.choice([a, p, "box.v", "D['j']"])
    items = rng.choice("LS")
    return rng.choice(
        [
            [f"{a} = {p}", f"{p} = {q}", f"{q} = {a}"],
            [f"{a} = {p}", f"{p} = {p} + 1", f"{p} = {a}"],
            [f"{a} = {p}.copy()", f"{p} += 1", f"{p} = {a}"],
            [f"{p}, {q} = {q}, {p}"],
            [f"{a}, {b} = {value(rng, p)}, {value(rng, q)}"],
            [f"{target} = {value(rng, q)}"],
            [f"{items}.append({value(rng, p)})"],
            [f"{target} = {items}.pop()"],
            ["S.append(L.pop(0))", "L.append(S.pop())"],
            [f"{a} = D.pop('k')", f"D['k'] = {a}"],
            [f"S = [{value(rng, p)}, {value(rng, q)}]", "box.kept = S"],
            [f"box.pair = [{p}, {value(rng, q)}]"],
        ]
    )


def program(rng, module):
    variables, lines = module["new_space"]() | {"S": []}, ["S = []"]
    while len(lines) < 12:  # keep the lines that run
        for line in some_lines(rng, variables):
            try:
                exec(line, module, variables)
            except (IndexError, KeyError):
                break
            lines.append(line)
    p, q = rng.choices(sorted(arrays(variables)), k=2)
    result = rng.choice(RETURNS).format(value(rng, p), value(rng, q))
    return [*lines, f"return {result}"]


def check_new(caption, now, fresh):
    """Every array in `fresh` is called new, and no other is."""
    text = re.sub(r" \((?:view of|overlaps) .*?\)| twice", "", " ".join(caption))
    names = re.findall(rf"New array ({NAME})", text)
    for listed in re.findall(rf"the new arrays ({NAME}(?:, {NAME})* and {NAME})", text):
        names += re.split(", | and ", listed)
    names += re.findall(rf"the new array ({NAME})", text)
    counted = text.count("a new array") + sum(map(int, re.findall(r"(\d+) new", text)))
    assert {id(now[name]) for name in names} <= fresh
    assert len(names) + counted == len({*map(id, arrays(now).values())} & fresh)
    for name in re.findall(rf"New (?:list|tuple|dict|SimpleNamespace) ({NAME})", text):
        assert id(now[name]) in fresh


@pytest.mark.parametrize("in_helper", [False, True], ids=["itself", "helper"])
@pytest.mark.parametrize("seed", range(30))
def test_new_is_said_on_the_line_that_makes_an_object_and_only_there(seed, in_helper):
    module = {"np": np, "SimpleNamespace": SimpleNamespace}
    exec(START, module)
    lines = program(random.Random(seed), module)
    exec("def work(L, D, box):\n    " + "\n    ".join(lines), module)
    exec("def top(L, D, box):\n    work(L, D, box)", module)
    trace = record(module["top" if in_helper else "work"], **module["new_space"]())
    steps = {s.stack[-1].start: s for s in trace[1:] if s.stack[-1].function == "work"}

    given = module["new_space"]()
    variables, seen, headings = dict(given), [], {}
    shown = given if in_helper else variables
    for number, line in enumerate(lines, 1):
        before = arrays(shown)
        seen += objects(variables).values()
        exec(line.replace("return", "result ="), module, variables)
        if "result" in variables:
            variables["return value"] = variables.pop("result")
        now = objects(shown)
        fresh = {*map(id, now.values())} - {*map(id, seen)}
        if number not in steps:
            assert not fresh and list(map(id, before.values())) == list(
                map(id, arrays(shown).values())
            )
            continue

        step = steps[number]
        text = " ".join(step.caption)
        check_new(step.caption, now, fresh)
        assert "outer" not in text and text.count("the old array") < 2
        for path, name in re.findall(rf"({NAME}) now holds this call's ({NAME})", text):
            assert objects(variables)[name] is now[path] and name != path

        boxes = [a for a in step.diagram.scene.arrays.values() if a.paths]
        if "cut short" not in repr(step.diagram):
            assert {id(now[a.name]) for a in boxes} == {*map(id, arrays(now).values())}
        for array in boxes:
            old = headings.get(id(now[array.name]))
            assert array.name == old or old not in array.paths
        headings = {id(now[array.name]): array.name for array in boxes}

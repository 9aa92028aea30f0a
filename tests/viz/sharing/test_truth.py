"""Random arrays and programs, against an oracle of addresses and copies of bytes."""

import random
import re
from itertools import permutations
from types import SimpleNamespace

import numpy as np
import pytest

from tinyw2v.viz import draw, record
from tinyw2v.viz.canvas.dot import load

CUTS = [
    *["{}[1:]", "{}[:-1]", "{}[::2]", "{}[::-1]", "{}[..., 1:3]", "{}[:]", "{}.T"],
    *["{}.reshape(-1)", "{}.reshape(1, -1)", "{}.copy()", "{} + 1", "{}[..., ::-2]"],
    *["{}[[0] * bool(len({}))]", "{}", "{}"],
]
FRESH = ["np.zeros((4, 4))", "np.arange(24.0).reshape(4, 6)", "np.ones(7)"]


def addresses(a):
    offsets = np.tensordot(a.strides, np.indices(a.shape), 1)
    return set((a.ctypes.data + offsets).ravel().tolist())


def cut(rng, source):
    return rng.choice(CUTS).replace("{}", source)


def check_diagram(diagram, space, paths):
    """`paths` are all the expressions that give an array in `space`."""
    stated, named, hidden = {}, {}, set()
    for line in repr(diagram).splitlines():
        match = re.fullmatch(r"(.+?) (\(.*?\))(?: \[.*?\])? ?(.*): (.*)", line)
        if match and match[4] != "no name here":
            name, shape, notes, holders = match.groups()
            named[name] = eval(name.replace("caller's ", "given."), space)
            stated[name] = notes
            assert shape == str(named[name].shape)
            if holders == "hidden":  # an owner that only the caller's list still holds
                hidden.add(name)
            else:
                assert all(eval(p, space) is named[name] for p in holders.split(", "))
    if "cut short" not in repr(diagram):
        ids = sorted(id(named[name]) for name in named.keys() - hidden)
        assert ids == sorted({id(eval(path, space)) for path in paths})

    places = {name: addresses(a) for name, a in named.items()}
    owners = {n: re.findall("view of (?:a part of )?([^,]*)", stated[n]) for n in named}
    colours = {a.name: a.colour for a in diagram.scene.arrays.values()}
    for a, b in permutations(named, 2):
        shared = bool(places[a] & places[b])
        overlaps = b in re.split(", | and ", stated[a].partition("overlaps ")[2])
        if owners[a] == [b]:
            assert shared and places[a] <= places[b] and not named[a].flags.owndata
            assert not owners[b]
        elif owners[b] != [a]:
            assert overlaps == shared
        assert shared or colours[a] != colours[b]
    for name, array in named.items():
        if array.size and array.base is not None and array.size < array.base.size:
            assert owners[name]
        if owners[name] and "unnamed" in owners[name][0]:
            assert not any(other is array.base for other in named.values())
    return stated


@pytest.mark.parametrize("seed", range(40))
def test_draw_states_every_relation_and_no_other(seed):
    rng, space = random.Random(seed), {"np": np}
    names = [f"a{i}" for i in range(rng.randint(2, 9))]
    for i, name in enumerate(names):
        fresh = not i or rng.random() < 0.2
        value = rng.choice(FRESH) if fresh else cut(rng, rng.choice(names[:i]))
        exec(f"{name} = {value}", space)
    unique = list({id(space[name]): name for name in names}.values())
    chosen = rng.sample(unique, rng.randint(1, len(unique)))
    relations = []
    for order in chosen, chosen[::-1]:
        stated = check_diagram(draw(**{n: space[n] for n in order}), space, chosen)
        relations.append(
            {
                n: re.sub("an unnamed array|unnamed array .", "", s)
                for n, s in stated.items()
            }
        )
    assert relations[0] == relations[1]


def array_paths(space):
    paths = {name: space[name] for name in "abcd" if name in space}
    for name in {"L", "M"} & space.keys():
        paths |= {f"{name}[{i}]": array for i, array in enumerate(space[name])}
    paths |= {f"D[{key!r}]": array for key, array in space["D"].items()}
    return paths | {f"box.{k}": v for k, v in vars(space["box"]).items()}


def statement(rng, space):
    paths = sorted(array_paths(space)) or [FRESH[0]]
    p, q, name = rng.choice(paths), rng.choice(paths), rng.choice("abcd")
    target = rng.choice([name, name, p, f"D[{name!r}]", f"box.{name}"])
    items = rng.choice("LM")
    return rng.choice(
        [
            *[f"{target} = {cut(rng, q)}"] * 5,
            *[f"{target} = {rng.choice(FRESH)}", f"{p} += 1", f"{p}[:1] = 7"] * 2,
            *[f"{p} *= 1", f"{p}, {q} = {q}, {p}", f"del {p}", f"{items}.reverse()"],
            *[f"{items}.append({p})", f"{items}.insert(0, {cut(rng, p)})"] * 2,
            *["M = L", "M = L[::-1]", "L, M = M, L", f"L = [{p}, {cut(rng, q)}]"],
            f"{items}[:2] = [{p}]",
        ]
    )


def places(diagram):
    graph = load(diagram.graph)
    graph.layout("dot")
    return tuple(node.attr["pos"] for node in graph.nodes())


def new_space():
    return {"L": [np.ones(3)], "M": [], "D": {}, "box": SimpleNamespace(w=np.ones(3))}


def check_caption(caption, before, now, seen):
    """`before` and `now` give the array of each path. Gives the paths it spoke of."""
    told = set()

    def split(paths):
        told.update(re.split(", | and ", paths))
        return re.split(", | and ", paths)

    def called(name, array):
        name = name.removeprefix("the old ").removeprefix("The old ")
        return before.get(name) is array

    for sentence in caption:
        sentence = re.sub(r" \(view of .*?\)|, and the later .*|\.$", "", sentence)
        if m := re.fullmatch(r"New array (.*?)(?:, (also )?held by (.*))?", sentence):
            assert not any(now[m[1]] is array for array in seen)
            assert all(now[p] is now[m[1]] for p in split(m[3] or m[1]))
            told.add(m[1])
        elif m := re.fullmatch(r"(.*) changed(?:: seen through (.*))?", sentence):
            assert all(
                now[p] is now[m[1]]
                for p in (m[2] or m[1]).split(", ")
                if "more" not in p
            )
        elif m := re.fullmatch(r"(.*) is now (?:also )?held by (.*)", sentence):
            assert all(
                called(m[1], now[p]) and before.get(p) is not now[p]
                for p in split(m[2])
            )
        elif m := re.fullmatch(
            r"(.*) let go of (.*?)(?:, (and|which) (.*) (?:now|still) hold.*)?",
            sentence,
        ):
            own = re.fullmatch("(its|their) (old )?array", m[2])
            for p in split(m[1]):
                assert own or called(m[2], before[p])
                assert before[p] is before[split(m[1])[0]]
                assert now.get(p) is not before[p]
            holders = split(m[4]) if m[3] == "and" else re.split(", | and ", m[4] or "")
            assert all(now[h] is before[p] for h in holders if h and "more" not in h)
        elif m := re.fullmatch(r"(.*) swapped arrays", sentence):
            p, q = split(m[1])
            assert now[p] is before[q] and now[q] is before[p]
        else:
            assert re.match(
                "New list|. now names|The (entries|arrays shown)|No change", sentence
            )
    return told


@pytest.mark.parametrize("seed", range(25))
def test_record_states_every_event_and_no_other(seed):
    rng, space, program = random.Random(seed), new_space() | {"np": np}, []
    while len(program) < 14:  # keep the lines that run
        try:
            exec(line := statement(rng, space), space)
        except (SyntaxError, IndexError):
            continue
        program.append(line)
    exec("def program(L, M, D, box):\n    " + "\n    ".join(program), space)
    trace = record(space["program"], **new_space())

    assert len({places(step.diagram) for step in trace[::3]}) == 1
    space, seen = new_space() | {"np": np}, []
    space["given"] = SimpleNamespace(**space)
    for line, step in zip(program, trace[1:], strict=True):
        before, lists = array_paths(space), {name: space[name] for name in "LM"}
        seen += before.values()
        data = {id(array): array.tobytes() for array in before.values()}
        exec(line, space)
        now = array_paths(space)

        written = {
            id(a) for a in now.values() if data.get(id(a), a.tobytes()) != a.tobytes()
        }
        assert {id(now[name]) for name in step.changed} == written
        check_diagram(step.diagram, space, now)
        text = " ".join(step.caption)
        assert "cut short" in text or all(f"{name} " in text for name in step.changed)
        if "cut short" in text:
            continue
        told = check_caption(step.caption, before, now, seen)
        for path in before | now:
            if before.get(path) is not now.get(path) and path not in told:
                items = path[0]  # only a whole list may be told of in one go
                if space[items] is lists[items]:
                    assert re.search("later entries moved|in a new order", text)
                else:
                    assert re.search(f"New list {items}|{items} now names", text)

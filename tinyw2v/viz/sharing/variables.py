"""The variables of a recording: all the names from which its walks start."""

import inspect
from collections.abc import Collection, Iterator, Mapping
from types import FrameType
from typing import Any

from tinyw2v.internals.learners_code import global_names, is_learners
from tinyw2v.viz.sharing.contents import Form, form_of, inherited
from tinyw2v.viz.sharing.names import CALLER, OUTER
from tinyw2v.viz.sharing.observer import Roots


def returned(result: Any, variables: Mapping[str, Any]) -> dict[str, Any]:
    """After `return [W.T]`, the list has no variable. It gets one, to be drawn."""
    has_a_name = any(value is result for value in variables.values())
    if has_a_name or form_of(result) is Form.PLAIN:
        return {}
    return {"return value": result}


class Variables:
    """Those of the function and its calls, those in `watch`, and the named globals."""

    def __init__(
        self, top: FrameType, watch: Mapping[str, Any], hide: Collection[str]
    ) -> None:
        code = top.f_code
        self.top, self.hide = top, hide
        given = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
        self.arguments = {k: v for k, v in top.f_locals.items() if k in given}
        self.own = {*code.co_varnames, *code.co_cellvars, *code.co_freevars}
        self.watch = {str(name): value for name, value in watch.items()}
        self.globals: dict[str, tuple[dict, str]] = {}  # by label: where, and its name
        self.attributes: set[str] = set()  # that the learner's code names
        self.order: dict[str, None] = {}  # of the labels, as they first appeared

    def add_globals(self, frame: FrameType) -> None:
        space = frame.f_globals
        if not is_learners(space):
            return
        self.attributes |= {*frame.f_code.co_names, *global_names(frame.f_code)}
        for name in global_names(frame.f_code):
            other = name in self.watch and self.watch[name] is not space.get(name)
            label = f"global {name}" if other or name in self.own else name
            if space is not self.top.f_globals:
                label = f"{space.get('__name__')}.{name}"
            self.globals[label] = space, name

    def now(self, own: dict, calls: list[tuple[str, dict]]) -> Roots:
        """`own` are the function's variables; `calls` those of each call, by name."""
        values, hidden = {}, set(self.hide)
        for name, value in self.watch.items():
            label = f"watched {name}" if name in self.own else name
            values[label] = value
            if name in self.own and own.get(name) is value:
                hidden.add(label)
        named: dict[str, Any] = {}
        for label, (space, name) in self.globals.items():
            if name in space:
                found = dict(self._named_in(label, space[name]))
                named |= found
                hidden |= found.keys() if name in self.hide else set()
        values |= named | own
        for name, given in self.arguments.items():  # a rebound array stays in sight
            values[CALLER + name] = given
            rebound = own.get(name) is not given and name not in self.hide
            if not (rebound and form_of(given) in (Form.ARRAY, Form.TENSOR)):
                hidden.add(CALLER + name)
        inner = self.top.f_code.co_consts  # its inner functions repeat its variables
        for name, value in own.items():
            if inspect.isfunction(value) and value.__code__ in inner:
                hidden.add(name)
        self.order |= dict.fromkeys(label for label in values if label not in hidden)
        values = {
            label: values[label] for label in self.order if label in values
        } | values

        of_calls, innermost = {}, dict[str, str]()
        for depth, (function, variables) in enumerate(reversed(calls)):
            repeats = [name for name, _ in calls[len(calls) - depth :]].count(function)
            for name, value in variables.items():
                of_calls[label := f"{OUTER * repeats}{function}'s {name}"] = value
                innermost |= {} if depth else {name: label}
        optional = named.keys() - self.watch.keys()
        return Roots(
            values | of_calls, hidden | {*of_calls}, optional, {*of_calls}, innermost
        )

    def _named_in(self, label: str, value: Any, depth: int = 3) -> Iterator[tuple]:
        """Of a module, class or function, only what the code names: settings.W."""
        if inspect.isclass(value):
            members = {label[1:]: held for label, held in inherited(value).items()}
        elif inspect.ismodule(value) or inspect.isfunction(value):
            members = vars(value) if depth else {}
        else:
            yield label, value
            return
        for name in sorted(self.attributes & members.keys()):
            if not name.startswith("__"):
                yield from self._named_in(f"{label}.{name}", members[name], depth - 1)

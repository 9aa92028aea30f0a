"""What an exercise is made of.

A probe runs an answer on one case, and yields what it sees. An answer is right if the
probe sees what it sees of the solution, on every case. The same test proves a mistake.
"""

import inspect
import re
from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import tinyw2v
from tinyw2v.exercises.edits import Edit

RESULT = "the result"
RETURNED = "what came back"  # a probe may yield this: it is shown, not compared
Case = dict[str, Any]  # arguments by name
# What was looked at, its value, and perhaps a rule: what to say if that value is wrong.
Observations = Generator[tuple[str, Any] | tuple[str, Any, str], None, None]


class Unusable(Exception):
    """A probe cannot go on with what the answer gave. The text tells the learner."""


def call(answer: Callable, **case: Any) -> Observations:
    """The usual probe: call the answer, and look at what it returns."""
    yield RESULT, returned(answer(*case.values()))


def returned(value: Any, by: str = "Your code") -> Any:
    """Pass on what the learner's code returned, unless that is nothing."""
    if value is None:
        raise Unusable(f"{by} returned `None`, as a function does without `return`.")
    return value


@dataclass(frozen=True, eq=False)
class Exercise:
    """Without cases it is a prediction, and the solution is a number or a dict."""

    name: str
    solution: Any
    hint: str
    why: str  # shown with a correct verdict, and with the solution
    # Each text must be true of any code that behaves as its wrong solutions do.
    mistakes: Mapping[str, list[Edit]] = field(default_factory=dict)
    cases: Callable[[], list[Case]] = list  # new arrays each time; easy first
    probe: Callable[..., Observations] = call
    writes: Sequence[str] = ()  # the arguments that an answer may change
    parts: Sequence[Callable] = ()  # what the solution calls, to be shown with it
    tolerance: float = 1e-4
    twin: "Exercise | None" = None  # same cases and probe: its mistakes are used
    file: str = ""  # the catalogue fills this in, for errors to name

    @cached_property
    def source(self) -> str:
        return "\n\n".join(map(inspect.getsource, [*self.parts, self.solution]))

    @property
    def code(self) -> str:
        """The solution as a cell: imports, definitions and the call of check."""
        if not callable(self.solution):
            return f'prediction = {self.solution}\ncheck("{self.name}", prediction)'
        used = set(re.findall(r"(?<![\w.])\w+", self.source))
        names = ", ".join(name for name in tinyw2v.__all__ if name in used)
        imports = f"from tinyw2v import {names}\n\n\n" if names else ""
        answer = self.solution.__name__
        return f'{imports}{self.source}\n\ncheck("{self.name}", {answer})'

    def edited(self, edit: Edit) -> Callable:
        """The wrong solution that this edit makes of the right one."""
        source = self.source
        for old, new in edit.items():
            if old not in source:
                raise ValueError(f"the solution of {self.name} has no {old!r}")
            source = source.replace(old, new)
        names = vars(tinyw2v) | vars(inspect.getmodule(self.solution))
        exec(source, names)
        return names[self.solution.__name__]

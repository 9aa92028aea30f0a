"""What an exercise is made of.

The checker runs the learner's answer and the solution on the same cases, through the
same probe. The first observation on which they differ is a Failure, and the first of
the exercise's mistakes whose predicate holds for that Failure is the diagnosis.
"""

import inspect
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any

import tinyw2v
from tinyw2v.exercises.values import same

RESULT = "the result"
Case = dict[str, Any]  # arguments by name
Observations = Iterator[tuple[str, Any]]  # what was looked at, and its value


class Failure(SimpleNamespace):
    """`what` was `actual`, not `expected`. The case's arguments are attributes too."""

    def gave(self, *values: Any, at: str = "") -> bool:
        """The answer gave one of these values, for an observation that starts `at`."""
        close = (same(self.actual, value, self.tolerance) for value in values)
        return self.what.startswith(at) and any(close)


Mistakes = Mapping[str, Callable[[Failure], Any]]  # diagnosis: does it fit?


def call(answer: Callable, **case: Any) -> Observations:
    """The usual probe: call the answer, and look at what it returns."""
    yield RESULT, returned(answer(*case.values()))


def returned(value: Any) -> Any:
    """Pass on what the learner's code returned, unless that is nothing."""
    if value is None:
        raise TypeError("your code returned None. Is a return statement missing?")
    return value


@dataclass(frozen=True)
class Exercise:
    """Without cases it is a prediction, of what solution() returns."""

    name: str
    solution: Callable
    hint: str
    why: str  # shown with a correct verdict, and with the solution
    mistakes: Mistakes
    cases: Callable[[], list[Case]] | None = None  # new arrays each time; easy first
    probe: Callable[..., Observations] = call
    writes: Sequence[str] = ()  # the arguments that an answer may change
    parts: Sequence[Callable] = ()  # what the solution calls, to be shown with it
    tolerance: float = 1e-4

    @property
    def code(self) -> str:
        """The solution as a cell: imports, definitions and the call of check."""
        sources = [inspect.getsource(part) for part in [*self.parts, self.solution]]
        used = set(re.findall(r"(?<![\w.])\w+", "".join(sources)))
        if names := [name for name in tinyw2v.__all__ if name in used]:
            sources.insert(0, f"from tinyw2v import {', '.join(names)}\n")
        answer = self.solution.__name__ + ("" if self.cases else "()")
        return "\n\n".join([*sources, f'check("{self.name}", {answer})'])

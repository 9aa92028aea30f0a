"""Run an answer beside the solution, and say where and why the two part ways."""

import dis
import inspect
import linecache
import sys
import traceback
import warnings
from contextlib import suppress
from typing import Any

import numpy as np

from tinyw2v.exercises.exercise import RESULT, Case, Exercise, Failure, Mistakes
from tinyw2v.exercises.values import (
    as_numbers,
    describe,
    describe_case,
    freeze,
    same,
    shorten,
)
from tinyw2v.exercises.verdict import Verdict

LIBRARIES = {"tinyw2v", "numpy", *sys.stdlib_module_names} - {"__main__"}
UNCHANGED = "after the call, unchanged"

# Mistakes that any exercise can meet: some are ruled out before its own, some after.
FIRST: Mistakes = {
    "A mutated argument: your code wrote into something that its caller still needs. "
    "`a -= b` and `a[...] = b` change `a` itself; `a = a - b` does not.": lambda f: (
        f.what.endswith(UNCHANGED)
    ),
    "This should be `True` or `False`.": lambda f: (
        isinstance(f.expected, bool) and not f.gave(True, False)
    ),
    "This should be a number, or an array of numbers.": lambda f: (
        as_numbers(f.expected) is not None and as_numbers(f.actual) is None
    ),
    "A constant: your code gives the same result for every input. Work it out from "
    "the arguments, not from the lesson's variables.": lambda f: f.constant,
}
LAST: Mistakes = {
    "NaN or infinity. Look for a division by 0, the logarithm of 0, or `np.exp` of a "
    "large number.": lambda f: not np.isfinite(f.actual).all(),
    "A transposed result: the numbers are right, but rows and columns have changed "
    "places.": lambda f: f.gave(np.transpose(f.expected)),
    "The shape is wrong. Write down the shape after each line, and look at each "
    "`axis=`.": lambda f: np.shape(f.actual) != np.shape(f.expected),
    "The size is right, but the sign is wrong.": lambda f: f.gave(-f.expected),
}
# A part of one of NumPy's errors -> what it usually means in these exercises.
ERRORS = {
    "truth value of an array": "`==` and `in` compare arrays number by number. To ask "
    "whether two are the same array, use `is`.",
    "broadcast": "Two shapes do not fit. Write down the shape after each line: is a "
    "sum, a `keepdims=True` or a step from ids to one-hot rows missing? Comparing "
    "arrays with `==` or `in` can fail like this too.",
}
UNKNOWN = "This is not a mistake that I know. Work through the case below by hand."


def judge(exercise: Exercise, answer: Any) -> Verdict:
    """Only Ctrl-C gets past this."""
    with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
        try:
            if answer is None or answer is ...:
                return _not_attempted(
                    exercise, "Put your answer in place of the three dots."
                )
            if exercise.cases:
                return _judge_code(exercise, answer)
            return _judge_prediction(exercise, freeze(answer))
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            return _crashed(exercise, error, {})


def _judge_prediction(exercise: Exercise, answer: Any) -> Verdict:
    expected = freeze(exercise.solution())
    if not isinstance(expected, dict):
        expected, answer = {RESULT: expected}, {RESULT: answer}
    if not isinstance(answer, dict) or set(answer) != set(expected):
        keys = ", ".join(f'`"{key}"`' for key in expected)
        return Verdict("wrong", f"Give a dict with the keys {keys}.", exercise.name)
    if any(value is ... for value in answer.values()):
        return _not_attempted(exercise, "Some of the dots still wait for an answer.")
    parameters = inspect.signature(exercise.solution).parameters
    case = {name: parameter.default for name, parameter in parameters.items()}
    for what, value in expected.items():
        if not same(answer[what], value, exercise.tolerance):
            return _wrong(exercise, case, what, value, answer[what])
    return Verdict("correct", exercise.why, exercise.name)


def _judge_code(exercise: Exercise, answer: Any) -> Verdict:
    if not callable(answer):
        message = "Hand over the function or class itself, with no `()` after its name."
        return Verdict("wrong", message, exercise.name)
    cases = exercise.cases or list
    runs = [_observe(exercise, answer, case) for case in cases()]
    results = [seen[RESULT] for seen, _ in runs if RESULT in seen]
    constant = len(results) == len(runs) and all(
        same(result, results[0], 0) for result in results
    )
    for case, spare, (seen, error) in zip(cases(), cases(), runs, strict=True):
        expected, _ = _observe(exercise, exercise.solution, spare)
        wrong = [k for k in seen if not same(seen[k], expected[k], exercise.tolerance)]
        if (wrong or error is not None) and _is_stub(answer):
            return _not_attempted(
                exercise, "Write your code in place of the three dots."
            )
        if wrong:
            what = wrong[0]
            return _wrong(exercise, case, what, expected[what], seen[what], constant)
        if error is not None:
            return _crashed(exercise, error, case)
    return Verdict("correct", exercise.why, exercise.name)


def _observe(
    exercise: Exercise, answer: Any, case: Case
) -> tuple[dict[str, Any], BaseException | None]:
    """All that the probe saw, and the error that stopped it, if one did."""
    seen = {}
    try:
        for what, value in exercise.probe(answer, **case):
            seen[what] = freeze(value)
        for name in case:
            if name not in exercise.writes:
                seen[f"`{name}` {UNCHANGED}"] = freeze(case[name])
    except KeyboardInterrupt:
        raise
    except BaseException as error:  # a probe is a generator, and wraps StopIteration
        cause = error.__cause__
        return seen, cause if isinstance(cause, StopIteration) else error
    return seen, None


def _is_stub(answer: Any) -> bool:
    """The function, or a method of the class, holds nothing but `...` or `pass`."""
    if inspect.isclass(answer):
        return any(map(_is_stub, filter(inspect.isfunction, vars(answer).values())))
    return inspect.isfunction(answer) and all(
        step.opname == "RESUME" or step.argval is None or step.argval is ...
        for step in dis.get_instructions(answer)
    )


def _not_attempted(exercise: Exercise, message: str) -> Verdict:
    return Verdict("not attempted", message, exercise.name)


def _wrong(
    exercise: Exercise,
    case: Case,
    what: str,
    expected: Any,
    actual: Any,
    constant: bool = False,
) -> Verdict:
    failure = Failure(what=what, expected=expected, actual=actual, **case)
    failure.constant, failure.tolerance = constant, exercise.tolerance
    return Verdict(
        "wrong",
        _diagnose(failure, {**FIRST, **exercise.mistakes, **LAST}),
        exercise.name,
        given=describe_case(case),
        what=what,
        expected=describe(expected),
        actual=describe(actual),
    )


def _diagnose(failure: Failure, mistakes: Mistakes) -> str:
    for message, fits in mistakes.items():
        with suppress(Exception):  # a predicate may assume another type or shape
            if fits(failure):
                return message
    return UNKNOWN


def _crashed(exercise: Exercise, error: BaseException, case: Case) -> Verdict:
    """Show the error with the last line of the learner's own that led to it."""
    if isinstance(error, NotImplementedError):
        return _not_attempted(exercise, "Your code still raises `NotImplementedError`.")
    message, place = "Your answer does not take or give what the task describes.", ""
    for frame, number in traceback.walk_tb(error.__traceback__):
        if str(frame.f_globals.get("__name__")).split(".")[0] not in LIBRARIES:
            line = linecache.getline(frame.f_code.co_filename, number).strip()
            message = "Your code raised an error."
            place = f"line {number}, in {frame.f_code.co_name}:\n    {line}\n"
    cause = type(error).__name__
    with suppress(BaseException):  # even an error's text can be the learner's code
        cause += f": {error}"
    message += "".join(f" {advice}" for part, advice in ERRORS.items() if part in cause)
    return Verdict(
        "wrong",
        message,
        exercise.name,
        given=describe_case(case),
        error=shorten(place) + shorten(cause),
    )

"""Give a verdict on an answer, with the input on which it fails."""

import dis
import inspect
import linecache
import traceback
import warnings
from contextlib import suppress
from typing import Any

import numpy as np

from tinyw2v.exercises.diagnosis import facts, proved_mistake
from tinyw2v.exercises.exercise import RESULT, RETURNED, Exercise, Unusable
from tinyw2v.exercises.limits import Endless
from tinyw2v.exercises.notebook_variables import functions_of, variables_read
from tinyw2v.exercises.runs import AFTERWARDS, observe_all
from tinyw2v.exercises.values import describe, describe_case, excerpt, freeze, same
from tinyw2v.exercises.verdict import Verdict
from tinyw2v.extras import Unavailable
from tinyw2v.internals.learners_code import is_learners

# A part of one of NumPy's errors -> what it means.
ERRORS = {
    "truth value of an array": "A whole array stands where one truth value belongs.",
    "broadcast": "Two shapes do not fit. Write down the shape after each line.",
}
MISFIT = (
    "The check calls your answer with `({})`. Either that call does not fit it, or "
    "what it gives is not what the task describes."
)
STOPPED = (
    "Your code was stopped: it needed too much time or memory for a small input. "
    "Does each of its loops come to an end?"
)
UNREAD = "The check could not read your answer, or its own code in `{}` fails."
UNKNOWN = "The check cannot tell why this differs. Work through the input by hand."
RAISED = "an error"  # a failure in which there is no value to compare


def judge(exercise: Exercise, answer: Any) -> Verdict:
    """Whatever the answer raises becomes a verdict. Only Ctrl-C is let through."""
    with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
        try:
            if answer is None or answer is ...:
                message = "Put your answer in place of the three dots."
                verdict = Verdict("not attempted", message)
            elif callable(exercise.solution):
                verdict = _judge_code(exercise, answer)
            else:
                verdict = _judge_prediction(exercise, freeze(answer))
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            verdict = _crashed(error, UNREAD.format(exercise.file))
    verdict.name = exercise.name
    return verdict


def _judge_prediction(exercise: Exercise, answer: Any) -> Verdict:
    expected = exercise.solution
    if not isinstance(expected, dict):
        expected, answer = {RESULT: expected}, {RESULT: answer}
    if not isinstance(answer, dict) or set(answer) != set(expected):
        keys = ", ".join(f'`"{key}"`' for key in expected)
        return Verdict("wrong", f"Give a dict with the keys {keys}.")
    if any(value is ... for value in answer.values()):
        return Verdict("not attempted", "Some of the dots still wait for an answer.")
    for key, value in expected.items():
        if not same(answer[key], value, exercise.tolerance):
            where = "" if key == RESULT else f'Look again at `"{key}"`. '
            return Verdict("wrong", where + _nudge(exercise, key, answer[key], value))
    return Verdict("correct", exercise.why)


def _nudge(exercise: Exercise, key: str, guess: Any, expected: Any) -> str:
    """A question that helps with this wrong guess, without giving the answer away."""
    is_truth_value = same(guess, True, 0) or same(guess, False, 0)
    if isinstance(expected, bool) and not is_truth_value:
        return "This should be `True` or `False`."
    if not isinstance(guess, int | float):
        return "This should be one number."
    for nudge, edits in exercise.mistakes.items():
        values = [edit[key] for edit in edits if key in edit]
        if any(x is ... or same(guess, x, exercise.tolerance) for x in values):
            return nudge
    return exercise.hint


def _judge_code(exercise: Exercise, answer: Any) -> Verdict:
    if not callable(answer):
        message = "Hand over the function or class itself, with no `()` after its name."
        return Verdict("wrong", message)
    right = observe_all(exercise, exercise.solution)
    # With nothing to compare it with, any answer would pass.
    faults = [run.error for run in right if run.error] if right else ["no cases"]
    if faults:
        return Verdict(
            "not attempted",
            f"The check cannot run, since its own code in `{exercise.file}` fails.",
            error=excerpt(repr(faults[0])),
        )
    runs = observe_all(exercise, answer, timed=True)
    failures = []  # the number of a case, and what went wrong in it
    for i, run in enumerate(runs):
        failures += [(i, w) for w in run.differences(right[i], exercise.tolerance)]
        if run.error is not None:
            failures.append((i, RAISED))
    if not failures:
        return Verdict("correct", exercise.why)
    if _is_stub(exercise, answer):
        return Verdict("not attempted", "Write your code in place of the three dots.")

    mistake = proved_mistake(exercise, runs)
    changed = [(i, what) for i, what in failures if what.endswith(AFTERWARDS)]
    if changed and not mistake:  # show a changed argument: it can cause all the rest
        failures = changed
    index, what = failures[0]
    run = runs[index]
    if run.error is not None and what == RAISED:
        parameters = inspect.signature(exercise.solution).parameters.values()
        names = ", ".join(p.name for p in parameters if p.default is p.empty)
        verdict = _crashed(run.error, MISFIT.format(names))
        if verdict.status == "not attempted":
            return verdict
    else:
        verdict = Verdict("wrong", facts(runs, right, index, what, exercise.tolerance))
        verdict.what, verdict.actual = what, describe(run.seen[what])
        verdict.expected = describe(right[index].seen[what])
    verdict.given = describe_case(exercise.cases()[index])
    if RETURNED in run.seen:
        verdict.returned = describe(run.seen[RETURNED])
    message = mistake or verdict.message
    if read := " and ".join(f"`{name}`" for name in variables_read(answer)):
        message += f" Your code reads {read} from the notebook, not from its arguments."
    verdict.message = message.strip() or UNKNOWN
    return verdict


def _is_stub(exercise: Exercise, answer: Any) -> bool:
    """The function, or a method that the task asks for, holds only `...` or `pass`."""
    functions = [f for f in functions_of(answer) if inspect.isfunction(f)]
    if inspect.isclass(answer):
        functions = [f for f in functions if hasattr(exercise.solution, f.__name__)]
    for function in functions:
        # Such bytecode uses no name and no constant. Every function starts with RESUME.
        steps = [s for s in dis.get_instructions(function) if s.opname != "RESUME"]
        if all(step.argval is None or step.argval is ... for step in steps):
            return True
    return False


def _crashed(error: BaseException, message: str) -> Verdict:
    """Show the error, and the last line of the learner's code that ran before it."""
    if isinstance(error, NotImplementedError):
        return Verdict("not attempted", "Your code still raises `NotImplementedError`.")
    if isinstance(error, Unavailable):
        return Verdict("not attempted", "The check cannot run here.", error=str(error))
    if isinstance(error, Unusable):
        return Verdict("wrong", str(error))
    place = ""
    for frame, number in traceback.walk_tb(error.__traceback__):
        if is_learners(frame.f_globals):
            line = linecache.getline(frame.f_code.co_filename, number).strip()
            message = "Your code raised an error."
            place = f"line {number}, in {frame.f_code.co_name}:\n    {line}\n"
    if isinstance(error, Endless):
        return Verdict("wrong", STOPPED, error=excerpt(place) + "stopped here")
    cause = type(error).__name__
    with suppress(BaseException):  # a learner's own error class can fail in __str__
        cause += f": {error}"
    for part, advice in ERRORS.items():
        if part in cause:
            message += f" {advice}"
    return Verdict("wrong", message, error=excerpt(place) + excerpt(cause))

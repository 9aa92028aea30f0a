"""The cases of every exercise can bear the claims that are made from them."""

import numpy as np
import pytest

from tinyw2v.exercises import check
from tinyw2v.exercises.catalogue import EXERCISES
from tinyw2v.exercises.exercise import RESULT
from tinyw2v.exercises.runs import observe_all

CODE = [name for name, exercise in EXERCISES.items() if callable(exercise.solution)]
PREDICTIONS = [name for name in EXERCISES if name not in CODE]
WINDOW_ONE = {"program_2", "program_4", "program_7"}  # their C is always 2
pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")


def right_runs(exercise):
    return observe_all(exercise, exercise.solution)


def parts_of(case):
    """The arguments and their sizes, each under the code that gives it."""
    parts = dict(case)
    for name, value in case.items():
        if hasattr(value, "vectors"):
            name, value = f"{name}.vectors", value.vectors
        if isinstance(value, np.ndarray):
            parts |= {f"{name}.shape[{i}]": n for i, n in enumerate(value.shape)}
        elif isinstance(value, list):
            parts[f"len({name})"] = len(value)
    return parts


@pytest.mark.parametrize("name", CODE)
def test_a_mistake_is_named_with_an_input_that_fits_on_a_screen(name):
    exercise = EXERCISES[name]
    for message, edits in exercise.mistakes.items():
        verdict = check(name, exercise.edited(edits[0]))
        assert (verdict.status, verdict.message) == ("wrong", message)
        assert verdict.given and (verdict.error or verdict.expected != verdict.actual)
        assert len(repr(verdict).splitlines()) <= 40, verdict


@pytest.mark.parametrize("name", CODE)
def test_no_size_can_stand_in_for_another_or_for_a_fixed_number(name):
    cases = [parts_of(case) for case in EXERCISES[name].cases()]
    sizes = {
        part: tuple(case[part] for case in cases)
        for part, value in cases[0].items()
        if isinstance(value, int)
        and not (name in WINDOW_ONE and part in ("contexts.shape[1]", "x_ids.shape[1]"))
    }
    assert all(len(set(values)) > 1 for values in sizes.values()), sizes
    first = [values[0] for values in set(sizes.values())]  # equal throughout: one size
    assert len(set(first)) == len(first) and not {1, 2} & set(first), sizes


@pytest.mark.parametrize("name", CODE)
def test_the_solution_gives_finite_numbers_and_no_error(name):
    for run in right_runs(EXERCISES[name]):
        arrays = [x for x in run.seen.values() if isinstance(x, float | np.ndarray)]
        assert run.error is None and all(np.isfinite(x).all() for x in arrays)


@pytest.mark.parametrize("name", PREDICTIONS)
def test_a_wrong_prediction_gets_its_own_nudge_and_not_the_answer(name):
    exercise = EXERCISES[name]
    right = exercise.solution
    for nudge, edits in exercise.mistakes.items():
        for ((key, guess),) in map(dict.items, edits):
            due = right if key == RESULT else right[key]
            if guess is ...:
                guess = not due if isinstance(due, bool | np.bool_) else due + 123
            verdict = check(name, guess if key == RESULT else {**right, key: guess})
            assert verdict.status == "wrong" and verdict.message.endswith(nudge)
            assert not verdict.expected and exercise.why not in repr(verdict)
            assert str(due) not in repr(verdict) and f"{due:.1f}" not in repr(verdict)

"""What must hold in every edition, whichever notebooks and exercises it has."""

from itertools import combinations

import nbformat
import numpy as np
import pytest

from tinyw2v.cli.lessons import shipped_notebooks
from tinyw2v.cli.progress import read_states
from tinyw2v.exercises import check, solution
from tinyw2v.exercises.catalogue import EXERCISES
from tinyw2v.exercises.exercise import RESULT
from tinyw2v.exercises.runs import alike, observe_all, wrong_runs
from tinyw2v.extras import Unavailable

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")
every_notebook = pytest.mark.parametrize(
    "path", shipped_notebooks(), ids=lambda path: path.name
)
CODE = [each for each in EXERCISES.values() if callable(each.solution)]
PREDICTIONS = [each for each in EXERCISES.values() if each not in CODE]


def every(exercises):
    """The name of a test that fails then says which file to open."""
    return pytest.mark.parametrize(
        "exercise", exercises, ids=lambda each: f"{each.file}-{each.name}"
    )


def right_runs(exercise):
    try:
        return observe_all(exercise, exercise.solution)
    except Unavailable:
        pytest.importorskip("torch")
        raise


@every_notebook
def test_stored_as_one_clean_run(path):
    cells = nbformat.read(path, 4).cells
    cells = [c for c in cells if c.cell_type == "code" and c.source.strip()]
    counts = [cell.execution_count for cell in cells]
    assert counts == list(range(1, len(cells) + 1)), "run scripts/refresh.py"
    for output in (output for cell in cells for output in cell.outputs):
        assert output.output_type != "error" and output.get("name") != "stderr"
    assert "jupyter.widget" not in path.read_text("utf-8"), "run scripts/refresh.py"


@every_notebook
def test_its_exercises_exist_and_are_left_to_the_learner(path):
    states, unread = read_states([path])
    assert not unread
    assert [name for name in states if name not in EXERCISES] == [], "no such exercise"
    assert [name for name in states if states[name] == "correct"] == [], "given away"


@every(EXERCISES.values())
def test_the_solution_passes_with_only_numpy_and_check_at_hand(exercise):
    right_runs(exercise)  # skips an exercise that needs PyTorch
    *definitions, call = solution(exercise.name).code.splitlines()
    cell = {"np": np, "check": check}
    exec("\n".join(definitions), cell)
    verdict = eval(call, cell)
    assert (verdict.status, verdict.name) == ("correct", exercise.name), str(verdict)


@every(CODE)
def test_the_cases_tell_every_two_mistakes_apart_and_each_from_the_solution(exercise):
    everything = [("the solution", right_runs(exercise)), *wrong_runs(exercise)]
    for (one, ours), (other, theirs) in combinations(everything, 2):
        assert one == other or not alike(ours, theirs, exercise.tolerance), (one, other)


@every(CODE)
def test_a_mistake_shows_in_a_value_since_any_code_can_raise_an_error(exercise):
    right = right_runs(exercise)
    for message, runs in wrong_runs(exercise):
        pairs = zip(runs, right, strict=True)
        assert any(a.differences(b, exercise.tolerance) for a, b in pairs), message
        assert not any(isinstance(run.error, NameError) for run in runs), message


@every(PREDICTIONS)
def test_the_mistakes_of_a_prediction_use_its_keys(exercise):
    keys = exercise.solution if isinstance(exercise.solution, dict) else [RESULT]
    for message, edits in exercise.mistakes.items():
        unknown = [key for edit in edits for key in edit if key not in keys]
        assert not unknown, f"in {message!r}, swap must start with one of {list(keys)}"

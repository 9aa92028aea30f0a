"""The exercises as they stand in the notebooks."""

import ast
import re
import symtable
from pathlib import Path

import nbformat
import numpy as np
import pytest

from tinyw2v import CBOW, SGD, Adam, SimpleCBOW, Trainer, check_gradients
from tinyw2v.exercises import check
from tinyw2v.exercises.catalogue import EXERCISES
from tinyw2v.viz import draw, record

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
CHECK = re.compile(r'^check\("(\w+)", .*\)\Z', re.MULTILINE)
LESSONS = {  # the original course keeps the exercises of lesson NN in lessonNN.py
    number: exercises
    for number in sorted(int(path.name[:2]) for path in NOTEBOOKS.glob("[0-9][0-9]_*"))
    if (exercises := [e for e in EXERCISES.values() if f"{number:02}" in e.file])
}
every_lesson = pytest.mark.parametrize("number", LESSONS)


def read(number):
    (path,) = NOTEBOOKS.glob(f"{number:02}_*.ipynb")
    return nbformat.read(path, as_version=4)


def code_cells(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def stubs(notebook):
    found = [(CHECK.search(cell.source), cell) for cell in code_cells(notebook)]
    return [(match[1], cell) for match, cell in found if match]


@every_lesson
def test_the_names_in_a_lesson_match_its_checks(number):
    names = [name for name, _ in stubs(read(number))]
    assert sorted(names) == sorted(exercise.name for exercise in LESSONS[number])
    assert len(names) in {12: range(5, 8), 13: range(1, 5)}.get(number, range(2, 5))


def test_every_exercise_is_in_a_lesson():
    assert len(EXERCISES) == sum(map(len, LESSONS.values()))


@every_lesson
def test_each_stub_stands_alone_and_is_not_attempted(number):
    verdicts = []
    for _, cell in stubs(read(number)):
        start, names = CHECK.search(cell.source).start(), {"np": np, "check": check}
        exec(cell.source[:start], names)
        verdicts.append(eval(cell.source[start:], names))
    assert [v.status for v in verdicts] == ["not attempted"] * len(LESSONS[number])


@every_lesson
def test_hint_and_solution_are_at_hand_but_not_on_show(number):
    code = "\n".join(cell.source for cell in code_cells(read(number)))
    assert "from tinyw2v.exercises import check, hint, solution" in code
    assert not re.search(r"\b(hint|solution)\(", code)


def names_bound(source):
    """Each name that a cell binds -> how: "import" or "definition"."""
    bound = {}
    for statement in ast.parse(source).body:
        how = "import" if isinstance(statement, ast.ImportFrom) else "definition"
        table = symtable.symtable(ast.unparse(statement), "cell", "exec")
        for name in table.get_symbols():
            if name.is_assigned() or name.is_imported():
                bound[name.get_name()] = how
    return bound


@pytest.mark.parametrize("number", [n for n in LESSONS if n != 12])  # 12's are fixes
def test_a_pasted_solution_replaces_nothing_that_another_cell_defines(number):
    notebook = read(number)
    others = [cell for cell in code_cells(notebook) if not CHECK.search(cell.source)]
    for exercise in LESSONS[number]:
        pasted = names_bound(exercise.code)
        pasted.pop("sigmoid", None)  # the lesson's is the same function
        for cell in others:
            for name, how in names_bound(cell.source).items():
                assert name not in pasted or how == pasted[name] == "import", name


@pytest.fixture(scope="module")
def hunt():
    """The bug hunt's faulty programs and its test bench, as the lesson defines them."""
    names = {"__name__": "lesson"}
    for cell in code_cells(read(12)):
        if not re.search(r"^(show_loss|check|assert)\b", cell.source, re.M):  # slow
            exec(cell.source, names)
    names["x"], names["t"] = (np.eye(names["V"])[i] for i in names["examples"](1))
    return names


@pytest.mark.parametrize(
    "program, words",
    [
        ("Program1", "missing 1/C"),
        ("Program2", "Equal copies"),
        ("program_3", "Measuring changes the model"),
        ("Program4", "Only the words on one side"),
        ("program_5", "A view where a copy was needed"),
        ("Program6", "lost repeated id"),
        ("Program7", "The double update"),
    ],
)
def test_an_unfixed_program_is_wrong_for_its_own_reason(hunt, program, words):
    verdict = check(f"program_{program[-1]}", hunt[program])
    assert verdict.status == "wrong" and words in verdict.message, verdict


@pytest.mark.parametrize("program", ["Program1", "Program4", "Program6"])
def test_the_gradient_check_finds_the_weight_with_the_fault(hunt, program):
    model = hunt[program](*hunt["weights"]())
    of_W_in, of_W_out = check_gradients(model, *hunt["examples"](1))
    assert of_W_in > 0.1 and of_W_out < 1e-5


def test_the_other_programs_have_right_gradients_and_need_the_other_tools(hunt):
    model = hunt["Program2"](*hunt["weights"]())
    errors = check_gradients(model, *hunt["examples"](1))
    assert len(errors) == 3 and max(errors) < 1e-5

    trace = record(hunt["cosine"], np.ones((3, 2)), 1, 2)
    assert sum("W" in step.changed for step in trace) == 2

    trainer = Trainer(CBOW(hunt["V"], 2), Adam())
    history = hunt["program_5"](trainer, *hunt["examples"](1), 3)
    assert repr(draw(W=trainer.model.word_vecs, history=history)).count("view") == 3


def test_the_double_update_shows_in_a_recording_and_in_a_drawing(hunt):
    for trainer_class, updates in (hunt["Program7"], 2), (Trainer, 1):
        trainer = trainer_class(SimpleCBOW(hunt["V"], 5), Adam())
        trace = record(trainer.step, hunt["x"], hunt["t"])
        captions = [sentence for step in trace for sentence in step.caption]
        assert sum(text.startswith("W_in changed") for text in captions) == updates
        assert ("m[2]" in repr(draw(adam=trainer.optimizer))) == (updates == 2)


def test_each_fixed_program_gives_the_librarys_curve(hunt):
    def losses(trainer, data):
        trainer.fit(*data, max_epoch=10, batch_size=8)
        return trainer.loss_list

    V, data = hunt["V"], hunt["examples"](1)
    library = losses(Trainer(CBOW(V, 5), Adam(0.01)), data)
    fixed = {n: EXERCISES[f"program_{n}"].solution for n in range(1, 8)}
    for n in 1, 2, 4, 6:
        trainer = Trainer(fixed[n](*hunt["weights"]()), Adam(0.01))
        assert np.allclose(losses(trainer, data), library)
    for n in 3, 5:
        fixed[n](trainer := Trainer(CBOW(V, 5), Adam(0.01)), *data, 10)
        assert np.allclose(trainer.loss_list, library)
    trainer = fixed[7](SimpleCBOW(V, 5), Adam(0.01))
    assert np.allclose(losses(trainer, (hunt["x"], hunt["t"])), library)


def test_it_is_adam_that_hides_the_fault_of_program_1(hunt):
    def gap(optimizer):
        models = hunt["Program1"](*hunt["weights"]()), CBOW(hunt["V"], 5)
        trainers = [Trainer(model, optimizer()) for model in models]
        for trainer in trainers:
            trainer.fit(*hunt["examples"](2), max_epoch=30, batch_size=8)
        return abs(np.subtract(*(trainer.loss_list for trainer in trainers))).max()

    assert gap(lambda: Adam(0.01)) < 0.001 and gap(lambda: SGD(0.5)) > 0.1


def test_program_2_gets_below_what_a_model_blind_to_order_can_reach(hunt):
    loss = hunt["train"](hunt["Program2"](*hunt["weights"]()), 1).loss_list[-1]
    assert loss < EXERCISES["loss_floor"].solution(*hunt["examples"](1)) - 0.1

import shutil
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output

from tinyw2v.cli.main import main
from tinyw2v.cli.progress import read_states
from tinyw2v.exercises import check
from tinyw2v.exercises.catalogue import EXERCISES

LESSON_01 = [name for name in EXERCISES if EXERCISES[name].file == "lesson01.py"]
FIRST, SECOND = LESSON_01[:2]


def cell(name, state, source='check("{}", answer)'):
    exercise = EXERCISES[name]
    right = exercise.solution
    wrong = (lambda *args: -7) if callable(right) else -7
    verdict = check(name, {"correct": right, "wrong": wrong, "untried": ...}[state])
    output = new_output("display_data", {"text/plain": repr(verdict)})
    return new_code_cell(source.format(name), outputs=[output])


def save(path, *cells):
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(new_notebook(cells=list(cells)), path)


def progress(capsys, *folders):
    main(["--progress", *folders])
    return [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]


def test_a_fresh_copy_is_all_untried(capsys):
    main(["--no-launch"])
    lines = progress(capsys)
    assert f"0 0 {len(EXERCISES)} all" in lines
    assert f"Next: {FIRST}, in 01_words_to_examples" in lines
    assert "not for grades" in " ".join(lines)


def test_saved_verdicts_are_counted_by_name_and_nothing_runs(tmp_path, capsys):
    trap = "open('ran', 'w')\n# check('first_loss', 1)\ncheck(\n    '{}', answer)"
    save(tmp_path / "a" / "old.ipynb", cell(FIRST, "correct", trap))
    save(tmp_path / "a" / "new.ipynb", cell(FIRST, "untried"), cell(SECOND, "wrong"))
    lines = progress(capsys, "a")
    assert f"1 1 {len(LESSON_01) - 2} 01_words_to_examples" in lines
    assert f"1 1 {len(EXERCISES) - 2} all" in lines
    assert f"Next: {SECOND}, in 01_words_to_examples" in lines
    assert [path.name for path in tmp_path.iterdir()] == ["a"]


def test_a_verdict_counts_for_the_exercise_that_it_names(tmp_path, capsys):
    other = f'check(name, a)\ncheck("{FIRST}", not_defined)'
    save(tmp_path / "a" / "1.ipynb", cell(SECOND, "correct", other))
    lines = progress(capsys, "a")
    assert f"1 0 {len(EXERCISES) - 1} all" in lines
    assert f"Next: {FIRST}, in 01_words_to_examples" in lines


@pytest.mark.parametrize(
    "broken",
    ["", "{", "[]", '{"cells": [{"cell_type": 1, "source": "x", "outputs": 1}]}'],
)
def test_several_folders_get_a_row_each_whatever_is_broken(broken, tmp_path, capsys):
    save(tmp_path / "a" / "1.ipynb", cell(FIRST, "correct"))
    save(tmp_path / "b" / "1.ipynb", cell(FIRST, "wrong"))
    (tmp_path / "b" / "0.ipynb").write_text(broken)
    _, a, b, _, *notes = progress(capsys, "a", "missing", "b")
    assert a.startswith(f"1 0 {len(EXERCISES) - 1} 1/") and f"a: {SECOND}" in a
    assert b.startswith(f"0 1 {len(EXERCISES) - 1} 0/") and f"b: {FIRST}" in b
    assert "missing" in notes[0] and "0.ipynb cannot be read" in notes[1]


def test_no_folder_is_a_message_and_none_is_made(tmp_path):
    with pytest.raises(SystemExit, match="no notebooks in"):
        main(["--progress"])
    assert not list(tmp_path.iterdir())


def test_a_notebook_that_release_0_2_0_ran_and_saved_still_counts():
    states, notes = read_states([Path(__file__).with_name("saved_by_0.2.0.json")])
    assert not notes and {n: s for n, s in states.items() if s != "untried"} == {
        "count_examples": "correct",
        "padded_contexts": "wrong",
        "first_loss": "correct",  # the check after it raised a NameError
        "snapshot": "correct",  # the check before it showed nothing
        "shared_step": "wrong",
        "who_is_harmed": "correct",
    }


@pytest.mark.parametrize(
    "typed",
    [["in"], ["in/*"], ["in/[a-e]*"], ["in/a", "in/b", "in/c.ipynb", "in/[de]*"]],
)
def test_nobody_in_a_class_is_left_out(typed, tmp_path, capsys):
    save(tmp_path / "in/a/1.ipynb", cell(FIRST, "correct"))
    save(tmp_path / "in/a/.ipynb_checkpoints/1.ipynb", cell(SECOND, "correct"))
    save(tmp_path / "in/b/lessons/1.ipynb", cell(FIRST, "wrong"))
    save(tmp_path / "in/c.ipynb", cell(FIRST, "correct"), cell(SECOND, "wrong"))
    (tmp_path / "in/d").mkdir()
    (tmp_path / "in/e.zip").touch()
    _, a, b, c, _, d, e, *_ = progress(capsys, *typed)
    assert a.startswith("1 0 ") and f"{Path('in/a')}: " in a
    assert b.startswith("0 1 ") and f"{Path('in/b/lessons')}: " in b
    assert c.startswith("1 1 ") and "c.ipynb: " in c
    assert (
        d.endswith(f"{Path('in/d')}.") and e.endswith("e.zip.") and "no notebooks" in d
    )


def test_a_learners_folder_stays_one_row_beside_a_copy_inside_it(tmp_path, capsys):
    main(["a[1]", "--no-launch"])
    (tmp_path / "a[1]" / "pictures").mkdir()
    assert f"0 0 {len(EXERCISES)} all" in progress(capsys, "a[1]")
    shutil.copytree(tmp_path / "a[1]", tmp_path / "a[1]" / "backup")
    _, own, backup, blank, caveat, *_ = progress(capsys, "a[1]")
    assert "a[1]: " in own and "backup: " in backup
    assert not blank and caveat.startswith("This reads")


def test_one_notebook_is_not_sent_to_a_lesson_that_was_not_read(tmp_path, capsys):
    unrun = new_code_cell('check("weight_decay", answer)')
    save(tmp_path / "in/mine.ipynb", cell("merge_uses", "correct"), unrun)
    save(tmp_path / "in/done.ipynb", cell("merge_uses", "correct"))
    assert progress(capsys, "in/mine.ipynb")[1:5] == [
        "1 0 1 05_one_training_step",
        "1 0 1 all",
        "",
        "Next: weight_decay, in mine",
    ]
    _, done, mine, *_ = progress(capsys, "in/*")
    assert done.endswith("done.ipynb: nothing, with 1 of 1 correct")
    assert mine.endswith("mine.ipynb: weight_decay, in mine")


def test_a_learner_is_told_to_run_the_cells_above(tmp_path, capsys):
    stopped = cell(FIRST, "correct")
    stopped.outputs = [new_output("error", ename="NameError", evalue="", traceback=[])]
    save(tmp_path / "a" / "1.ipynb", stopped)
    said = " ".join(progress(capsys, "a"))
    assert f"0 0 {len(EXERCISES)} all" in said
    assert "run the cells above" in said.split(f"Next: {FIRST}")[1]


@pytest.mark.parametrize("name", ["unit_rows", "unit-rows 2"])
def test_a_verdict_of_another_edition_is_named_and_not_counted(name, tmp_path, capsys):
    theirs = cell(SECOND, "correct")
    theirs.source = theirs.source.replace(SECOND, name)
    theirs.outputs[0].data["text/plain"] = f"Correct. [{name}] Well done."
    save(tmp_path / "a" / "1.ipynb", cell(FIRST, "correct"), theirs)
    lines = progress(capsys, "a")
    assert f"1 0 {len(EXERCISES) - 1} all" in lines
    (note,) = [line for line in lines if "this edition does not know" in line]
    assert note.startswith(f"{tmp_path / 'a'} has") and note.endswith(f": {name}.")

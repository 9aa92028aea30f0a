"""A teacher adds, deletes or breaks a file of exercises."""

import os
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

import tinyw2v
from tinyw2v.exercises.checker import judge
from tinyw2v.exercises.edits import swap
from tinyw2v.exercises.exercise import Exercise

ONE = """from tinyw2v.exercises.exercise import Exercise
EXERCISES = [Exercise({!r}, 7, hint="Count.", why="A week.")]
"""


@pytest.fixture
def folder(tmp_path):
    shutil.copytree(Path(tinyw2v.__file__).parent, tmp_path / "tinyw2v")
    return tmp_path / "tinyw2v" / "exercises"


def last_line(folder, code):
    done = subprocess.run(
        [sys.executable, "-c", code],
        cwd=folder.parents[1],
        env=os.environ | {"PYTHONPATH": str(folder.parents[1]), "PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
    )
    return (done.stdout + done.stderr).splitlines()[-1]


def test_the_files_that_are_there_are_read(folder):
    (folder / "lesson12.py").unlink()
    (folder / "lesson14.py").write_text(ONE.format("days"))
    (folder / "lesson_extra.py").write_text(ONE.format("more days"))
    code = """from tinyw2v.exercises import check
print([check(name, 7).status for name in ("days", "more days", "program_1")])"""
    assert last_line(folder, code) == "['correct', 'correct', 'not attempted']"


@pytest.mark.parametrize(
    ("file", "text", "named", "cause"),
    [
        ("lesson14", "EXERCISES = [", "lesson14", "never closed (lesson14.py, line 1)"),
        ("lesson14", "", "lesson14", "has no attribute 'EXERCISES'"),
        ("lesson14", ONE.format("snapshot"), "lesson14", "is taken in lesson04.py"),
        ("lesson00", ONE.format("snapshot"), "lesson04", "is taken in lesson00.py"),
        ("lesson04", None, "lesson05", "No module named 'tinyw2v.exercises.lesson04'"),
    ],
    ids=["syntax", "no list", "name taken", "name taken first", "import deleted"],
)
def test_a_file_that_cannot_be_used_is_named(file, text, named, cause, folder):
    if text is None:
        (folder / f"{file}.py").unlink()
    else:
        (folder / f"{file}.py").write_text(text)
    said = last_line(folder, "from tinyw2v.cli.main import main; main(['--progress'])")
    assert said.startswith(f"tinyw2v: {folder / named}.py cannot be loaded: ")
    assert said.endswith(cause)


def double(x):
    return 2 * x


SOUND = Exercise(
    "<double>", double, "", "", cases=lambda: [dict(x=3)], file="lesson14.py"
)


@pytest.mark.parametrize(
    ("fault", "status", "cause"),
    [
        (dict(cases=list), "not attempted", "no cases"),
        (dict(cases=lambda: [dict(x=None)]), "not attempted", "TypeError"),
        (dict(cases=[dict(x=3)]), "wrong", "not callable"),
        (dict(mistakes={"Thrice.": swap("2*x", "3*x")}), "wrong", "has no '2*x'"),
        (dict(mistakes={"Thrice.": swap("2 * x", "3 x")}), "wrong", "SyntaxError"),
    ],
)
def test_a_fault_that_shows_in_a_check_names_the_file(fault, status, cause):
    assert judge(SOUND, double)
    verdict = judge(replace(SOUND, **fault), lambda x: 5)
    assert verdict.status == status and "`lesson14.py` fails" in verdict.message
    assert cause in verdict.error


def test_a_name_stays_text():
    assert "&lt;double&gt;</small>" in judge(SOUND, double)._repr_html_()

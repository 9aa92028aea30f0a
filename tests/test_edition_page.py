"""A teacher and two students follow docs/edition.md, with its own commands and code."""

import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from tinyw2v.cli.lessons import shipped_notebooks
from tinyw2v.cli.progress import read_states

ROOT = Path(__file__).parents[1]
PAGE = (ROOT / "docs" / "edition.md").read_text(encoding="utf-8")
URL = "https://example.org/you/tinyw2v.git"
GET_UV = "python3 -m pip install --target .uv uv"  # .ci/check_install.py runs this one
UV = os.environ.get("UV", "uv")  # `uv run` sets it, and need not be on PATH
# With these, a command would use the environment of the tests in place of its own.
OURS = (
    "VIRTUAL_ENV",
    "CONDA_PREFIX",
    "UV_PROJECT_ENVIRONMENT",
    "UV_PYTHON",
    "PYTHONPATH",
)


def step(number):
    return PAGE.split(f"\n## {number}. ")[1].split("\n## ")[0]


def blocks(number, language):
    return re.findall(rf"(?s)```{language}\n(.*?)\n```", step(number))


def file_named(number):
    return re.search(r" as `([\w/]+\.(?:py|ipynb))`", step(number))[1]


def run(folder, *command):
    env = {name: value for name, value in os.environ.items() if name not in OURS}
    for role in "AUTHOR", "COMMITTER":
        env |= {f"GIT_{role}_NAME": "A teacher", f"GIT_{role}_EMAIL": "t@example.org"}
    done = subprocess.run(
        command,
        cwd=folder,
        env=env | {"PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def type_in(folder, lines, fork):
    """What the lines print. JupyterLab is not opened, since nobody would close it."""
    said = ""
    for line in lines:
        words = shlex.split(line.replace(URL, fork.as_uri()))
        if words[0] == "cd":
            folder /= words[1]
        elif line != GET_UV:
            words += ["--no-launch"] if line.endswith("run tinyw2v") else []
            said += run(folder, *[UV if w == ".uv/bin/uv" else w for w in words])
    return said


def commands(number):
    (block,) = blocks(number, "sh")
    return block.splitlines()


@pytest.fixture
def fork(tmp_path):
    """A repository of the files as they are now, committed or not."""
    source = tmp_path / "original"
    listing = "git ls-files -z --cached --others --exclude-standard".split()
    for name in run(ROOT, *listing).split("\0"):
        if (ROOT / name).is_file():
            (source / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, source / name)
    for line in "init", "add --all", "commit -m Start", "clone --bare . ../fork.git":
        run(source, "git", *line.split())
    return tmp_path / "fork.git"


def answer(student, name, line, target):
    """Hand in the lessons, with one answered in the student's own Python."""
    shutil.copytree(student / "tinyw2v-lessons", target)
    notebook = nbformat.read(target / name, 4)
    stub = notebook.cells[-1]
    stub.source = stub.source.replace("...  # your code", line)
    nbformat.write(notebook, target / name)
    run(student, UV, "run", "jupyter", "execute", "--inplace", target / name)
    return nbformat.read(target / name, 4).cells[-1].outputs[0].data["text/plain"]


def without_places(text):
    return re.sub(r"(cell|line) \d+", r"\1 N", text).splitlines()


@pytest.mark.slow
def test_from_the_fork_to_the_table_of_the_class(fork, tmp_path):
    teacher, student = tmp_path / "my-edition", tmp_path / "学生 1"
    type_in(tmp_path, commands(1), fork)
    type_in(teacher, commands(2), fork)
    (teacher / file_named(3)).write_text(blocks(3, "python")[0] + "\n", "utf-8")
    lesson = teacher / file_named(4)
    cells = [new_markdown_cell(*blocks(4, "markdown"))]
    cells += map(new_code_cell, blocks(4, "python"))
    nbformat.write(new_notebook(cells=cells), lesson)

    said = type_in(teacher, commands(5), fork)
    assert set(without_places(*blocks(5, "text"))) <= set(without_places(said))
    assert re.search(r"\d+ passed", said)
    type_in(teacher, commands(6), fork)

    student.mkdir()
    type_in(student, commands(7), fork)
    copies = student / "tinyw2v-lessons"
    names = {path.name for path in teacher.glob("notebooks/*.ipynb")}
    assert {path.name for path in copies.iterdir()} == names
    text = "".join(path.read_text("utf-8") for path in copies.iterdir())
    linked = set(re.findall(r"\]\((\w+\.ipynb)", text))
    assert linked and linked <= names and "12_bug_hunt.ipynb" not in names

    wrong, right = blocks(7, "python")
    told = re.search(r'He is told "(.*?)"', step(7))[1]
    assert told in answer(student, lesson.name, wrong, teacher / "handed-in/ben")
    assert "Correct." in answer(student, lesson.name, right, teacher / "handed-in/ana")
    table = type_in(teacher, commands(8), fork).replace(os.sep, "/")
    assert table.split("\n\n")[0] == blocks(8, "text")[0]
    assert "does not know" not in table

    # A later change reaches the student, and the handed-in work is not published.
    shutil.copy(lesson, teacher / "notebooks/homework.ipynb")
    type_in(teacher, commands(6), fork)
    assert "handed-in" not in run(teacher, "git", "ls-files")
    type_in(student, commands(7)[-2:], fork)
    assert {path.name for path in copies.iterdir()} == names | {"homework.ipynb"}


def test_the_page_names_the_notebooks_that_are_not_counted():
    paragraph = PAGE.split("**`--progress` does not count**")[1].split("\n\n")[0]
    named = set(re.findall(r"`(\w+)`", paragraph)) - {"check"}
    assert named == {p.stem for p in shipped_notebooks() if not read_states([p])[0]}

"""The lessons as stored, and their worth as tests."""

import os
import re
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from tinyw2v.cli.lessons import for_learners
from tinyw2v.exercises import solution

ROOT = Path(__file__).parents[1]
NOTEBOOKS = sorted((ROOT / "notebooks").glob("*.ipynb"))
LESSONS = [path for path in NOTEBOOKS if path.stem[:2].isdigit()]
STUDIED = [path for path in NOTEBOOKS if path.stem not in ("lecture", "glossary")]
TRAINS_ON_REAL_TEXT = ("10", "11", "lecture", "fast_numpy", "held_out")
# The commit of each release, and the number of its notebooks.
RELEASES = {
    "0.1.0": ("b77d4bc", 12),
    "0.2.0": ("263d21b", 14),
    "0.3.0": ("3fe1903", 20),
    "0.4.0": ("e23f349", 21),
}
every_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
every_studied = pytest.mark.parametrize("path", STUDIED, ids=lambda path: path.stem)


def code_cells(path):
    return [c for c in nbformat.read(path, 4).cells if c.cell_type == "code"]


def prose(path):
    cells = nbformat.read(path, 4).cells
    return "\n".join(c.source for c in cells if c.cell_type == "markdown")


def tagged(cell, tag):
    return tag in cell.metadata.get("tags", [])


@every_notebook
def test_only_real_text_goes_uncompared_and_an_assertion_follows(path):
    cells = code_cells(path)
    for i, cell in enumerate(cells):
        assert "NBVAL" not in cell.source
        assert cell.metadata.get("tags", []) in (
            [],
            ["prose-check"],
            ["nbval-ignore-output"],
        )
        if tagged(cell, "nbval-ignore-output"):
            assert path.stem.startswith(TRAINS_ON_REAL_TEXT)
            assert any("assert " in later.source for later in cells[i : i + 3])


@every_notebook
def test_a_check_of_the_prose_asserts_and_shows_nothing(path):
    for cell in code_cells(path):
        assert "noqa" not in cell.source
        if tagged(cell, "prose-check"):
            assert "assert " in cell.source and not cell.outputs


@every_notebook
def test_links_lead_to_notebooks_of_the_same_folder(path):
    for link in re.findall(r"\]\((?!http)(.*?)\)", prose(path)):
        assert path.parent / link in NOTEBOOKS


@every_notebook
def test_each_picture_has_a_text_alternative(path):
    for output in (output for cell in code_cells(path) for output in cell.outputs):
        if "image/png" in output.get("data", {}):
            assert output.metadata["image/png"]["alt"].strip()


@pytest.mark.parametrize(
    "path", [*LESSONS, ROOT / "notebooks/held_out.ipynb"], ids=lambda path: path.stem
)
def test_a_lesson_is_short(path):
    assert len(prose(path).split()) <= 1900


def test_each_lesson_asks_recaps_and_links_on():
    for path, following in zip(LESSONS, [*LESSONS[1:], None], strict=True):
        cells = nbformat.read(path, 4).cells
        assert re.match(rf"# {path.name[:2]} · .*\n\n\*\*.*\?\*\*", prose(path))
        assert int(re.search(r"About (\d+) minutes", cells[0].source)[1]) <= 45
        reading = prose(path).split("## Recap")[1].split("## Read next")[1]
        assert 1 <= len(re.findall(r"^- ", reading, re.MULTILINE)) <= 3
        assert not following or f"({following.name})" in cells[-1].source


@every_studied
def test_the_answer_to_a_prediction_is_folded_away(path):
    cells = nbformat.read(path, 4).cells
    for i, cell in enumerate(cells):
        if "**Predict" in cell.source:
            assert cell.source.count("**Predict") == 1
            assert cell.source.split("\n\n")[-1].startswith("**Predict:**"), cell.source
            answer = next(c for c in cells[i + 1 :] if c.cell_type == "markdown")
            assert answer.source.startswith("<details><summary>Answer</summary>\n\n")


def run(sources, folder):
    """The text outputs of these cells, in a fresh kernel."""
    cells = [nbformat.v4.new_code_cell(source) for source in sources]
    notebook = nbformat.v4.new_notebook(cells=cells)
    NotebookClient(notebook, coalesce_streams=True).execute(cwd=folder)
    return [[o.get("text") or o.data["text/plain"] for o in c.outputs] for c in cells]


@pytest.mark.slow
@every_studied
def test_with_the_solutions_filled_in_and_each_cell_run_twice(path, tmp_path):
    """A learner's copy has no checks of the prose, so no cell may need one."""
    if path.stem.startswith(("13", "14")):
        pytest.importorskip("torch")
        pytest.importorskip("transformers")
    cells = for_learners(code_cells(path))
    stubs = [re.search(r'^check\("(\w+)", .*\)\Z', c.source, re.M) for c in cells]
    sources = [
        solution(stub[1]).code if stub else cell.source
        for stub, cell in zip(stubs, cells, strict=True)
    ]
    outputs = run([source for source in sources for _ in (1, 2)], tmp_path)
    for i, cell in enumerate(cells):
        first, again = outputs[2 * i : 2 * i + 2]
        assert tagged(cell, "nbval-ignore-output") or again == first, cell.source
        assert not stubs[i] or first[-1].startswith("Correct."), first
    assert not list(tmp_path.iterdir())


@cache
def released(commit):
    """The code cells of each notebook of that release, by file name."""

    def git(*words):
        return subprocess.check_output(["git", *words], cwd=ROOT, encoding="utf-8")

    notebooks = {}
    for name in git("ls-tree", "--name-only", f"{commit}:notebooks").split():
        cells = nbformat.reads(git("show", f"{commit}:notebooks/{name}"), 4).cells
        notebooks[name] = [cell for cell in cells if cell.cell_type == "code"]
    return notebooks


@pytest.mark.slow
@pytest.mark.parametrize(
    ("commit", "number"),
    [
        pytest.param(commit, number, id=f"{version}-{number:02}")
        for version, (commit, count) in RELEASES.items()
        for number in range(count)
    ],
)
def test_a_released_lesson_still_runs_to_the_end(commit, number, tmp_path):
    name, stored = list(released(commit).items())[number]
    commits = [each for each, _ in RELEASES.values()]
    later = [released(each) for each in commits[commits.index(commit) + 1 :]]
    later.append({path.name: code_cells(path) for path in NOTEBOOKS})
    sources = [cell.source for cell in stored]
    for notebooks in later:
        if [cell.source for cell in notebooks.get(name, [])] == sources:
            pytest.skip("a later release has the same code, and is tested")
    if "pytorch" in name or "language_model" in name:
        pytest.importorskip("torch")
        pytest.importorskip("transformers")
    outputs = run(sources, tmp_path)
    assert list(map(bool, outputs)) == [bool(cell.outputs) for cell in stored]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("file", "right", "wrong", "lesson"),
    [
        (
            "trainer.py",
            "= remove_duplicate(model.params, model.grads)",
            "= model.params, model.grads",
            "00",
        ),
        ("models.py", "backward(dh / 2)", "backward(dh)", "03"),
        ("optimizers.py", "m / (1 - self.beta1**self.t)", "m", "02"),
    ],
    ids=["no merge", "no half", "no bias correction"],
)
def test_a_lesson_alone_catches_a_fault(file, right, wrong, lesson, tmp_path):
    """The chosen cells do not print the faulty line, so it is the results that tell."""
    shutil.copytree(ROOT / "tinyw2v", tmp_path / "tinyw2v")
    shutil.copy(ROOT / "conftest.py", tmp_path)
    source = (ROOT / "tinyw2v" / file).read_text(encoding="utf-8")
    assert right in source
    (tmp_path / "tinyw2v" / file).write_text(source.replace(right, wrong), "utf-8")
    notebook = nbformat.read(*ROOT.glob(f"notebooks/{lesson}_*"), 4)
    notebook.cells = [c for c in notebook.cells if "show_source(" not in c.source]
    nbformat.write(notebook, tmp_path / "lesson.ipynb")
    run = subprocess.run(
        [sys.executable, "-m", "pytest", "--nbval", "-x", "lesson.ipynb"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
        capture_output=True,
    )
    assert re.search(rb"1 failed, \d+ passed", run.stdout), run.stdout
    assert re.search(rb"mismatch 'text/(plain|html)'|AssertionError", run.stdout)

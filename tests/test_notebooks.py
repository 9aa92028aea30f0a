"""The lessons as stored, and their worth as tests."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

ROOT = Path(__file__).parents[1]
LESSONS = sorted((ROOT / "notebooks").glob("*.ipynb"))
every_lesson = pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)


def code_cells(path):
    return [c for c in nbformat.read(path, 4).cells if c.cell_type == "code"]


@every_lesson
def test_stored_as_one_clean_run(path):
    cells = code_cells(path)
    assert [c.execution_count for c in cells] == list(range(1, len(cells) + 1))
    for output in (output for cell in cells for output in cell.outputs):
        assert output.output_type != "error" and output.get("name") != "stderr"
    assert "jupyter.widget" not in path.read_text(encoding="utf-8")


@every_lesson
def test_only_real_text_goes_uncompared_and_an_assertion_follows(path):
    cells = code_cells(path)
    for i, cell in enumerate(cells):
        assert "NBVAL" not in cell.source
        if tags := cell.metadata.get("tags"):
            assert tags == ["nbval-ignore-output"] and path.name[:2] in ("09", "10")
            assert any("assert " in later.source for later in cells[i : i + 3])


def test_each_lesson_asks_recaps_and_links_on():
    assert [path.name[:2] for path in LESSONS] == [f"{n:02}" for n in range(12)]
    for path, following in zip(LESSONS, [*LESSONS[1:], None], strict=True):
        cells = nbformat.read(path, 4).cells
        prose = "\n".join(c.source for c in cells if c.cell_type == "markdown")
        assert re.match(rf"# {path.name[:2]} · .*\n\n\*\*.*\?\*\*", prose)
        assert "## Recap" in prose
        assert not following or f"({following.name})" in cells[-1].source
        for link in re.findall(r"\]\((?!http)(.*?)\)", prose):
            assert (path.parent / link).suffix == ".ipynb" and (
                path.parent / link
            ).exists()


@pytest.mark.slow
@every_lesson
def test_running_each_cell_twice_changes_nothing(path, tmp_path):
    def text(cell):
        return [o.get("text") or o.data["text/plain"] for o in cell.outputs]

    stored = code_cells(path)
    twice = [nbformat.v4.new_code_cell(cell.source) for cell in stored for _ in (1, 2)]
    notebook = nbformat.v4.new_notebook(cells=twice)
    NotebookClient(notebook, coalesce_streams=True).execute(cwd=tmp_path)
    for cell, again in zip(stored, notebook.cells[1::2], strict=True):
        assert cell.metadata.get("tags") or text(again) == text(cell), cell.source
    assert not list(tmp_path.iterdir())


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
    notebook = nbformat.read(LESSONS[int(lesson)], 4)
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

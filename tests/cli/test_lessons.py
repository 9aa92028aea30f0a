import os
from pathlib import Path

import nbformat
import pytest
from jupyter_server.services.contents.filemanager import FileContentsManager
from nbformat.sign import NotebookNotary
from nbformat.v4 import new_code_cell, new_output

from tinyw2v.cli import lessons
from tinyw2v.cli.lessons import (
    default_folder,
    learners_copy,
    shipped_notebooks,
)
from tinyw2v.cli.main import main

FIRST = "00_start_here.ipynb"


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def shipped():
    return {path.name: learners_copy(path) for path in shipped_notebooks()}


@pytest.fixture
def folder(tmp_path, capsys):
    main(["--no-launch"])
    capsys.readouterr()
    return tmp_path / "tinyw2v-lessons"


def test_every_notebook_of_the_checkout_is_shipped():
    notebooks = Path(__file__).parents[2] / "notebooks"
    assert list(shipped()) == sorted(path.name for path in notebooks.glob("*.ipynb"))
    assert shipped_notebooks()[0].name == FIRST


@pytest.mark.parametrize("name", ["my lessons", "授業 1/単語", "a[1]#%20"])
def test_copies_the_lessons_and_nothing_else(name, tmp_path):
    main([name, "--no-launch"])
    assert contents(tmp_path / name) == shipped()


def test_an_edited_lesson_is_kept_and_is_no_problem(folder, capsys):
    notebook = nbformat.read(folder / FIRST, as_version=4)
    notebook.cells[0].source += " My note."
    nbformat.write(notebook, folder / FIRST)
    before = contents(folder)
    main(["--no-launch"])
    assert contents(folder) == before
    assert len(capsys.readouterr().out.splitlines()) == 1


def test_a_lesson_that_was_only_run_and_saved_is_not_named(folder, capsys):
    notebook = nbformat.read(folder / FIRST, as_version=4)
    notebook.metadata.language_info.version = "3.99"
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.execution_count = 99
            cell.outputs = [new_output("stream", text="new")]
    notebook.cells.append(new_code_cell())
    nbformat.write(notebook, folder / FIRST)
    main(["--no-launch"])
    assert len(capsys.readouterr().out.splitlines()) == 1


@pytest.mark.parametrize(
    "content",
    [b"", b'{"cells": [', b"\x89PNG\xff", b"[]", b"{}", b'{"cells": [{}, 1]}'],
)
def test_a_corrupt_lesson_is_kept_and_named(content, folder, capsys):
    (folder / FIRST).write_bytes(content)
    main(["--no-launch"])
    assert (folder / FIRST).read_bytes() == content
    assert f"{FIRST} cannot be read" in capsys.readouterr().out


@pytest.mark.parametrize("kept", [0, 100], ids=["empty", "cut off"])
def test_after_a_kill_during_a_save_the_advice_restores_the_work(kept, folder, capsys):
    notebook = nbformat.read(folder / FIRST, as_version=4)
    notebook.cells[0].source = "My work."
    nbformat.write(notebook, folder / f".~{FIRST}")
    (folder / FIRST).write_bytes((folder / f".~{FIRST}").read_bytes()[:kept])
    main(["--no-launch"])
    said = capsys.readouterr().out
    assert "Open it in JupyterLab" in said and "rename" not in said
    jupyter = FileContentsManager(root_dir=str(folder))
    jupyter.notary = NotebookNotary(db_file=":memory:", secret=b"test")
    assert jupyter.get(FIRST)["content"].cells[0].source == "My work."
    assert nbformat.read(folder / FIRST, as_version=4).cells[0].source == "My work."


def test_a_deleted_lesson_comes_back(folder, capsys):
    (folder / FIRST).unlink()
    main(["--no-launch"])
    assert contents(folder) == shipped()
    assert "(1 of" in capsys.readouterr().out


@pytest.mark.parametrize("fault", [OSError("No space left"), KeyboardInterrupt()])
def test_a_copy_that_breaks_off_leaves_no_half_lesson(fault, folder, monkeypatch):
    def fail(_):
        raise fault

    (folder / FIRST).unlink()
    before = contents(folder)
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(SystemExit, match="No space left|130"):
        main(["--no-launch"])
    assert contents(folder) == before


def test_a_file_in_place_of_the_folder_is_refused(tmp_path):
    (tmp_path / "notes").write_text("mine")
    with pytest.raises(SystemExit, match="notes is a file, not a folder"):
        main(["notes", "--no-launch"])
    assert contents(tmp_path) == {"notes": b"mine"}


def test_a_copy_lacks_the_outputs_and_the_guards_of_the_prose(folder):
    for path in shipped_notebooks():
        copy, original = nbformat.read(folder / path.name, 4), nbformat.read(path, 4)
        nbformat.validate(copy)
        due = [c for c in original.cells if "prose-check" not in str(c.metadata)]
        for cell in due:
            if cell.cell_type == "code":
                cell.update(outputs=[], execution_count=None)
        assert copy.cells == due


def test_only_a_change_that_a_learner_would_see_dates_a_copy(
    tmp_path, monkeypatch, capsys
):
    def ship(code, guard):
        guard = new_code_cell(guard, metadata={"tags": ["prose-check"]})
        notebook = nbformat.v4.new_notebook(cells=[new_code_cell(code), guard])
        nbformat.write(notebook, tmp_path / FIRST)
        main(["mine", "--no-launch"])
        return capsys.readouterr().out

    monkeypatch.setattr(lessons, "shipped_notebooks", lambda: [tmp_path / FIRST])
    assert "another version" not in ship("a = 1", "assert a")
    assert "assert" not in (tmp_path / "mine" / FIRST).read_text()
    assert "another version" not in ship("a = 1", "assert a == 1")
    assert "another version: 00." in ship("a = 2", "assert a")


@pytest.mark.parametrize(
    ("name", "below"), [("tinyw2v-lessons", ""), ("tinyw2v-lessons", "a"), ("my", "")]
)
def test_inside_a_folder_of_lessons_that_one_is_used(
    name, below, tmp_path, monkeypatch
):
    main([name, "--no-launch"])
    (tmp_path / name / below).mkdir(exist_ok=True)
    before = set(tmp_path.rglob("*"))
    (tmp_path / name / FIRST).unlink()
    monkeypatch.chdir(tmp_path / name / below)
    main(["--no-launch"])
    assert set(tmp_path.rglob("*")) == before


def test_the_originals_and_a_stray_lesson_are_no_learners_folder(tmp_path, monkeypatch):
    (tmp_path / FIRST).touch()
    for here in tmp_path, shipped_notebooks()[0].parent:
        monkeypatch.chdir(here)
        assert default_folder() == here / "tinyw2v-lessons"


def test_other_notebooks_in_the_folder_are_left_alone(folder):
    for name in "03_gone", "00_start_here-Copy1", "notes":
        (folder / f"{name}.ipynb").write_text("mine")
    before = contents(folder)
    main(["--no-launch"])
    assert contents(folder) == before


@pytest.mark.parametrize("method", ["open", "mkdir"])
def test_a_read_only_folder_is_named_as_such(method, monkeypatch):
    real = getattr(Path, method)

    def refuse(path, *args, **kwargs):  # as root, no mode bits would stop us
        if "mine" in path.parts:
            raise PermissionError(13, "Permission denied", str(path))
        return real(path, *args, **kwargs)

    monkeypatch.setattr(Path, method, refuse)
    with pytest.raises(SystemExit, match="mine: .* read-only") as stop:
        main(["mine", "--no-launch"])
    assert ".part" not in str(stop.value)

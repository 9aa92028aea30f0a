"""A folder that an earlier release made, with a learner's work in it, meets today's."""

import json
import subprocess
import sys
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import nbformat
import pytest
from nbclient import NotebookClient

from tinyw2v.cli.lessons import for_learners, shipped_notebooks
from tinyw2v.cli.main import main
from tinyw2v.cli.progress import saved_verdicts

RELEASES = {"0.2.0": "263d21b", "0.3.0": "3fe1903", "0.4.0": "e23f349"}
EXERCISE = "snapshot"  # of lesson 04, which has changed since each release


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def sources(path):
    return [cell.source for cell in for_learners(nbformat.read(path, 4).cells)]


def unpack(release):
    archive = subprocess.check_output(
        ["git", "archive", "--format=zip", RELEASES[release]],
        cwd=Path(__file__).parents[2],
    )
    ZipFile(BytesIO(archive)).extractall("old")


def with_the_old_release(code):
    return subprocess.check_output([sys.executable, "-c", code], text=True)


@pytest.mark.slow
def test_each_correct_verdict_of_0_2_0_is_known_by_its_words(tmp_path, monkeypatch):
    """They have no name. So an exercise's `why` may be reworded, but not replaced."""
    unpack("0.2.0")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "old"))
    whys = json.loads(
        with_the_old_release(
            "import json; from tinyw2v.exercises.catalogue import EXERCISES as E\n"
            "print(json.dumps({name: E[name].why for name in E}))"
        )
    )
    assert len(whys) > 30
    source = "\n".join(f'check("{name}", answer)' for name in whys)
    for name, why in whys.items():
        outputs = [{"text": f"Correct. {why}"}]
        cell = {"cell_type": "code", "source": source, "outputs": outputs}
        assert [n for n, state in saved_verdicts(cell) if state == "correct"] == [name]


@pytest.mark.slow
@pytest.mark.parametrize("release", RELEASES)
def test_nothing_is_lost_and_the_message_leads_to_the_new_lessons(
    release, tmp_path, monkeypatch, capsys
):
    unpack(release)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "old"))
    with_the_old_release("from tinyw2v.cli.main import main; main(['--no-launch'])")
    folder = tmp_path / "tinyw2v-lessons"
    (lesson,) = folder.glob("04_*")
    notebook = nbformat.read(lesson, 4)
    stub = next(c for c in notebook.cells if f'check("{EXERCISE}"' in c.source)
    stub.source = with_the_old_release(
        f"from tinyw2v.exercises import solution; print(solution('{EXERCISE}').code)"
    )
    nbformat.write(NotebookClient(notebook).execute(), lesson)
    (folder / "my notes.txt").write_text("mine")
    before = contents(folder)

    main(["--no-launch"])
    said = capsys.readouterr().out
    shipped = {path.name for path in shipped_notebooks()}
    assert before.items() <= contents(folder).items()
    assert contents(folder).keys() == shipped | before.keys()
    assert len(said.splitlines()) <= 5
    changed = [
        path.stem[:2] if path.stem[:2].isdigit() else path.stem
        for path in shipped_notebooks()
        if path.name in before
        and sources(path) != sources(f"old/notebooks/{path.name}")
    ]
    assert f"version: {', '.join(changed)}." in " ".join(said.split())

    # Each piece of advice gives today's lesson, and the answer still counts.
    lesson.rename(folder / "04 with my answers.ipynb")
    main(["--no-launch"])
    changed.remove("04")
    assert f"version: {', '.join(changed)}." in " ".join(
        capsys.readouterr().out.split()
    )
    main([said.split()[-1], "--no-launch"])
    assert "another version" not in capsys.readouterr().out
    assert lesson.read_bytes() == Path(said.split()[-1], lesson.name).read_bytes()
    main(["--progress"])
    rows = capsys.readouterr().out.splitlines()
    assert next(row for row in rows if row.endswith(lesson.stem)).split()[0] == "1"

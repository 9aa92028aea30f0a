"""Where Graphviz, PyTorch or a model is missing: how the course stops, and pytest."""

import os
import shlex
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from types import SimpleNamespace

import nbformat
import pytest
from nbclient import NotebookClient

from tinyw2v import extras
from tinyw2v.cli import server
from tinyw2v.cli.main import main

ROOT = Path(__file__).parents[1]
HIDE_TORCH = "import sys; sys.modules['torch'] = None"
PASSES = "assert 1 + 1 == 2"
DRAWS = "import numpy as np; from tinyw2v.viz import draw; draw(a=np.ones(2)).svg"
posix = pytest.mark.skipif(os.name != "posix", reason="its programs are shell scripts")


def first_cells(lesson, count):
    (path,) = ROOT.glob(f"notebooks/{lesson}_*.ipynb")
    cells = nbformat.read(path, 4).cells
    return [cell.source for cell in cells if cell.cell_type == "code"][:count]


def notebook(*sources):
    kernel = {"name": "python3", "display_name": "Python 3"}
    cells = list(map(nbformat.v4.new_code_cell, sources))
    return nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})


def only_message(*sources):
    """All that these cells show, which must be an error with no traceback."""
    run = NotebookClient(notebook(*sources), allow_errors=True).execute()
    (output,) = [output for cell in run.cells for output in cell.outputs]
    (message,) = output.traceback
    return message


def program(path, script=""):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)


def torch_command():
    with pytest.raises(extras.Unavailable) as stop, extras.torch_extra():
        raise ModuleNotFoundError("No module named 'torch'")
    return str(stop.value).splitlines()[-1]


@pytest.fixture
def no_libraries(tmp_path, monkeypatch):
    """pygraphviz fails as on a Linux with no desktop, here and in new processes."""
    (tmp_path / "pygraphviz.py").write_text("raise ImportError('libgobject-2.0.so.0')")
    monkeypatch.delitem(sys.modules, "pygraphviz", raising=False)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)


def run_pytest(folder, required):
    shutil.copy(ROOT / "conftest.py", folder)
    command = [sys.executable, "-m", "pytest", "--nbval", "-ra"]
    command += ["--continue-on-collection-errors"]
    env = os.environ | {"TINYW2V_REQUIRE_TORCH": "1" if required else ""}
    run = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)
    return run.stdout


def test_without_its_libraries_only_a_graph_stops(no_libraries):
    others = "from tinyw2v import viz; svg = viz.plot_bars({'a': 1}, 'count').svg"
    widgets = "import tinyw2v.viz.widgets, tinyw2v.exercises"
    with pytest.raises(extras.Unavailable, match="libgobject") as stop:
        extras.require_graphviz()
    assert only_message(others, widgets, DRAWS) == str(stop.value)


@posix
@pytest.mark.parametrize(
    ("programs", "ending"),
    [
        (["apt-get"], "\napt update && apt install graphviz"),
        (["apt-get", "sudo"], "\nsudo apt update && sudo apt install graphviz"),
        (["dnf", "sudo"], "install your system's package `graphviz`."),
    ],
)
def test_without_its_libraries_jupyterlab_is_not_opened(
    programs, ending, no_libraries, tmp_path, monkeypatch
):
    for name in programs:
        program(tmp_path / name)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(server, "launch", lambda *_: pytest.fail("it was opened"))
    with pytest.raises(SystemExit) as stop:
        main([str(tmp_path / "mine")])
    assert stop.value.code.endswith(ending)


@pytest.mark.parametrize("lesson", [13, 14])
def test_without_pytorch_a_lesson_stops_at_a_sentence_and_a_command(lesson):
    sentence, command = only_message(HIDE_TORCH, *first_cells(lesson, 1)).split("\n\n")
    assert ". " not in sentence and "\n" not in command
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    due = ["--torch-backend", "cpu", *project["optional-dependencies"]["torch"]]
    assert shlex.split(command)[-4:] == due


@posix
@pytest.mark.parametrize("route", ["pip", "the README's uv", "uv run", "uv on PATH"])
def test_the_command_for_pytorch_names_the_running_python(route, tmp_path, monkeypatch):
    clone = tmp_path / "Ann's $5 授業"
    python = clone / ".venv/bin/python"
    installer = {
        "pip": python,
        "the README's uv": clone / ".uv/bin/uv",
        "uv run": clone / "elsewhere/uv",
        "uv on PATH": tmp_path / "uv",
    }[route]
    program(installer, 'printf "%s\\n" "$@"')
    with monkeypatch.context() as patch:
        patch.setattr(sys, "executable", str(python))
        patch.setattr(sys, "prefix", str(clone / ".venv"))
        patch.setattr(extras, "find_spec", lambda _: route == "pip")
        patch.setenv("UV", str(installer) if route == "uv run" else "")
        command = torch_command()
    env = {"PATH": str(tmp_path)}
    given = subprocess.check_output(command, shell=True, env=env, text=True)
    with_pip = "-m pip install uv -m uv pip install".split()
    due = with_pip if route == "pip" else ["pip", "install", "--python", str(python)]
    assert given.splitlines()[:-4] == due


@pytest.mark.parametrize(
    ("has_pip", "start"),
    [
        (True, "& {0} -m pip install uv; & {0} -m uv pip install --torch-backend"),
        (False, "& 'C:\\my uv.exe' pip install --python {0} --torch-backend"),
    ],
)
def test_on_windows_the_command_is_for_powershell(has_pip, start, monkeypatch):
    windows = SimpleNamespace(
        platform="win32", executable=r"C:\Ann's $5\python.exe", prefix="nowhere"
    )
    monkeypatch.setattr(extras, "sys", windows)
    monkeypatch.setattr(extras, "find_spec", lambda _: has_pip)
    monkeypatch.setenv("UV", r"C:\my uv.exe")
    assert torch_command().startswith(start.format(r"'C:\Ann''s $5\python.exe'"))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("required", "summary"),
    [(False, "1 failed, 2 passed, 5 skipped"), (True, "3 failed, 3 passed, 1 skipped")],
)
def test_pytest_skips_for_pytorch_unless_it_is_required(required, summary, tmp_path):
    stops = notebook(HIDE_TORCH, *first_cells(13, 1), PASSES)
    nbformat.write(stops, tmp_path / "stops.ipynb")
    nbformat.write(notebook("import absent", PASSES), tmp_path / "with_a_fault.ipynb")
    start = f"{HIDE_TORCH}; import pytest\n"
    (tmp_path / "test_file.py").write_text(start + "pytest.importorskip('torch')")
    (tmp_path / "test_functions.py").write_text(
        start + "def test_torch(): pytest.importorskip('torch')\n"
        "def test_other(): pytest.importorskip('absent')"
    )
    output = run_pytest(tmp_path, required)
    assert summary in output and ("1 error" in output) == required, output
    assert "This lesson needs PyTorch" in output


@pytest.mark.slow
def test_pytest_does_not_skip_for_graphviz(no_libraries, tmp_path):
    nbformat.write(notebook(DRAWS), tmp_path / "draws.ipynb")
    output = run_pytest(tmp_path, required=False)
    assert "1 failed" in output and "libgobject" in output

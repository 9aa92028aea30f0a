"""Install the course outside the checkout, unpack the lessons and run them all.

python .ci/check_install.py wheel    from a wheel built here
python .ci/check_install.py git      from this repository's last commit, by its URL
"""

import argparse
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

ROOT = Path(__file__).resolve().parents[1]
LESSONS = {path.name: path.read_bytes() for path in ROOT.glob("notebooks/[0-9]*.ipynb")}


def run(*command: str | Path, cwd: Path) -> None:
    subprocess.run(command, cwd=cwd, check=True)


def build_wheel(folder: Path) -> Path:
    run("uv", "build", "--quiet", "--out-dir", folder, cwd=ROOT)
    (wheel,) = folder.glob("*.whl")
    with ZipFile(wheel) as archive:
        packed = {name for name in archive.namelist() if ".dist-info/" not in name}
    due = {path.relative_to(ROOT).as_posix() for path in ROOT.glob("tinyw2v/**/*.py")}
    due |= {f"tinyw2v/lessons/{name}" for name in LESSONS}
    assert packed == due, f"stray: {packed - due}; missing: {due - packed}"
    return wheel


def check(route: str, home: Path) -> None:
    source = build_wheel(home) if route == "wheel" else f"git+{ROOT.as_uri()}"
    venv, lessons = home / "venv", home / "私の lessons"
    programs = venv / ("Scripts" if sys.platform == "win32" else "bin")
    run("uv", "venv", "--quiet", "--python", sys.executable, venv, cwd=home)
    run("uv", "pip", "install", "--quiet", "--python", venv, source, cwd=home)

    run(programs / "tinyw2v", lessons, "--no-launch", cwd=home)
    unpacked = {path.name: path.read_bytes() for path in lessons.iterdir()}
    assert unpacked == LESSONS, "the unpacked lessons are not those in notebooks/"

    run(programs / "tinyw2v", "--handouts", "handouts", cwd=home)
    assert len(list(home.glob("handouts/*.html"))) == len(LESSONS)

    shutil.copy(ROOT / "conftest.py", lessons)  # says what nbval compares
    run(programs / "pytest", "--quiet", "--nbval", "--nbval-current-env", cwd=lessons)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("route", choices=["wheel", "git"])
    with TemporaryDirectory(prefix="単語 の 授業 ") as home:
        check(parser.parse_args().route, Path(home))

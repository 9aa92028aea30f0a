"""Install the course outside the checkout as a learner would, and use it.

python .ci/check_install.py readme   the README's first block, with Debian's Python
python .ci/check_install.py bare     the README on a minimal Debian, which needs root
python .ci/check_install.py wheel    from a wheel built here
python .ci/check_install.py torch    from that wheel, with the extra for PyTorch
python .ci/check_install.py git      from this repository's last commit, by its URL
"""

import argparse
import os
import re
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import ProxyHandler, build_opener
from zipfile import ZipFile

ROOT = Path(__file__).resolve().parents[1]
NOTEBOOKS = {path.name for path in ROOT.glob("notebooks/*.ipynb")}
UV = os.environ.get("UV", "uv")  # `uv run` sets it, and need not be on PATH
CPU_BUILD = "torch==2.13.0+cpu"
TORCH_LESSONS = ["13_pytorch.ipynb", "14_language_model.ipynb"]
TORCH_TESTS = (
    "torch or tensors or lesson13 or language_model or extras or test_13 or test_14"
    " or (released and (-13] or -14]))"  # learners' old copies of the two lessons
)
# What runs after these words has its own mounts, which no other process can see, and
# ends when we end. So nothing is ever left mounted in a folder that we delete.
APART = "setpriv --pdeathsig KILL unshare --mount --pid --fork --kill-child".split()


def run(*command: str | Path, cwd: Path, env: dict[str, str] | None = None) -> None:
    subprocess.run(command, cwd=cwd, env=env, check=True)


def copy_repository(target: Path) -> None:
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listing, cwd=ROOT, text=True).split("\0")[:-1]:
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, target / name)


def readme_lines(block: int) -> list[str]:
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    lines = re.findall(r"```sh\n(.*?)```", readme, re.DOTALL)[block].splitlines()
    # A Mac's zsh and Windows' cmd would hand a pasted comment to the program.
    assert not any("#" in line for line in lines)
    return lines


def check_readme(home: Path) -> None:
    """Type each line into a new copy of the repository, with only the system's PATH."""
    copy_repository(home)
    env = os.environ | {"PATH": "/usr/bin:/bin", "BROWSER": "true", "JUPYTER_PORT": "0"}
    env["UV_PYTHON_PREFERENCE"] = "only-system"
    for name in "UV_PROJECT_ENVIRONMENT", "VIRTUAL_ENV", "PYTHONPATH":
        env.pop(name, None)
    packages = ["/usr/bin/python3", "-m", "pip", "list"]
    before = subprocess.check_output(packages, env=env)

    first_day, test = readme_lines(0)
    assert test.endswith("pytest --nbval")
    open_the_course(["bash", "-c", first_day], home, env)
    assert "home = /usr/bin\n" in (home / ".venv/pyvenv.cfg").read_text()
    assert not list(home.glob(".venv/lib/*/site-packages/torch"))
    run("bash", "-c", test, cwd=home, env=env)
    assert subprocess.check_output(packages, env=env) == before


def build_minimal_debian(root: Path) -> dict[str, str]:
    """Gives its programs' environment, in which they reach packages as we do."""
    build = [*APART, "debootstrap", "--variant=minbase", "bookworm", str(root)]
    if subprocess.run(build, stdout=subprocess.DEVNULL).returncode != 0:
        shutil.rmtree(root, ignore_errors=True)
        run(*build, cwd=ROOT)  # debootstrap gives up at one failed download
    shutil.copy("/etc/hosts", root / "etc")
    shutil.copy("/etc/ssl/certs/ca-certificates.crt", root / "etc/trusted.crt")
    network = re.compile(r".*_PROXY$|(PIP|UV)_.*(INDEX|TIMEOUT)", re.IGNORECASE)
    env = {name: value for name, value in os.environ.items() if network.match(name)}
    env |= {"SSL_CERT_FILE": "/etc/trusted.crt", "PIP_CERT": "/etc/trusted.crt"}
    env |= {"PATH": "/usr/sbin:/usr/bin:/sbin:/bin", "HOME": "/root"}
    env |= {"DEBIAN_FRONTEND": "noninteractive", "OPENBLAS_NUM_THREADS": "1"}
    return env | {"JUPYTER_PORT": "0"}


def check_bare(home: Path) -> None:
    """A Debian with no desktop, no fonts and no Python, as on a server."""
    root = home / "debian"
    env = build_minimal_debian(root)
    copy_repository(root / "course")
    shell = [*APART, "--mount-proc", f"--root={root}", "--wd=/course", "bash", "-c"]

    def enter(line: str, status: int = 0) -> str:
        print("$", line, flush=True)
        output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        done = subprocess.run(
            [*shell, line], env=env, input=b"y\n", timeout=1800, **output
        )
        said = done.stdout.decode(errors="replace")
        assert done.returncode == status, said
        return said

    first_day, test = readme_lines(0)
    (later,), (prepare,) = readme_lines(1), readme_lines(2)

    # First without Graphviz: only what draws a graph stops, and names what mends it.
    enter(prepare.replace(" graphviz", ""))
    mend = enter(first_day, status=1).splitlines()[-1]
    enter(f"{later} --handouts site")
    enter(f"{test} notebooks/01_*")
    assert mend in enter(f"{test} notebooks/04_*", status=1)
    assert "apt install graphviz" in mend
    enter(mend)
    open_the_course([*shell, first_day], home, env)

    # Then the README's own line, and a second day on which no package can be fetched.
    enter(prepare)
    with socket.socket() as deaf:  # bound, but not listening
        deaf.bind(("127.0.0.1", 0))
        proxy = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        env |= {"https_proxy": proxy, "HTTPS_PROXY": proxy}
        open_the_course([*shell, later], home, env)
        print(enter(f"{test} --quiet notebooks/00_* notebooks/04_*"))


def open_the_course(command: list[str], home: Path, env: dict[str, str]) -> None:
    """Start JupyterLab, fetch the page that it names, and stop it."""
    log = home / "start.log"
    with log.open("wb") as file:
        shell = subprocess.Popen(command, cwd=home, env=env, stdout=file, stderr=file)
    try:
        deadline = time.monotonic() + 900
        address = r"(http://127\.0\.0\.1:\d+)/lab/tree/00_\S+(\?token=\w+)\s"
        while not (found := re.search(address, log.read_text(errors="replace"))):
            assert shell.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.5)
        fetch = build_opener(ProxyHandler({})).open
        assert b"JupyterLab" in fetch(found[0].strip(), timeout=60).read()
        with fetch(f"{found[1]}/api/kernelspecs/python3{found[2]}", timeout=60) as spec:
            assert b'"curve"' in spec.read(), "this kernel would not be encrypted"
        fetch(f"{found[1]}/api/shutdown{found[2]}", data=b"", timeout=60).close()
        assert shell.wait(timeout=60) == 0
    finally:
        shell.terminate()


def build_wheel(folder: Path) -> Path:
    run(UV, "build", "--quiet", "--out-dir", folder, cwd=ROOT)
    (wheel,) = folder.glob("*.whl")
    with ZipFile(wheel) as archive:
        packed = {name for name in archive.namelist() if ".dist-info/" not in name}
        packed = {name for name in packed if ".data/" not in name}
    files = [p for p in ROOT.glob("tinyw2v/**/*.*") if "__pycache__" not in p.parts]
    due = {path.relative_to(ROOT).as_posix() for path in files}
    due |= {f"tinyw2v/lessons/{name}" for name in NOTEBOOKS}
    assert packed == due, f"stray: {packed - due}; missing: {due - packed}"
    return wheel


def check_package(route: str, home: Path) -> None:
    source = f"git+{ROOT.as_uri()}" if route == "git" else str(build_wheel(home))
    venv, lessons = home / "venv", home / "私の lessons"
    programs = venv / ("Scripts" if sys.platform == "win32" else "bin")
    run(UV, "venv", "--quiet", "--seed", "--python", sys.executable, venv, cwd=home)
    options = ["--quiet", "--python", str(venv)]
    if route == "torch":
        source += "[torch]"
        # pip's configuration may offer a CPU build. If not, uv fetches PyTorch's own.
        pip = [programs / "python", "-m", "pip", "install", "--quiet", CPU_BUILD]
        if subprocess.run(pip, capture_output=True).returncode != 0:
            options += ["--torch-backend", "cpu"]
    run(UV, "pip", "install", *options, source, cwd=home)
    assert not list(venv.glob("lib/*/site-packages/nvidia")), "this is a CUDA build"

    assert (venv / "etc/jupyter/jupyter_server_config.d/tinyw2v.json").is_file()

    run(programs / "tinyw2v", lessons, "--no-launch", cwd=home)
    assert {path.name for path in lessons.iterdir()} == NOTEBOOKS
    run(programs / "tinyw2v", "--progress", lessons, cwd=home)

    run(programs / "tinyw2v", "--handouts", "site", cwd=home)
    pages = {f"{path.stem}.ipynb" for path in home.glob("site/*.html")}
    assert pages == NOTEBOOKS | {"index.ipynb"}

    # The lecture uses every kind of picture, the widgets and the corpus.
    copies = TORCH_LESSONS if route == "torch" else ["lecture.ipynb"]
    pytest = programs / "python", "-m", "pytest", "--quiet", "--nbval-current-env"
    run(*pytest, "--nbval-lax", *copies, cwd=lessons)
    if route == "torch":  # then the originals, whose stored outputs are compared
        env = os.environ | {"TINYW2V_REQUIRE_TORCH": "1"}
        chosen = "-m", "", "-k", TORCH_TESTS, "--ignore", "tests/browser"
        run(*pytest, "--nbval", *chosen, cwd=ROOT, env=env)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("route", choices=["readme", "bare", "wheel", "torch", "git"])
    route = parser.parse_args().route
    # A learner's path may have spaces and any letters, but debootstrap's may not.
    prefix = "" if route == "bare" else "単語 の 授業 "
    with TemporaryDirectory(prefix=prefix) as home:
        if route == "readme":
            check_readme(Path(home))
        elif route == "bare":
            check_bare(Path(home))
        else:
            check_package(route, Path(home))

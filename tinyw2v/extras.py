"""Stop at one sentence, and the command that helps, when something is not installed."""

import logging
import os
import shlex
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from shutil import which
from textwrap import shorten

MODEL_FILES = "config.json", "tokenizer.json", "model.safetensors"


class Unavailable(Exception):
    """A lesson cannot go on. It ends Run All like any error, but has no traceback."""

    def _render_traceback_(self) -> list[str]:
        """IPython shows these lines in place of a traceback."""
        return [str(self)]


def require_graphviz() -> None:
    """pygraphviz's wheel takes GLib and X11 from the system, and a server lacks them.

    The system's own package of Graphviz brings them all.
    """
    try:
        import pygraphviz  # noqa: F401
    except ImportError as error:
        sudo = "sudo " if which("sudo") else ""
        advice = "install your system's package `graphviz`."
        if which("apt-get"):
            advice = f"run this in a terminal:\n\n{sudo}apt update && "
            advice += f"{sudo}apt install graphviz"
        problem = f"Graphviz, which draws the diagrams, cannot load ({error})"
        raise Unavailable(f"{problem}, so {advice}") from error


@contextmanager
def torch_extra() -> Iterator[None]:
    """For the imports of packages that only the extra `torch` installs."""
    try:
        yield
    except ModuleNotFoundError as error:
        terminal = "PowerShell" if sys.platform == "win32" else "a terminal"
        raise Unavailable(
            "This lesson needs PyTorch and transformers (950 MB), so run this in "
            f"{terminal}, and then restart the kernel:\n\n{_torch_command()}"
        ) from error


def _torch_command() -> str:
    """Always with uv: on Linux, pip would take the CUDA build, a download of 3 GB."""
    python = _quoted(sys.executable)
    # JupyterLab's terminal on Windows is PowerShell. It needs & to run a quoted path,
    # and its version 5 has no &&.
    run, then = ("& ", ";") if sys.platform == "win32" else ("", " &&")
    if find_spec("pip"):
        install = (
            f"{run}{python} -m pip install uv{then} {run}{python} -m uv pip install"
        )
    else:  # uv made this environment, and the README puts uv in a folder beside it
        beside = which("uv", path=Path(sys.prefix).parent / ".uv" / "bin")
        uv = _quoted(os.environ.get("UV") or beside or "uv")
        install = f"{run}{uv} pip install --python {python}"
    return f'{install} --torch-backend cpu "torch>=2.13,<2.17" "transformers>=5.27,<6"'


def _quoted(path: str) -> str:
    if sys.platform == "win32":
        return "'" + path.replace("'", "''") + "'"
    return shlex.quote(path)


def model_folder(name: str) -> Path:
    """Where a model of Hugging Face's hub is on disk. The first call downloads it."""
    import huggingface_hub as hub
    from IPython.display import clear_output

    paths = [hub.try_to_load_from_cache(name, file) for file in MODEL_FILES]
    if not all(isinstance(path, str) for path in paths):
        with model_download():
            hub.model_info(name, timeout=15)  # a download would retry for minutes
            hub.utils.enable_progress_bars()
            paths = [hub.hf_hub_download(name, file) for file in MODEL_FILES]
        clear_output()  # a saved notebook cannot show the bars again
    return Path(str(paths[0])).parent


@contextmanager
def model_download() -> Iterator[None]:
    """For fetching a model, without the hub's notes on retries and accounts."""
    logging.disable(logging.WARNING)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except Exception as error:  # a network's sign-in page, for one, gives a ValueError
        cause = shorten(f"{type(error).__name__}: {error}", 400)
        raise Unavailable(
            f"The model could not be downloaded. The error was:\n\n{cause}\n\n"
            "If that does not name the cause, check in a browser that you are online. "
            "Then run this cell again."
        ) from error
    finally:
        logging.disable(logging.NOTSET)

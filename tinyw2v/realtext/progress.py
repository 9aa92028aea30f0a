"""A tqdm progress bar that suits both a terminal and a notebook."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

FORMAT = "{percentage:3.0f}%|{bar:20}| {elapsed}<{remaining}{postfix}"


class _Output:
    """One output of a cell, rewritten in place: a title, with the bar below it.

    tqdm's own choices are stderr, which a notebook shows in red, and a widget,
    which reads "model not found" once the notebook is opened again.
    """

    encoding = "utf-8"

    def __init__(self, title: str) -> None:
        from IPython.display import display

        self.title = title
        self.handle = display({"text/plain": title}, raw=True, display_id=True)

    def write(self, bar: str) -> None:
        text = f"{self.title}\n{bar.strip()}".strip()
        self.handle.update({"text/plain": text}, raw=True)


@contextmanager
def progress_bar(title: str, total: float, show: bool) -> Iterator[Any]:
    """A tqdm bar. In a notebook only the title stays, the same after every run."""
    from tqdm import tqdm

    shell = "IPython" in sys.modules and sys.modules["IPython"].get_ipython()
    if show and hasattr(shell, "kernel"):
        place = {"file": _Output(title), "leave": False, "bar_format": FORMAT}
    else:
        place = {"desc": title, "bar_format": "{desc} " + FORMAT}
    with tqdm(total=total, disable=not show, mininterval=0.25, **place) as bar:
        yield bar

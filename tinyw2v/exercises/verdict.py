"""Verdicts, hints and solutions, as a notebook and a terminal show them."""

import re
import sys
import textwrap
from dataclasses import dataclass, field
from html import escape
from typing import Literal

# A sign and a word carry the status. The page's own text colour and a see-through
# ground suit both the light and the dark theme.
LOOKS = {
    "not attempted": ("○ Not attempted.", "128, 128, 128"),
    "wrong": ("✗ Not right yet.", "230, 159, 0"),
    "correct": ("✓ Correct.", "0, 158, 115"),
}


@dataclass(repr=False)
class Verdict:
    """`message` is the diagnosis. The fields after `name` are its evidence."""

    status: Literal["not attempted", "wrong", "correct"]
    message: str
    name: str = ""
    error: str = ""
    given: str = ""
    returned: str = ""
    what: str = ""
    expected: str = ""
    actual: str = ""
    _shown_in_cell: int | None = field(default=None, compare=False)

    def show(self) -> None:
        _show_once(self, {"text/plain": repr(self), "text/html": self._repr_html_()})

    _ipython_display_ = show  # what Jupyter calls for the last value of a cell

    def __bool__(self) -> bool:
        return self.status == "correct"

    def __repr__(self) -> str:
        label = f"[{self.name}] " if self.name else ""  # `--progress` reads this
        lines = [f"{self.status.capitalize()}. {label}{self.message}"]
        for row in self._evidence():
            for title, text in row.items():
                lines += [f"{title}:", textwrap.indent(text, "    ")]
        return "\n".join([*lines, self._help()]).strip()

    def _repr_html_(self) -> str:
        heading, colour = LOOKS[self.status]
        name = escape(self.name)
        label = f'<small style="float: right; margin-left: 16px">{name}</small>'
        html = f"<div>{label}<b>{heading}</b> {_prose(self.message)}</div>"
        for row in self._evidence():
            blocks = "".join(_block(title, text) for title, text in row.items())
            html += f"<div>{blocks}</div>"
        if advice := _prose(self._help()):
            html += f'<div class="notebook-only" style="margin-top: 6px">{advice}</div>'
        return (
            f'<div style="border-left: 5px solid rgb({colour}); padding: 8px 12px; '
            f'background-color: rgba({colour}, 0.1); line-height: 1.5">{html}</div>'
        )

    def _evidence(self) -> list[dict[str, str]]:
        """Rows of titled texts. The texts of one row stand side by side."""
        rows = [{"Error": self.error}, {"Input": self.given}]
        rows.append({"Your code returned": self.returned})
        rows.append({f"Expected ({self.what})": self.expected, "Yours": self.actual})
        return [row for row in rows if any(row.values())]

    def _help(self) -> str:
        if self.status == "correct" or not self.name:
            return ""
        return f'Stuck? Run `hint("{self.name}")`, or `solution("{self.name}")`.'


def _prose(text: str) -> str:
    """Our own sentences, with `code` in backticks. A learner's text never gets here."""
    return re.sub("`(.*?)`", r"<code>\1</code>", escape(text, quote=False))


def _block(title: str, text: str) -> str:
    """The arguments of an input stand side by side, as far as they fit."""
    beside = "display: inline-block; vertical-align: top; max-width: 100%"
    style = f"{beside}; margin: 2px 32px 2px 0; background-color: transparent"
    parts = re.split(r"\n(?=\S)", text) if title == "Input" else [text]
    body = "".join(f'<pre style="{style}">{escape(part)}</pre>' for part in parts)
    heading = f'<div style="margin-right: 32px"><i>{_prose(title)}</i></div>'
    return f'<div style="{beside}; margin-top: 8px">{heading}{body}</div>'


@dataclass(repr=False)
class Note:
    """A hint or a solution: some sentences, and perhaps the code of a cell."""

    text: str
    code: str = ""
    _shown_in_cell: int | None = field(default=None, compare=False)

    def show(self) -> None:
        listing = f"\n\n```python\n{self.code}\n```" if self.code else ""
        forms = {"text/plain": repr(self), "text/markdown": self.text + listing}
        _show_once(self, forms)

    _ipython_display_ = show

    def __repr__(self) -> str:
        return f"{self.text}\n\n{self.code}".strip()


def _show_once(item: Verdict | Note, forms: dict[str, str]) -> None:
    """In a notebook, display it now, and not again as the last value of the cell."""
    ipython = sys.modules.get("IPython")  # slow to load, and of no use to a script
    if ipython and (shell := ipython.get_ipython()):
        if item._shown_in_cell != shell.execution_count:
            item._shown_in_cell = shell.execution_count
            ipython.display.display(forms, raw=True)

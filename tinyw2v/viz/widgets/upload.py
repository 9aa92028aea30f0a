"""Lesson 10: send text files from the browser, and see what was read."""

from collections.abc import Mapping, Sequence
from typing import Any

import ipywidgets as widgets

from tinyw2v.realtext.reading import text_from_bytes
from tinyw2v.viz.picture import Picture
from tinyw2v.viz.sheet import WIDTH, Sheet, shorten, text_width
from tinyw2v.viz.style import GREY
from tinyw2v.viz.widgets.panel import Panel

# Jupyter's server drops a larger message before Python hears of it.
LIMIT = "Up to 10 MB in all. A larger upload never arrives: read it by its path."
Files = Sequence[Mapping[str, Any]]


class TextUpload(Panel):
    """An upload button. The files are read as read_text reads, and never stored."""

    def __init__(self) -> None:
        button = widgets.FileUpload(description="Upload text", multiple=True)
        button.layout.width = "180px"
        super().__init__(_preview, files=button)

    @property
    def text(self) -> str:
        """The latest upload, or "" before the first. A refused file raises here too."""
        return _read(self.controls["files"].value)


def _read(files: Files) -> str:
    ordered = sorted(files, key=lambda file: file["name"])
    return "\n\n".join(text_from_bytes(bytes(f["content"]), f["name"]) for f in ordered)


def _preview(files: Files) -> Picture:
    """What arrived, with its two ends, where a wrong encoding or a licence shows."""
    sheet = Sheet(108 if files else 54)
    sheet.text(8, 94 if files else 40, LIMIT, size=12, colour=GREY)
    if not files:
        sheet.text(8, 16, "No file uploaded", face="bold")
        return sheet.finish("No file uploaded")
    text = _read(files).strip()
    names = shorten(", ".join(sorted(file["name"] for file in files)), 45)
    title = f"{names}: {len(text):,} characters"
    first, last = " ".join(text[:300].split()), " ".join(text[-300:].split())
    while text_width(first) > WIDTH - 80:
        first = first[:-4] + "…"
    while text_width(last) > WIDTH - 80:
        last = "…" + last[4:]
    sheet.text(8, 16, title, face="bold")
    for y, label, line in (44, "begins", first), (66, "ends", last):
        sheet.text(8, y, label, colour=GREY)
        sheet.text(64, y, line)
    return sheet.finish(f"{title}\nbegins: {first}\nends: {last}")

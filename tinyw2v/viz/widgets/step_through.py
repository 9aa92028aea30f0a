"""Step through a recording: a caption, the source and the diagram, side by side."""

import textwrap
from html import escape
from typing import Any

import ipywidgets as widgets

from tinyw2v.viz.canvas.fonts import MONO, fit
from tinyw2v.viz.canvas.picture import Picture
from tinyw2v.viz.canvas.sheet import WIDTH, Sheet
from tinyw2v.viz.canvas.style import GREY, INK, PALE_BLUE, PALE_GREY, PALE_ORANGE
from tinyw2v.viz.sharing.listing import COLUMNS, Row, listing
from tinyw2v.viz.sharing.trace import Step, Trace
from tinyw2v.viz.widgets.controls import step_controls
from tinyw2v.viz.widgets.frames import Frames

ROOM = "100vh - 170px"  # JupyterLab's pane, less the controls
LOOKS = {  # a fill and a mark for each kind of row
    "title": (PALE_GREY, ""),
    "code": ("white", ""),
    "calling": (PALE_BLUE, "▷"),
    "current": (PALE_ORANGE, "▶"),
}


class StepThrough(widgets.VBox):
    """`telling` is the step that stands for the whole where there is no kernel."""

    def __init__(self, trace: Trace, start: int | None) -> None:
        self.trace = trace
        # Of equals the last: a second write to one array is what a lesson is after.
        best = max(reversed(range(len(trace))), key=lambda i: _interest(trace[i]))
        self.telling = best if start is None else start
        last = len(trace) - 1
        self.slider = widgets.IntSlider(start or 0, 0, last, description="frame")
        # A tall diagram scrolls in here, so the controls stay in sight.
        layout = {"max_height": f"max({ROOM}, 20em)", "overflow": "auto", "margin": "0"}
        self.view = widgets.HTML(layout=layout)
        super().__init__([step_controls(self.slider), self.view])
        self.add_class("tinyw2v-panel")
        self.slider.observe(self.refresh, names="value")
        self.refresh()

    def refresh(self, _change: Any = None) -> None:
        self.view.value = _page(self.trace[self.slider.value])

    def frames(self) -> Frames:
        """Every step, for a web page."""
        labels = [str(index) for index in range(len(self.trace))]
        pages = [_page(step) for step in self.trace]
        return Frames("frame", labels, pages, self.telling, [])

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict, dict]:
        """The live widget, and one step for readers who have no kernel."""
        heading = f"Frame {self.telling} of {len(self.trace) - 1}"
        data, metadata = _still(self.trace[self.telling], heading).still()
        data["text/plain"] = repr(self.trace)
        return super()._repr_mimebundle_(**kwargs) | data, metadata


def step_through(trace: Trace, start: int | None = None) -> StepThrough:
    """A widget that goes back and forth through what `record` returned."""
    if not isinstance(trace, Trace):
        raise TypeError("step_through needs a trace: step_through(record(f, x))")
    if start is None:
        return StepThrough(trace, None)
    if start not in range(-len(trace), len(trace)):
        last = len(trace) - 1
        raise ValueError(f"start is {start!r}, but the frames are 0 to {last}")
    return StepThrough(trace, int(start) % len(trace))


def _interest(step: Step) -> tuple[int, int]:
    """The write that most names see, or else the fullest picture."""
    arrays = step.diagram.scene.arrays.values()
    seen = sum(len(array.paths) for array in arrays if array.name in step.changed)
    return seen, sum(len(array.paths) for array in arrays) * (not seen)


def _page(step: Step) -> str:
    """Its code is as large as a cell's. If it lacks room, the diagram goes below."""
    caption = "".join(f"<div>{escape(sentence)}</div>" for sentence in step.caption)
    picture = step.diagram.picture
    least, most = f"{picture.least_width}px", f"{picture.width / 10:.1f}em"
    size = (
        f"display:block;margin:auto;height:auto;width:100%;min-width:{least};"
        f"max-width:clamp({least},({ROOM} - 1.2em)*"
        f"{picture.width / picture.height:.3f},{most})"
    )
    svg = picture.svg.replace("<svg", f'<svg style="{size}"', 1)
    return (
        '<div class="mathjax_ignore" style="display:flex;flex-wrap:wrap;'
        f"align-items:flex-start;gap:.5em;padding:.5em;background:white;color:{INK};"
        "border:1px solid #ccc;overflow-wrap:anywhere;container-type:inline-size;"
        'font-size:var(--jp-code-font-size,1em)">'
        '<div style="flex:1 1 22em;min-width:0;display:flex;flex-direction:column;'
        "position:sticky;top:0;background:white;"
        f'max-height:min(max({ROOM},20em) - 1.2em,64cqw)">'
        '<div role="status" style="font:1.08em/1.35 sans-serif;min-height:5.7em;'
        f'overflow:auto">{caption}</div>{_source_html(listing(step))}</div>'
        f'<div style="flex:1 1 {least};overflow-x:auto">{svg}</div></div>'
    )


def _source_html(rows: list[Row]) -> str:
    """Where there is little room, all but the marked line shrinks, and scrolls."""
    mark = next((i for i, row in enumerate(rows) if row.kind == "current"), 0)
    shrinks = "flex:0 999 auto;overflow:auto;display:flex;flex-direction:column"
    parts = [
        (rows[:mark], f"{shrinks}-reverse"),  # it then shows its last lines
        (rows[mark : mark + 1], "flex:none"),
        (rows[mark + 1 :], shrinks),
    ]
    return "".join(
        f'<div style="font:1em/1.3 {MONO};white-space:pre-wrap;{style}">'
        f"<div>{''.join(map(_row_html, part))}</div></div>"
        for part, style in parts
    )


def _row_html(row: Row) -> str:
    """The mark stands in the margin, so its width cannot move the line."""
    fill, mark = LOOKS[row.kind]
    if row.kind == "title":
        return f'<div style="background:{fill}"><b>{escape(row.text)}</b></div>'
    style = f"padding-left:{row.indent + 6}ch;text-indent:-4ch"
    if mark:
        style += f";background:{fill};position:relative"
        mark = f'<span style="position:absolute;left:0;text-indent:0">{mark}</span>'
    return f'<div style="{style}">{mark}{escape(row.text) or " "}</div>'


def _still(step: Step, heading: str) -> Picture:
    picture, column = step.diagram.picture, 7 * COLUMNS + 24
    caption = [part for line in step.caption for part in textwrap.wrap(line, COLUMNS)]
    lines = [
        (row.kind, *pair) for row in listing(step) for pair in enumerate(row.wrapped())
    ]
    top = 38 + 18 * len(caption)
    zoom = max(min(1, (WIDTH - column) / picture.width), 0.85)
    height = max(top + 16 * len(lines), zoom * picture.height) + 8
    sheet = Sheet(height, max(WIDTH, column + zoom * picture.width))
    sheet.place(picture.svg, (column + sheet.width - zoom * picture.width) / 2, 4, zoom)
    sheet.text(6, 13, heading, size=12, colour=GREY)
    for i, line in enumerate(caption):
        sheet.text(6, 34 + 18 * i, fit(line, column - 6))
    for i, (kind, part, line) in enumerate(lines):
        (fill, mark), y = LOOKS[kind], top + 16 * i
        sheet.box(4, y, column - 8, 16, fill)
        sheet.text(6, y + 8, "" if part else mark, size=11)
        # Indent by position: a line with Japanese in it has narrower spaces.
        x = 6 if kind == "title" else 19 + 6.9 * (len(line) - len(line.lstrip()))
        text = fit(line.lstrip(), column - 4 - x, 11.5, "code")
        sheet.text(x, y + 8, text, size=11.5, face="code")
    said = " ".join(step.caption)
    return sheet.finish(f"{heading}: {step.line}\n{said}\n{picture.text}")

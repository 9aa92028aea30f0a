"""A notebook's cells in order, with each answer folded away from its question."""

import re
from collections.abc import Iterator
from itertools import takewhile

from markupsafe import Markup
from nbformat import NotebookNode

from tinyw2v.cli.lessons import exercises_checked
from tinyw2v.cli.site.layout import parts
from tinyw2v.cli.site.listings import listing, printed
from tinyw2v.cli.site.outputs import render_output
from tinyw2v.cli.site.prose import Prose
from tinyw2v.cli.site.stored_widgets import is_step_through
from tinyw2v.exercises.catalogue import EXERCISES

QUESTION = re.compile(r"(?m)^\*\*(Predict|Vote|予想)\b")
ANSWER = re.compile(
    r"(?s)\s*<details>\s*<summary>(Answer|答え)</summary>(.*?)</details>"
)
ASIDES = {"notes": "Notes for the speaker", "skip": "Not on the slide"}
Cells = list[NotebookNode]
_join = Markup().join


class Body:
    """The text of one page. `shipped` lessons are nobody's attempt at an exercise."""

    def __init__(self, prose: Prose, shipped: bool) -> None:
        self.prose, self.shipped = prose, shipped
        self.helps: dict[str, tuple[Markup, Markup]] = {}  # hint and solution, by name

    def render(self, cells: Cells) -> Markup:
        if not any(_role(cell) == "slide" for cell in cells):
            return _join(self._lesson(cells))
        slides = _split(cells, "slide", "subslide")
        if all(_role(cell) in ASIDES for cell in slides[0]):  # the title comes first
            slides[:2] = [slides[1] + slides[0]]
        return _join(parts.slide(_join(self._slide(slide))) for slide in slides)

    def _lesson(self, cells: Cells) -> Iterator[Markup]:
        waiting = list(cells)
        while waiting:
            cell = waiting.pop(0)
            yield self._cell(cell)
            if not _asks(cell):
                continue
            trials = list(takewhile(lambda each: each.cell_type == "code", waiting))
            del waiting[: len(trials)]
            folded, summary = Markup(), "Answer"
            for trial in trials:
                yield self._source(trial)
                # A recording gives nothing away until the reader steps through it.
                if any(map(is_step_through, trial.outputs)):
                    yield self._outputs(trial)
                else:
                    folded += self._outputs(trial)
            if waiting and (answer := ANSWER.match(waiting[0].source)):
                summary, text = answer.groups()
                folded += self.prose.markdown(text, waiting[0].get("attachments"))
                rest = waiting[0].source[answer.end() :]
                waiting[0] = NotebookNode(waiting[0], source=rest)
            yield parts.fold(summary, folded, "answer")
            yield from map(self._help, trials)

    def _slide(self, cells: Cells) -> Iterator[Markup]:
        """All that follows a vote is its answer. Notes and skipped cells come last."""
        shown = [cell for cell in cells if _role(cell) not in ASIDES]
        steps = _split(shown, "fragment")
        while steps:
            step = steps.pop(0)
            yield from map(self._cell, step)
            if any(map(_asks, step)):
                later = _join(self._cell(cell) for step in steps for cell in step)
                yield parts.fold("Answer", later, "answer")
                break
        for role, summary in ASIDES.items():
            aside = _join(self._cell(cell) for cell in cells if _role(cell) == role)
            yield parts.fold(summary, aside, f"aside {role}")

    def _cell(self, cell: NotebookNode) -> Markup:
        order = [self._source(cell), self._outputs(cell)]
        return _join(reversed(order) if _is_folded(cell) else order) + self._help(cell)

    def _source(self, cell: NotebookNode) -> Markup:
        if not cell.source.strip():
            return Markup()
        if cell.cell_type == "markdown":
            html = self.prose.markdown(cell.source, cell.get("attachments"))
        else:
            html = (listing if cell.cell_type == "code" else printed)(cell.source)
        if _is_folded(cell):
            summary = "Code" if cell.cell_type == "code" else "More"
            return parts.fold(summary, html, "aside source")
        return html + Markup("\n")

    def _outputs(self, cell: NotebookNode) -> Markup:
        return _join(
            parts.output(render_output(output, self.prose))
            for output in cell.get("outputs", [])
            if not (self.shipped and _is_untried(output))
        )

    def _help(self, cell: NotebookNode) -> Markup:
        """The hint and the solution of each exercise that is first checked here."""
        html = Markup()
        for name in exercises_checked(cell):
            if (exercise := EXERCISES.get(name)) and name not in self.helps:
                self.helps[name] = (
                    self.prose.markdown(exercise.hint),
                    self.prose.markdown(exercise.why) + listing(exercise.code),
                )
                html += parts.help(*self.helps[name])
        return html


def _asks(cell: NotebookNode) -> bool:
    return cell.cell_type == "markdown" and bool(QUESTION.search(cell.source))


def _is_folded(cell: NotebookNode) -> bool:
    return cell.metadata.get("jupyter", {}).get("source_hidden", False)


def _is_untried(output: NotebookNode) -> bool:
    return output.get("data", {}).get("text/plain", "").startswith("Not attempted")


def _role(cell: NotebookNode) -> str:
    """Its slide type. Notes may have a tag instead, so that the deck can skip them."""
    if "notes" in cell.metadata.get("tags", []):
        return "notes"
    return cell.metadata.get("slideshow", {}).get("slide_type", "")


def _split(cells: Cells, *roles: str) -> list[Cells]:
    """Groups of cells, of which each but the first starts with one of these roles."""
    groups: list[Cells] = []
    for cell in cells:
        if not groups or _role(cell) in roles:
            groups.append([])
        groups[-1].append(cell)
    return groups

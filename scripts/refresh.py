"""Run lessons in a fresh kernel and store their outputs, with the widgets' frames.

python scripts/refresh.py          every lesson
python scripts/refresh.py 04 05    the lessons whose names start so

Afterwards it names each link that leads students nowhere, and each unused exercise.
"""

import re
import sys
import time
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from urllib.parse import unquote, urlsplit

import nbformat
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from traitlets.config import Config

from tinyw2v.cli.lessons import dead_links, exercises_checked, notebooks_in, read_cells
from tinyw2v.cli.progress import read_states
from tinyw2v.cli.site import stored_widgets
from tinyw2v.exercises.catalogue import EXERCISES
from tinyw2v.extras import Unavailable

NOTEBOOKS = Path(__file__).parents[1] / "notebooks"
GLOSSARY = NOTEBOOKS.parent / "docs" / "glossary.md"
LESSON_NUMBER = re.compile(r"(?:(?<=\| )|(?<=\d, ))\d\d(?=, \d\d| \|)")  # in its table
# Without a kernel a widget reads "model not found", and GitHub and untrusted
# notebooks mishandle SVG. Both come with a PNG, and that is what is stored.
LIVE_ONLY = [stored_widgets.VIEW, "image/svg+xml"]
METADATA = {
    "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
    "language_info": {"name": "python"},
}
PROSE_CHECK = (
    "\nThis cell tests what the text near it says. If you changed the example, correct "
    "that text, and then the numbers in this cell."
)
STOPPED = "This notebook, and those after it, were not refreshed."


def lessons_by_number() -> dict[str, str]:
    return {path.name[:2]: path.name for path in NOTEBOOKS.glob("[0-9][0-9]_*.ipynb")}


def glossary() -> nbformat.NotebookNode:
    """docs/glossary.md as a notebook, so that it is copied and exported as one."""
    text = GLOSSARY.read_text(encoding="utf-8").replace("](../notebooks/", "](")
    links = {
        number: f"[{number}]({name})" for number, name in lessons_by_number().items()
    }
    text = LESSON_NUMBER.sub(lambda number: links.get(number[0], number[0]), text)
    return nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell(text.strip())])


def failure(path: Path, notebook: nbformat.NotebookNode, error: Exception) -> str:
    """Which cell stopped the run, and what that means."""
    for number, cell in enumerate(notebook.cells, 1):
        if any(output.output_type == "error" for output in cell.get("outputs", [])):
            advice = (
                PROSE_CHECK if "prose-check" in cell.metadata.get("tags", []) else ""
            )
            return f"{path.name}, cell {number}: {error}{advice}\n{STOPPED}"
    return f"{path.name}: {error}\n{STOPPED}"


def refresh(path: Path) -> None:
    made = path.stem == "glossary" and GLOSSARY.exists()
    notebook = glossary() if made else nbformat.read(path, 4)
    notebook.metadata = nbformat.from_dict(METADATA)
    client = NotebookClient(
        notebook,
        # Without this, each kernel starts with a warning that it can be overheard.
        config=Config({"KernelManager": {"transport_encryption": "auto"}}),
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        extra_arguments=[f"--ext={stored_widgets.__name__}"],
        resources={"metadata": {"path": path.parent}},
    )
    try:
        client.execute()
    except CellExecutionError as error:
        if error.ename == Unavailable.__name__:
            raise Unavailable(error.evalue) from None
        sys.exit(failure(path, notebook, error))
    notebook.metadata = nbformat.from_dict(METADATA)
    for number, cell in enumerate(notebook.cells):
        cell.id = f"cell-{number}"
        for output in cell.get("outputs", []):
            if output.get("name") == "stderr":
                sys.exit(f"{path.name} wrote to stderr:\n{output.text}")
            if output.output_type == "error":  # while a result was being displayed
                sys.exit("\n".join([f"{path.name}:", *output.traceback]))
            for kind in LIVE_ONLY:
                output.get("data", {}).pop(kind, None)
    path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")


def other_files(cell: dict) -> Iterator[str]:
    """The local files, other than notebooks, that a Markdown cell links to or shows."""
    if cell["cell_type"] == "markdown":
        html = BeautifulSoup(
            MarkdownIt().render("".join(cell["source"])), "html.parser"
        )
        for tag in html.select("a[href], img[src]"):
            url = urlsplit(str(tag.get("href") or tag.get("src") or ""))
            if url.path and not (
                url.scheme or url.netloc or url.path.endswith(".ipynb")
            ):
                yield unquote(url.path)


def faults_of(cell: dict) -> Iterator[str]:
    for link in dead_links(cell):
        yield f"there is no {link['file']}"
    for file in other_files(cell):
        yield f"students do not get {file}"
    for name in exercises_checked(cell):
        if name not in EXERCISES:
            yield f"there is no exercise {name}"


def loose_ends() -> Iterator[str]:
    """What points at something that is not there, in the whole course."""
    for path in notebooks_in(NOTEBOOKS):
        for number, cell in enumerate(read_cells(path) or [], 1):
            for fault in dict.fromkeys(faults_of(cell)):
                yield f"{path.name}, cell {number}: {fault}"
    if GLOSSARY.exists() and (NOTEBOOKS / "glossary.ipynb").exists():
        lessons = lessons_by_number()
        for n, line in enumerate(GLOSSARY.read_text("utf-8").splitlines(), 1):
            for lesson in LESSON_NUMBER.findall(line):
                if lesson not in lessons:
                    yield f"docs/glossary.md, line {n}: there is no lesson {lesson}"
    used, _ = read_states(notebooks_in(NOTEBOOKS))
    unused = [each for each in EXERCISES.values() if each.name not in used]
    for file, exercises in groupby(unused, lambda each: each.file):
        names = ", ".join(each.name for each in exercises)
        yield f"tinyw2v/exercises/{file}: no notebook checks {names}"


if __name__ == "__main__":
    for start in sys.argv[1:] or [""]:
        paths = [
            p for p in notebooks_in(NOTEBOOKS) if p.name.startswith(Path(start).name)
        ]
        for path in paths or sys.exit(f"no lesson's name starts with {start!r}"):
            if read_cells(path) is None and path.stem != "glossary":
                sys.exit(f"{path.name} cannot be read as a notebook")
            began = time.perf_counter()
            try:
                refresh(path)
                print(f"{path.name}: {time.perf_counter() - began:.1f} s")
            except Unavailable as error:
                print(f"{path.name} is left as it was. {error}")
    for line in loose_ends():
        print(line)

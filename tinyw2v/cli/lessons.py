"""The shipped lessons, and a learner's copy of them."""

import json
import os
import re
from hashlib import sha256
from pathlib import Path
from textwrap import fill
from urllib.parse import unquote

from tinyw2v.textio.safe_writing import replacing

DEFAULT_FOLDER = "tinyw2v-lessons"
CHECK = re.compile(r"""\bcheck\(\s*(?:name\s*=\s*)?["']([^"'\n]+)["']""")
LINK = re.compile(
    r"""(`+) (?s:.+?) \1                               # code, which holds no link
    | (?: \[ (?P<words> (?:[^][]|\[[^][]*\])* ) \] \(  # [words](file)
        | (?P<label> ^[ ]* \[ [^][]+ \]: )             # [label]: file
        | \s href=["']?                                # <a href="file">
      ) \s* <? (?:\./)?
      (?P<file>                                        # with spaces only in <> or ""
        (?: (?<=[<"'/]) [^:\n<>"\#]+? | [^:\s()<>"\#]+? ) \.ipynb \b )
      (?(words) [^)]* \)                               # the rest of each of the three
        | (?(label) \S* [ ]* (?:["'(].*)? $ | [^\s>]* ))
    """,
    re.VERBOSE | re.MULTILINE,
)


def shipped_notebooks() -> list[Path]:
    """They are inside the package in a wheel, and beside it in a checkout."""
    top = Path(__file__).parents[2]
    return notebooks_in(top / "tinyw2v" / "lessons") or notebooks_in(top / "notebooks")


def short_name(path: Path) -> str:
    return path.name[:2] if path.match("[0-9][0-9]_*") else path.stem


def notebooks_in(folder: Path) -> list[Path]:
    """In order, and without hidden files."""
    return sorted(folder.glob("[!.]*.ipynb"))


def default_folder() -> Path:
    """The learner's folder that we are standing in, or else one below this."""
    here, lessons = Path.cwd(), shipped_notebooks()
    for folder in here, *here.parents:
        if folder.name == DEFAULT_FOLDER:
            return folder
    below = here / DEFAULT_FOLDER
    most = sum((here / path.name).exists() for path in lessons) > len(lessons) / 2
    originals = any(here.samefile(path.parent) for path in lessons)
    return here if most and not originals and not below.exists() else below


def for_learners(cells: list) -> list:
    """Without the cells whose asserts only guard the lesson's prose."""
    return [c for c in cells if "prose-check" not in c["metadata"].get("tags", [])]


def learners_copy(path: Path) -> bytes:
    """A notebook as if it had never run, so that its predictions are still open."""
    notebook = json.loads(path.read_bytes())
    notebook["cells"] = for_learners(notebook["cells"])
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
        for link in dead_links(cell):
            words = f"{link['words']} (not included)" if link["words"] else ""
            cell["source"] = "".join(cell["source"]).replace(link[0], words)
    notebook["metadata"]["tinyw2v/edition"] = _edition(path)
    return (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode()


def _edition(original: Path) -> str:
    """A fingerprint of its text. A copy keeps it, whatever the learner then edits."""
    sources = [cell["source"] for cell in for_learners(read_cells(original) or [])]
    return sha256(json.dumps(sources).encode()).hexdigest()[:12]


def write_new(folder: Path, files: dict[str, bytes]) -> list[str]:
    """Write the files that the folder lacks, each whole or not at all; name them."""
    if folder.is_file():
        raise NotADirectoryError(f"{folder} is a file, not a folder")
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except PermissionError:
        raise PermissionError(f"cannot make {folder}: its place is read-only") from None
    missing = [name for name in files if not os.path.lexists(folder / name)]
    for name in missing:
        with replacing(folder / name) as file:
            file.write(files[name])
    return missing


def read_cells(path: Path) -> list[dict] | None:
    """The cells, each source as one string; None if this is no readable notebook."""
    try:
        cells = json.loads(path.read_bytes())["cells"]
        return [cell | {"source": "".join(cell["source"])} for cell in cells]
    except (OSError, ValueError, KeyError, TypeError):
        return None


def exercises_checked(cell: dict) -> list[str]:
    """The name in each call of `check`, outside comments and prose."""
    return CHECK.findall(re.sub("#.*", "", _source(cell, "code")))


def dead_links(cell: dict) -> list[re.Match]:
    """The links of a Markdown cell to notebooks that a learner does not get."""
    return [
        link
        for link in LINK.finditer(_source(cell, "markdown"))
        if link["file"]
        and unquote(link["file"]) not in [path.name for path in shipped_notebooks()]
    ]


def _source(cell: dict, kind: str) -> str:
    return "".join(cell["source"]) if cell.get("cell_type") == kind else ""


def copy_lessons(folder: Path) -> None:
    """Copy the notebooks that the folder lacks, and name those that are out of date."""
    shipped, old = shipped_notebooks(), []
    copied = write_new(folder, {path.name: learners_copy(path) for path in shipped})
    print(f"Your lessons are in {folder} ({len(copied)} of {len(shipped)} copied now).")
    for path in shipped:
        if read_cells(folder / path.name) is None:
            backup = folder / f".~{path.name}"  # Jupyter keeps this while it saves
            advice = "For a fresh copy, rename it."
            if backup.exists():  # the first save of a fresh copy would delete it
                advice = f"Open it in JupyterLab, which restores it from {backup.name}."
            print(f"{path.name} cannot be read. {advice}")
        elif _edition(path).encode() not in (folder / path.name).read_bytes():
            old.append(short_name(path))
    if old:
        print(fill(f"Kept as they are, but from another version: {', '.join(old)}."))
        print("For the new version of one, rename yours and start tinyw2v again.")
        print("For all of them, start it with a new folder: tinyw2v new-lessons")

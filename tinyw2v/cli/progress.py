"""Where am I? The verdicts that were saved in a folder's notebooks, counted."""

import re
from collections.abc import Collection, Iterator
from difflib import get_close_matches
from glob import glob
from pathlib import Path

from tinyw2v.cli.lessons import (
    exercises_checked,
    notebooks_in,
    read_cells,
    shipped_notebooks,
    short_name,
)
from tinyw2v.exercises.catalogue import EXERCISES

STATES = ["correct", "wrong", "untried"]  # the best first
VERDICT = re.compile(r"^(Correct|Wrong|Not attempted)\. (?:\[(.+?)\] )?(.*)", re.M)
CAVEAT = (
    "This reads the verdicts that were last saved, and runs nothing. It is for\n"
    "practice, not for grades: anyone can look up a solution or edit a notebook.\n"
    "The notebooks of one folder count together. FOLDER/* gives each its own row."
)
RUN_ABOVE = (
    "After a restart, run the cells above an exercise before you run it: choose\n"
    "Run > Run All Above Selected Cell. Otherwise it stops with a NameError, and\n"
    "counts as untried until you run it again, even if you had solved it."
)


def saved_verdicts(cell: dict) -> Iterator[tuple[str, str]]:
    """Each exercise of a cell as untried, and then the state of each verdict there."""
    checked = exercises_checked(cell)
    yield from ((name, "untried") for name in checked if name in EXERCISES)
    for output in cell.get("outputs", []):
        text = "".join(
            output.get("text") or output.get("data", {}).get("text/plain", "")
        )
        for match in VERDICT.finditer(text):
            status, name, message = match.groups()
            names = [name] if name else set(checked)
            if len(names) > 1:  # 0.2.0 saved no name, but its words tell the exercise
                asked = re.findall(r'Stuck\? Run `hint\("(\w+)', text[match.end() :])
                whys = {each.why: each.name for each in EXERCISES.values()}
                explained = [whys[why] for why in get_close_matches(message, whys, 1)]
                names = explained if status == "Correct" else asked[:1]
            for name in names:
                yield name, "untried" if status == "Not attempted" else status.lower()


def hand_ins(path: Path) -> list[Path]:
    """What gets a row: the path itself or, in a folder of folders, each thing there."""
    inside = sorted(path.glob("[!.]*"))
    below = [each for child in inside if child.is_dir() for each in hand_ins(child)]
    if not any(map(_notebooks, below)):
        return [path]
    if any((path / lesson.name).exists() for lesson in shipped_notebooks()):
        return [path, *filter(_notebooks, below)]  # a learner's folder, with subfolders
    return sorted(below + [child for child in inside if not child.is_dir()])


def _notebooks(path: Path) -> list[Path]:
    return [path] if path.suffix == ".ipynb" and path.is_file() else notebooks_in(path)


def read_states(notebooks: list[Path]) -> tuple[dict[str, str], list[str]]:
    """The state of each exercise in these, and notes on what could not be read.

    An exercise counts by its name, in whichever notebook it has done best, so
    answers in a lesson that has a new number are not lost.
    """
    states: dict[str, str] = {}
    notes = []
    for path in notebooks:
        try:
            for cell in read_cells(path):  # type: ignore[union-attr]
                for name, state in saved_verdicts(cell):
                    states[name] = min(states.get(name, state), state, key=STATES.index)
        except (TypeError, AttributeError):
            notes.append(f"{path} cannot be read as a notebook.")
    return states, notes


def report(typed: list[Path]) -> str:
    """A row for each lesson of one learner, or a row for each of several learners."""
    paths = []
    for path in typed:  # Windows' shells leave a * alone
        matches = [] if path.exists() else sorted(map(Path, glob(str(path))))
        paths += [each for match in matches or [path] for each in hand_ins(match)]
    lessons, results, notes = _lessons(), {}, []
    course = [name for names in lessons.values() for name in names]
    for path in paths:
        if notebooks := _notebooks(path):
            found, unread = read_states(notebooks)
            results[path] = {  # a folder owes the whole course, a notebook its own part
                name: found.get(name, "untried")
                for name in course
                if path.is_dir() or name in found
            }
            notes += unread
            if unknown := ", ".join(name for name in found if name not in course):
                notes.append(
                    f"{path} has exercises that this edition does not know, "
                    f"and so does not count: {unknown}."
                )
        else:
            notes.append(f"There are no notebooks in {path}.")
    if not results:
        raise ValueError(" ".join(notes) + " Name the folder that holds the lessons")
    table = _by_lesson if paths == typed[:1] else _by_folder
    return "\n\n".join(
        filter(None, [table(results, lessons), "\n".join(notes), CAVEAT])
    )


def _lessons() -> dict[Path, list[str]]:
    """The names of the exercises of each shipped notebook that has some."""
    return {
        path: names
        for path in shipped_notebooks()
        if (names := [name for name in read_states([path])[0] if name in EXERCISES])
    }


def _next(path: Path, states: dict[str, str], lessons: dict[Path, list[str]]) -> str:
    for lesson, names in lessons.items():
        for name in names:
            if states.get(name) in ("wrong", "untried"):
                return f"{name}, in {lesson.stem if path.is_dir() else path.stem}"
    return f"nothing, with {len(states)} of {len(states)} correct"


def _counts(states: Collection[str]) -> list[str]:
    return [str(list(states).count(state)) for state in STATES]


def _by_lesson(results: dict[Path, dict], lessons: dict[Path, list[str]]) -> str:
    ((path, states),) = results.items()
    rows = [[*STATES, "lesson"]]
    for lesson, names in lessons.items():
        if its := [states[name] for name in names if name in states]:
            rows.append([*_counts(its), lesson.stem])
    rows.append([*_counts(states.values()), "all"])
    return f"{_table(rows)}\n\nNext: {_next(path, states, lessons)}\n\n{RUN_ABOVE}"


def _by_folder(results: dict[Path, dict], lessons: dict[Path, list[str]]) -> str:
    rows = [[*STATES, *map(short_name, lessons), "folder, and its next exercise"]]
    for path, states in results.items():
        done = [
            f"{sum(states.get(name) == 'correct' for name in names)}/{len(names)}"
            for names in lessons.values()
        ]
        name = path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
        last = f"{name}: {_next(path, states, lessons)}"
        rows.append([*_counts(states.values()), *done, last])
    return _table(rows)


def _table(rows: list[list[str]]) -> str:
    """Numbers to the right. The last column is free, so names in any script fit."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        " ".join(map(str.rjust, row[:-1], widths)) + f"  {row[-1]}" for row in rows
    )

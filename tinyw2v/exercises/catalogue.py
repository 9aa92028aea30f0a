"""The exercises of every lesson*.py here, and the calls that a learner makes."""

from collections.abc import Callable
from dataclasses import replace
from difflib import get_close_matches
from importlib import import_module
from pathlib import Path
from typing import Any

from tinyw2v.exercises.checker import judge
from tinyw2v.exercises.exercise import Exercise
from tinyw2v.exercises.verdict import Note, Verdict

EXERCISES: dict[str, Exercise] = {}
for path in sorted(Path(__file__).parent.glob("lesson*.py")):
    try:
        for each in import_module(f"tinyw2v.exercises.{path.stem}").EXERCISES:
            if other := EXERCISES.get(each.name):
                raise ValueError(f"the name {each.name!r} is taken in {other.file}")
            EXERCISES[each.name] = replace(each, file=path.name)
    except Exception as error:
        raise ValueError(f"{path} cannot be loaded: {error}") from error


def check(name: str = "", answer: Any = ...) -> Verdict:
    """Judge an answer, and name the mistake if it is a known one. Never raises."""
    if problem := _unknown(name):
        verdict = Verdict("not attempted", problem)
    else:
        verdict = judge(EXERCISES[name], answer)
    verdict.show()
    return verdict


def hint(name: str) -> Note:
    """A nudge that leaves the work to you."""
    note = Note(_unknown(name) or f"Hint: {EXERCISES[name].hint}")
    note.show()
    return note


def solution(name: str) -> Note:
    """One right answer, explained. Its `.code` can stand in for the exercise's cell."""
    if problem := _unknown(name):
        note = Note(problem)
    else:
        note = Note(EXERCISES[name].why, EXERCISES[name].code)
    note.show()
    return note


def yours_or_ours(name: str, answer: Any) -> Callable:
    """The answer if it passes its check, or else the solution. Prints which."""
    if problem := _unknown(name):
        raise ValueError(problem)
    if judge(EXERCISES[name], answer):
        print(f"{name}: yours")
        return answer
    print(f"{name}: the course's version runs, since yours does not pass its check yet")
    return EXERCISES[name].solution


def _unknown(name: Any) -> str:
    """What is wrong with the name, if anything."""
    if type(name) is not str:
        return 'The name of the exercise comes first, in quotes: `"first_loss"`, say.'
    if name in EXERCISES:
        return ""
    if near := get_close_matches(name[:100].lower(), EXERCISES, cutoff=0.5):
        guesses = " or ".join(f'`"{guess}"`' for guess in near)
        return f"No exercise has that name. Did you mean {guesses}?"
    return "No exercise has that name. Copy it from the last line of the exercise."

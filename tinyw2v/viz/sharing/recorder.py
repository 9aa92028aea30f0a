"""Follow real code line by line, and note what each line does to the arrays."""

import sys
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from types import CodeType, FrameType
from typing import Any, NoReturn

from tinyw2v.internals.learners_code import is_learners
from tinyw2v.viz.sharing import following
from tinyw2v.viz.sharing.changes import Change
from tinyw2v.viz.sharing.facts import Facts
from tinyw2v.viz.sharing.observer import MAX_BYTES, Observer
from tinyw2v.viz.sharing.position import Position, statement_at
from tinyw2v.viz.sharing.trace import Stack, Trace
from tinyw2v.viz.sharing.variables import Variables, returned
from tinyw2v.viz.sharing.walker import ROOT

MAX_STEPS = 300
MAX_LINES = 5_000  # run, including those that change nothing
MAX_IDLE_ROUNDS = 20  # of a loop within one line; after that, we wait for its end
MAX_WORK = 5e9  # bytes compared in all looks; a slot counts as 1,000. Some seconds.
BY_STRING = {"getattr", "globals", "vars", "eval", "__dict__"}  # these fetch anything
COMPREHENSIONS = ("<listcomp>", "<dictcomp>", "<setcomp>", "<genexpr>")


class _TooMuch(BaseException):
    """Stops the recorded code, whatever errors that code catches."""


def record(
    function: Callable,
    *args: Any,
    watch: Mapping[str, Any] = {},
    hide: Collection[str] = (),
    **kwargs: Any,
) -> Trace:
    """Call function(*args, **kwargs) and return what its lines did.

    Each line of the function is a step, and so is each line of the functions that it
    calls if it changes the picture. The picture shows the function's variables, less
    those in `hide`, plus the objects in `watch` and the global arrays that were named.
    """
    if not callable(function):
        raise TypeError(
            "record needs the function itself: record(f, x), not record(f(x))"
        )
    if not isinstance(watch, Mapping):
        raise TypeError('watch needs a name for each object: watch={"model": model}')
    hidden = {hide} if isinstance(hide, str) else set(hide)
    recorder = _Recorder(following.written_code(function), watch, hidden)
    tracer = sys.gettrace()
    try:
        sys.settrace(recorder.on_call)
        result = function(*args, **kwargs)
        sys.settrace(tracer)
        recorder.between_calls()
        state = "caught the interruption and ran on"  # if there was one
    except _TooMuch:
        state = "was stopped part of the way" if recorder.steps else "was not run"
    finally:
        sys.settrace(tracer)
        steps, excess = recorder.steps, recorder.excess
        vars(recorder).clear()  # frames point to it, and it holds the learner's arrays
    if excess:
        raise ValueError(f"too much to record: {excess}. The function {state}")
    if not steps:
        raise ValueError(
            "there is nothing to record: no line of Python code ran. For a generator "
            "g, try record(list, g)"
        )
    return Trace(steps, result)


@dataclass
class _Line:
    """A statement that is running, in one of the followed frames."""

    frame: FrameType
    position: Position
    variables: dict[str, Any]
    first: int = 0  # the lowest key that had not been given out at its start
    end: int = 0  # the same when it last ran itself, and not a function that it calls
    unsure: bool = False  # it could fetch an old array from somewhere out of sight
    idle_rounds: int = 0  # in a row, if it has a loop in it


class _Recorder:
    """Python reports a line before it runs, so each report closes the line before."""

    variables: Variables
    facts: Facts  # as they were at the last look
    last: _Line  # of the frame that returned last

    def __init__(
        self, code: CodeType | None, watch: Mapping[str, Any], hide: Collection[str]
    ) -> None:
        self.code, self.watch, self.hide = code, watch, hide
        self.observer = Observer(compare=True)
        self.steps: list[tuple[Stack, Change]] = []
        self.stack: list[_Line] = []
        self.lines_run = self.work = 0
        self.top_line_shown = False
        self.made: set[int] = set()  # the objects that the recorded code surely made
        self.defaults: dict[CodeType, list] = {}
        self.excess = ""  # the limit that was passed

    def on_call(self, frame: FrameType, _event: str, _arg: Any) -> Callable | None:
        """Gives the function that Python is to report this frame's lines to."""
        code = frame.f_code
        if not self.stack:
            if self.code not in (None, code):
                return None  # a decorator's own code
            self._begin(frame)
        elif not following.follows(frame, self.variables.top):
            foreign = following.may_hand_out_arrays(frame)
            return self.on_foreign_line if foreign else None
        elif code.co_name in COMPREHENSIONS:
            return self.on_round
        else:
            self._read_variables(midway=True)
            self._step()
            count = self.facts.count
            self._enter(frame)
            self.stack[-2].end = self.facts.count
            self._note_arguments(frame, count)
        return self.on_line

    def on_line(self, frame: FrameType, event: str, result: Any) -> Callable:
        self.lines_run += 1
        if self.lines_run > MAX_LINES:
            self._stop(f"more than {MAX_LINES:,} lines ran; try fewer rounds")
        line, position = self.stack[-1], statement_at(frame.f_code, frame.f_lineno)
        moved = position != line.position or self.lines_run == 1  # as in a lambda
        if event == "return" or (event == "line" and moved):
            at_top = len(self.stack) == 1 and not following.is_librarys(frame)
            self._read_variables()
            if event == "return" and len(self.stack) == 1:
                line.variables |= returned(result, line.variables)
            self._step(at_top)
            self.top_line_shown &= not at_top
            self.stack[-1] = _Line(frame, position, line.variables, self.facts.count)
        else:
            self.on_round(frame, event, None)
        if event == "return":
            self.last = self.stack.pop()
        return self.on_line

    def on_round(self, _frame: FrameType, event: str, _arg: Any) -> Callable:
        """In a comprehension or a loop on one line, a round that writes is a step."""
        if event != "line" or not self.stack:
            return self.on_round
        line, before = self.stack[-1], self.facts
        if line.idle_rounds < MAX_IDLE_ROUNDS:
            self._read_variables(midway=True)
            change = self._change()
            if change.written:
                self._add(change)
                line.idle_rounds = 0
            else:
                self.facts = before  # so the step at the end of the line tells it all
                line.idle_rounds += 1
        return self.on_round

    def on_foreign_line(self, _frame: FrameType, event: str, result: Any) -> Callable:
        for line in self.stack:
            line.unsure |= event == "return" and result is not None
        return self.on_foreign_line

    def between_calls(self) -> None:
        """What a decorator wrote after the function is a step on the line with @."""
        if self.steps and not self.excess:
            self.stack = [replace(self.last, position=self.steps[0][0][0], unsure=True)]
            self._step()
            self.stack = []

    def _begin(self, frame: FrameType) -> None:
        """The function starts. A generator or a decorator may start it again."""
        self.between_calls()
        if not self.steps or frame is not self.variables.top:
            self.variables = Variables(frame, self.watch, self.hide)
        self.top_line_shown = True
        self._enter(frame)
        if not self.steps:
            self._add(Change(self.facts, self.facts, (), []))

    def _enter(self, frame: FrameType) -> None:
        self.variables.add_globals(frame)
        position = statement_at(frame.f_code, frame.f_lineno)
        self.stack.append(_Line(frame, position, dict(frame.f_locals)))
        self._look()  # what only comes into sight now is no event
        self.stack[-1].first = self.facts.count

    def _note_arguments(self, frame: FrameType, first: int) -> None:
        """The calling line made those that were not seen before, as in MatMul(W.T)."""
        code, facts = frame.f_code, self.facts
        variables = facts.holders[ROOT].held
        names = facts.innermost.keys() - code.co_freevars
        keys = [variables.get(facts.innermost[name], ROOT) for name in names]
        unseen = [key for key in keys if key >= first]
        if unseen and is_learners(frame.f_globals):  # a default value is older
            if code not in self.defaults:
                self.defaults[code] = following.default_values(code)
            older = set(map(self.observer.key, self.defaults[code]))
            unseen = [key for key in unseen if key not in older]
        if not self.stack[-2].unsure:
            self._note_made(facts.reached(unseen, hidden=True), first)

    def _note_made(self, keys: Iterable[int], first: int) -> None:
        """A new object shows what its class holds too, but that is older."""
        fresh = {key for key in keys if key >= first}
        holders = filter(None, map(self.facts.holders.get, fresh))
        inherited = [h.held[n] for h in holders for n in h.optional if n in h.held]
        self.made |= fresh.difference(self.facts.reached(inherited, hidden=True))

    def _read_variables(self, midway: bool = False) -> None:
        """Of a library's function, such as optimizer.step, only the effects show."""
        line = self.stack[-1]
        if following.is_librarys(line.frame):
            return
        old, line.variables = line.variables, dict(line.frame.f_locals)
        for name in line.position.masked if midway else ():
            line.variables.pop(name, None)
            if name in old:
                line.variables[name] = old[name]

    def _look(self) -> None:
        own, *calls = [(line.position.function, line.variables) for line in self.stack]
        now = self.observer.look(self.variables.now(own[1], calls))
        slots = sum(len(holder.texts) for holder in now.holders.values())
        self.work += now.nbytes + 1000 * slots
        if now.nbytes > MAX_BYTES:
            self._stop(
                f"its arrays take {now.nbytes / 1e6:,.0f} MB, and the limit is "
                f"{MAX_BYTES / 1e6:.0f} MB; try a smaller model"
            )
        if self.work > MAX_WORK:
            self._stop("so many lines over so much data; try less of either")
        if self.steps and any(holder.sorting for holder in now.holders.values()):
            # Keep what was seen before the sort. Its own line will tell what changed.
            now.holders |= self.facts.holders | {ROOT: now.holders[ROOT]}
            now.arrays |= self.facts.arrays
        self.facts = now

    def _change(self) -> Change:
        before = self.facts
        self._look()
        names = self.stack[-1].position.names
        if names & BY_STRING or before.may_hide_arrays(names):
            for line in self.stack:
                line.unsure = True
        if not self.stack[-1].unsure:
            self._note_made(range(before.count, self.facts.count), before.count)
        self.stack[-1].end = self.facts.count
        during = [range(line.first, line.end) for line in self.stack]
        return Change(before, self.facts, self.made, during)

    def _step(self, at_top: bool = False) -> None:
        """Add a step for the line that has just run, if it is worth one."""
        change = self._change()
        assigned = change.before.variables != change.now.variables
        if change or (at_top and (assigned or not self.top_line_shown)):
            self._add(change)

    def _add(self, change: Change) -> None:
        self.steps.append((tuple(line.position for line in self.stack), change))
        self.top_line_shown = True
        if len(self.steps) > MAX_STEPS:
            self._stop(f"it takes more than {MAX_STEPS} frames; try fewer rounds")

    def _stop(self, excess: str) -> NoReturn:
        self.excess = excess
        raise _TooMuch

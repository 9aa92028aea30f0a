"""Choose what a picture shows of the facts. Each array names its ties, cut or not."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from tinyw2v.viz.sharing.boxes import all_boxes
from tinyw2v.viz.sharing.captions import listed
from tinyw2v.viz.sharing.contents import Form, plain_text
from tinyw2v.viz.sharing.facts import Facts, Memory
from tinyw2v.viz.sharing.names import Names
from tinyw2v.viz.sharing.scene import MAX_ARRAYS, MAX_BOXES, Array, Box, Row, Scene
from tinyw2v.viz.sharing.walker import MAX_ROWS, ROOT, Slot

MAX_VARIABLES = 24
MAX_GRID = (4, 5)  # rows and columns up to which an array shows its values
MAX_ROW_TEXT = 24  # characters in a row of them; more would widen every box
CUT_SHORT = "cut short: there is more than fits"
BORROWED = "loaded from a file, or may share memory with NumPy"


@dataclass
class Focus:
    """What matters at one step of a recording. A still picture has none of this."""

    touched: Sequence[int] = ()
    lit_arrays: Collection[int] = ()
    lit_slots: Collection[Slot] = ()
    recent: Sequence[int] = ()  # what the step before showed
    long: Collection[int] = ()  # the lists that have several entries at any step


def compose(names: Names, focus: Focus) -> Scene:
    return _Composer(names, focus).scene()


class _Composer:
    """If not all fits, it keeps the touched, then the recent, then the shared."""

    def __init__(self, names: Names, focus: Focus) -> None:
        self.names, self.facts, self.focus = names, names.facts, focus
        self.uses = _uses_of_shared(self.facts)
        first = dict.fromkeys([*focus.touched, *focus.recent, *self.uses])
        self.ranks = {key: i for i, key in enumerate(first)}
        self.cut = not self.facts.complete

    def scene(self) -> Scene:
        boxes = self._fitting_boxes(all_boxes(self.names, self.focus.long))
        fitting = {key: self._fitting_rows(key, box) for key, box in boxes.items()}
        shown = self._fitting_arrays(row for rows in fitting.values() for row in rows)
        boxes = self._trimmed(boxes, fitting, shown)
        arrays = self._arrays(boxes.values(), shown)
        remarks = _unopened(self.names) + [CUT_SHORT] * self.cut
        if not (boxes or arrays or remarks):
            remarks = ["no arrays"]
        return Scene(arrays, boxes, remarks, sorted([*arrays, *boxes], key=self._rank))

    def _rank(self, key: int | None) -> int:
        """The lower, the more it deserves room. A plain value, or None, comes last."""
        last = len(self.ranks)
        return last + 1 if key is None else self.ranks.get(key, last)

    def _fitting_boxes(self, boxes: dict[int, Box]) -> dict[int, Box]:
        def rank(key: int) -> tuple[int, bool]:
            best = min(map(self._rank, [key, *(row.array for row in boxes[key].rows)]))
            return best, key not in self.facts.with_arrays

        self.cut |= len(boxes) > MAX_BOXES
        return {key: boxes[key] for key in sorted(sorted(boxes, key=rank)[:MAX_BOXES])}

    def _fitting_rows(self, key: int, box: Box) -> list[Row]:
        rows = sorted(box.rows, key=lambda row: self._rank(row.array))
        return rows[: MAX_VARIABLES if key == ROOT else MAX_ROWS]

    def _fitting_arrays(self, rows: Iterable[Row]) -> set[int]:
        """A view comes with its owner, or not at all."""
        facts, touched, lit = self.facts, self.focus.touched, self.focus.lit_arrays
        wanted = [row.array for row in rows if row.array is not None]
        wanted += [key for key in touched if key in facts.slots or key in lit]
        shown: set[int] = set()
        for key in sorted(filter(facts.arrays.get, wanted), key=self._rank):
            more = shown | {key, facts.arrays[key].owner or key}
            if len(more) <= MAX_ARRAYS:
                shown = more
        return shown

    def _trimmed(
        self, boxes: dict[int, Box], fitting: dict[int, list[Row]], shown: set[int]
    ) -> dict[int, Box]:
        """The boxes that have rows left, with a last row that counts the others."""
        trimmed = {}
        for key, box in boxes.items():
            holder = self.facts.holders[key]
            rows = [row for row in box.rows if row in fitting[key]]
            rows = [row for row in rows if row.array is None or row.array in shown]
            for row in rows:
                row.lit = row.slot in self.focus.lit_slots
            missing = len(box.rows) - len(rows) + holder.unlisted
            self.cut |= missing > 0
            if box.rows and not rows:
                continue
            if missing and not holder.is_collection:  # the shared ones go to the top
                rows.sort(key=lambda row: -self.uses.get(row.array or ROOT, 0))
            box.rows = rows + [Row(f"… {missing:,} more")] if missing else rows
            trimmed[key] = box
        return trimmed

    def _arrays(self, boxes: Iterable[Box], shown: set[int]) -> dict[int, Array]:
        """In the order of the rows, each owner before its views."""
        left_first = sorted(boxes, key=lambda box: not box.on_left)
        order, drawn = [], defaultdict(list)
        for row in [row for box in left_first for row in box.rows]:
            if row.array is not None:
                order.append(row.array)
                drawn[row.array].append(row.slot)
        arrays = {}
        for held in dict.fromkeys(order + sorted(shown)):
            for key in self.facts.arrays[held].owner or held, held:
                if key not in arrays:
                    arrays[key] = self._array(key, shown, drawn[key])
        return arrays

    def _array(self, key: int, shown: set[int], drawn: list[Slot | None]) -> Array:
        names, facts = self.names, self.facts
        memory = facts.arrays[key]
        partners = [k for k in facts.sharing(key) if k in shown or k in facts.slots]
        views = {k for k in partners if facts.arrays[k].owner == key}
        others = set(partners) - views - {memory.owner}
        cut = names.spell(s for s in facts.slots.get(key, ()) if s not in drawn)
        return Array(
            name=names.titles[key],
            role=names.role(key).split(" of ")[0],
            shape=memory.place.shape,
            values=_grid(memory),
            paths=names.paths(key),
            undrawn=[path for path in cut if path != names.titles[key]],
            owner=memory.owner,
            view=names.view_note(key),
            partners=partners,
            overlaps=sorted(names.titles[k] for k in others),
            cut_views=len(views - shown),
            unseen=memory.unseen,
            lit=key in self.focus.lit_arrays,
        )


def _uses_of_shared(facts: Facts) -> dict[int, int]:
    """How many slots lead to the memory of each shared array. The most come first, and
    the arrays of one block stand together, so that a cut seldom parts them.
    """
    uses = Counter[int]()
    for key, array in facts.arrays.items():
        if array.place.nbytes:
            uses[array.block] += len(facts.slots.get(key, ()))
    shared = [(block, count) for block, count in uses.most_common() if count > 1]
    return {key: count for block, count in shared for key in facts.blocks[block]}


def _grid(memory: Memory) -> list[list[str]]:
    if memory.values is None or not memory.values.size or memory.values.ndim > 2:
        return []
    table = np.atleast_2d(memory.values)
    if any(np.greater(table.shape, MAX_GRID)) or table.dtype.kind in "VMmS":
        return []
    cells = [[plain_text(value) for value in row] for row in table]
    return cells if all(len("".join(row)) <= MAX_ROW_TEXT for row in cells) else []


def _unopened(names: Names) -> list[str]:
    """The remarks on what could hold arrays or values, but does not show them."""
    facts, shut = names.facts, []
    for key, holder in facts.holders.items():
        if holder.form in (Form.ITERATOR, Form.OPAQUE):
            parents = [facts.holders[parent] for parent, _ in facts.slots.get(key, ())]
            if any(parent.form is not Form.SCOPE for parent in parents):
                shut.append(f"{names.titles[key]} ({holder.kind})")
    remarks = [f"not looked into: {listed(shut, most=4)}"] if shut else []
    if borrowed := [names.titles[k] for k, a in facts.arrays.items() if a.borrowed]:
        remarks.append(f"{BORROWED}: {listed(borrowed, most=2)}")
    for device in sorted(facts.closed_devices):
        remarks.append(f"values on the {device} device are not looked at")
    return remarks

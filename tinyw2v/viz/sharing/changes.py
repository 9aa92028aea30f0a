"""What a line did: the difference between the facts before it and after it."""

from collections import Counter, defaultdict
from collections.abc import Collection

from tinyw2v.viz.sharing.contents import Form
from tinyw2v.viz.sharing.facts import Facts
from tinyw2v.viz.sharing.walker import Holder, Slot


class Change:
    """All by key. Only the slots of holders that were there before are compared.

    `made` has all that the recorded code is known to have made. `during` has the keys
    that were given out during each running line: the calling lines, and last this one.
    """

    def __init__(
        self, before: Facts, now: Facts, made: Collection[int], during: list[range]
    ) -> None:
        self.before, self.now = before, now
        self.gained: dict[int, list[Slot]] = defaultdict(list)
        self.lost: dict[int, list[Slot]] = defaultdict(list)
        self.shifted: dict[Slot, str] = {}  # the entries after it went "up" or "down"
        self.reordered: list[int] = []
        self.edited: list[int] = []  # collections whose plain entries changed
        for key in now.slots:
            if key in now.holders and key in before.holders:
                self._compare(key, before.holders[key], now.holders[key])
        self.written = self._written(made)

        # What comes into the picture need not be new. It may come from a cache, or a
        # helper may have made it some lines ago, in a variable of its own.
        unshown = now.slots.keys() - before.slots.keys()
        brought = now.reached(key for key in self.gained if key in unshown)
        self.arrived = {key: None for key in brought if key in unshown}
        ours = [key for key in self.arrived if key in made]
        self.new = {key for key in ours if key in during[-1]}
        self.passed_in = {k for k in ours for keys in during[:-1] if k in keys}

    def __bool__(self) -> bool:
        """True if it concerns an array, or something else that a diagram draws."""
        keys = {*self.gained, *self.lost, *self.reordered, *self.edited}
        keys |= {key for key, _ in self.shifted}
        return bool(self.written or keys & (self.before.notable | self.now.notable))

    def _written(self, made: Collection[int]) -> list[int]:
        """The arrays with other bytes, shape or memory. Shared ones come first."""
        written = [
            key
            for key, now in self.now.arrays.items()
            if (old := self.before.arrays.get(key)) and old.state != now.state
        ]
        if written and self.now.of_calls:  # a helper's work on its own is no event
            outside = self.now.outside_calls
            written = [k for k in written if k in outside or k not in made]
        # A hidden or unnamed array is worth a word only if no other tells the story.
        owner = {key: self.now.arrays[key].owner or key for key in written}
        told = {owner[key] for key in written if key in self.now.slots}
        written = [k for k in written if k in self.now.slots or owner[k] not in told]
        return sorted(written, key=self._order)

    def _order(self, key: int) -> tuple:
        """The arrays of one block together, and in a block the owner first."""
        array = self.now.arrays[key]
        alone = len(self.now.blocks[array.block]) == 1
        return alone, array.block, array.owner is not None, key

    def _compare(self, key: int, old: Holder, new: Holder) -> None:
        if old == new:
            return
        if new.is_collection and None not in (old.plain, new.plain):
            if old.plain != new.plain:
                self.edited.append(key)
        whole = (len(old.texts), len(new.texts)) == (old.size, new.size)
        if new.form is Form.SEQUENCE and whole and self._moved_as_one(key, old, new):
            return
        for label in old.texts | new.texts:
            if (old.cut or new.cut) and not (label in old.texts and label in new.texts):
                continue  # it may be a slot that the walk did not reach
            if old.held.get(label) != new.held.get(label):
                _note(self.lost, key, old, label)
                _note(self.gained, key, new, label)

    def _moved_as_one(self, key: int, old: Holder, new: Holder) -> bool:
        """A sort, an insert or a del is one event, and not one for each later entry."""
        was = [old.content(label) for label in old.texts]
        now = [new.content(label) for label in new.texts]
        if was != now and Counter(was) == Counter(now) and key not in self.edited:
            self.reordered.append(key)
            return True
        index = _one_apart(was, now)
        if index is None:
            return False
        label = f"[{index}]"
        if len(now) < len(was):
            self.shifted[key, label] = "up"
            _note(self.lost, key, old, label)
        else:
            self.shifted[key, label] = "down"
            _note(self.gained, key, new, label)
        return True


def _note(events: dict[int, list[Slot]], key: int, holder: Holder, label: str) -> None:
    if label in holder.held and label not in holder.hidden:
        events[holder.held[label]].append((key, label))


def _one_apart(a: list, b: list) -> int | None:
    """Where one entry was put in or taken out, if that moved an array or a holder."""
    short, long = sorted([a, b], key=len)
    index = next((i for i, held in enumerate(short) if held != long[i]), len(short))
    moved = short[index:]
    if moved == long[index + 1 :] and any(key is not None for key, _ in moved):
        return index
    return None

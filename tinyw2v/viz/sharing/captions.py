"""A change, in words."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from tinyw2v.viz.sharing.changes import Change
from tinyw2v.viz.sharing.names import Names
from tinyw2v.viz.sharing.walker import ROOT, Slot

MAX_SENTENCES = 12
MAX_LISTED = 8  # names in one sentence


def caption(change: Change, before: Names, now: Names) -> list[str]:
    """A sentence for each event. There is none if nothing was seen to happen."""
    events = islice(_Teller(change, before, now).tell(), MAX_SENTENCES + 1)
    sentences = [f"{event}." for event in events]
    if len(sentences) > MAX_SENTENCES:
        sentences[MAX_SENTENCES - 1 :] = ["(There are more events: cut short.)"]
    return sentences


def listed(names: Sequence[str], last: str = " and ", most: int = MAX_LISTED) -> str:
    if len(names) > most:
        return f"{', '.join(names[: most - 1])} and {len(names) - most + 1:,} more"
    return last.join(filter(None, [", ".join(names[:-1]), names[-1]]))


class _Teller:
    def __init__(self, change: Change, before: Names, now: Names) -> None:
        self.change, self.before, self.now = change, before, now
        self.shifted = dict(change.shifted)  # those that no sentence has told yet
        self.filled = {slot for slots in change.gained.values() for slot in slots}

    def tell(self) -> Iterator[str]:
        for key in self.change.written:
            yield self._write(key)
            yield from self._name_in_call(key)
        yield from self._arrows()
        yield from self._collections()

    def _write(self, key: int) -> str:
        old, now = self.before.facts.arrays[key], self.now.facts.arrays[key]
        subject, verb = self._noted(key), "changed"
        if now.place.shape != old.place.shape:
            verb = f"changed shape to {now.place.shape}"
        elif now.location != old.location:
            subject, verb = self.now.titles[key], "now uses other memory"
            if others := self._overlapping(key):
                verb = f"now shares memory with {listed(others)}"
        paths = self.now.paths(key)
        if paths in ([], [self.now.titles[key]]):
            return f"{subject} {verb}"
        return f"{subject} {verb}: seen through {listed(paths, ', ')}"

    def _name_in_call(self, key: int) -> Iterator[str]:
        """The marked line may be in a helper, which has its own name for the array."""
        name = self.now.in_call(key) if key in self.now.facts.slots else ""
        if name and name not in self.now.paths(key):
            yield f"In this function, its name is {name}"

    def _arrows(self) -> Iterator[str]:
        """For each object that gained or lost an arrow. The new ones come first."""
        change = self.change
        notable = change.now.notable | change.before.notable
        moved = change.gained | change.lost
        for key in sorted(moved, key=lambda key: key not in change.new):
            slots = change.gained.get(key, []) + change.lost.get(key, [])
            if key in change.now.arrays or key in change.before.arrays:
                yield self._array(key) + self._shift(slots)
            elif key in change.new or key in notable:
                yield from (text + self._shift(slots) for text in self._holder(key))

    def _collections(self) -> Iterator[str]:
        """What happened to lists and dicts, unless the arrows have told it."""
        change, titles = self.change, self.now.titles
        moves = [*change.gained.values(), *change.lost.values()]
        told = {holder for slots in moves for holder, _ in slots}
        for key in change.edited:
            if key not in told:
                yield f"The {change.now.holders[key].kind} {titles[key]} changed"
        for key in change.reordered:
            yield f"The entries of {titles[key]} are in a new order"
        for (key, label), way in self.shifted.items():
            yield f"The entries from {titles[key]}{label} on moved {way}"

    def _array(self, key: int) -> str:
        gained = self.now.spell(self.change.gained.get(key, ()))
        lost = self.now.spell(self.change.lost.get(key, ()))
        if not self._was_named(key):
            return self._arrival(key, gained)
        name = self._called(key)
        if not lost:
            hidden = key not in self.before.facts.slots
            also = "also " * (hidden or len(self.now.paths(key)) > len(gained))
            return f"{_capital(name)} is now {also}held by {listed(gained)}"
        if self.before.titles[key] in lost:
            replaced = self.filled.intersection(self.change.lost[key])
            whose = "their" if lost[1:] else "its"
            name = f"{whose} old array" if replaced else f"{whose} array"
        text = f"{listed(lost)} let go of {name}"
        if gained:
            return f"{text}, and {_verb(gained, 'now hold')} it"
        if name != self.now.titles.get(key) and (kept := self.now.paths(key)):
            return f"{text}, which {_verb(kept, 'still hold')}"
        return text

    def _arrival(self, key: int, gained: list[str]) -> str:
        """For an array that had no name before this line."""
        if key not in self.change.new:
            name = self._of_call(key) or "an array that had no name here"
            text = f"{_verb(gained, 'now hold')} {name}{self._note(key)}"
            if key in self.change.passed_in:  # as by put(layer, W.copy())
                text += ", which was passed in as a new array"
            return text
        text = f"New array {self._noted(key)}"
        if others := [path for path in gained if path != self.now.titles[key]]:
            text += f", {'also ' * (others != gained)}held by {listed(others)}"
        return text

    def _holder(self, key: int) -> Iterator[str]:
        """For a list, dict or object. If a slot gets another, that says it all."""
        if key in self.change.gained:
            yield self._held_holder(key)
        emptied = [s for s in self.change.lost.get(key, ()) if s not in self.filled]
        if lost := self.now.spell(emptied):
            kind = self.before.facts.holders[key].kind
            own = f"the {kind}" if lost[1:] else f"its {kind}"
            name = own if self.before.titles[key] in lost else self._called(key)
            yield f"{listed(lost)} let go of {name}"

    def _held_holder(self, key: int) -> str:
        kind, slots = self.now.facts.holders[key].kind, self.change.gained[key]
        if key in self.change.new:
            names = [self.now.titles[key], *self.now.aliases(key)][:MAX_LISTED]
            return f"New {kind} {' = '.join(names)}{self._inside(key)}"
        gained = self.now.spell(slots)
        verb = "now name" if all(holder == ROOT for holder, _ in slots) else "now hold"
        if self._was_named(key):
            name = self._called(key)
            what = self.before.route(key) if name in gained else name
        elif kind in ("list", "tuple", "dict", "set"):
            what = f"a {kind}{self._inside(key)}"
        else:
            what = f"an object of class {kind}{self._inside(key)}"
        return f"{_verb(gained, verb)} {what}"

    def _inside(self, key: int) -> str:
        """What a holder that has just arrived has in it, at any depth."""
        counts = self._contents(key)

        def phrase(held: int) -> str:
            often = counts[held] if self.now.facts.holders[key].is_collection else 1
            times = {1: "", 2: " twice"}.get(often, f" {often:,} times")
            if self._was_named(held):
                return self._called(held) + times
            name = self._of_call(held) or self.now.titles[held]
            return name + self._note(held) + times

        # A new array that gained another arrow has a sentence of its own.
        made = [
            k for k in counts if k in self.change.new and k not in self.change.gained
        ]
        parts = [phrase(held) for held in counts if held not in made]
        if made:
            text = f"{len(made):,} new arrays" if made[1:] else "a new array"
            if any([phrase(k)] != self.now.paths(k) for k in made):
                sharing_first = sorted(made, key=lambda k: not self._note(k))
                noun = "arrays" if made[1:] else "array"
                text = f"the new {noun} {listed([phrase(k) for k in sharing_first])}"
            parts.insert(list(counts).index(made[0]), text)
        return f", which holds {listed(parts)}" if parts else ""

    def _contents(self, key: int) -> Counter[int]:
        """The arrays and the older holders in it, and how often it holds each."""
        facts, queue, counts = self.now.facts, [key], Counter[int]()
        for holder in queue:  # grows while we go
            for label, held in facts.holders[holder].links():
                if held in facts.arrays or self._was_named(held):
                    counts[held] += held in facts.notable
                elif self.now.routes[held] == (holder, label) and held != key:
                    queue.append(held)
        return +counts

    def _of_call(self, key: int) -> str:
        """A helper's own name for an older array that it now puts in the picture."""
        name = self.now.in_call(key, without=self.filled)
        return f"this call's {name}" if name and key not in self.change.new else ""

    def _was_named(self, key: int) -> bool:
        """A helper's variables do not count: they are not in the picture."""
        return key in self.before.facts.outside_calls and key not in self.change.new

    def _noted(self, key: int) -> str:
        return self.now.titles[key] + self._note(key)

    def _note(self, key: int) -> str:
        """In brackets, the memory that an array shares. Its views say so themselves."""
        array = self.now.facts.arrays.get(key)
        if array is None:
            return ""
        notes = [self.now.view_note(key), array.unseen]
        if array.owner not in self.now.facts.slots:
            if others := self._overlapping(key, views=False):
                notes.append(f"overlaps {listed(others, most=4)}")
        return f" ({', '.join(filter(None, notes))})" if any(notes) else ""

    def _overlapping(self, key: int, views: bool = True) -> list[str]:
        facts = self.now.facts
        others = [other for other in facts.sharing(key) if other in facts.slots]
        if not views:
            others = [other for other in others if facts.arrays[other].owner != key]
        return [self.now.titles[other] for other in others]

    def _called(self, key: int) -> str:
        """The name that it had before the line, if that means nothing else now."""
        name = self.before.titles[key]
        if name == self.now.titles.get(key) or key not in self.before.facts.slots:
            return name
        reused = name in self.now.in_use and name not in self.now.paths(key)
        return f"the old {name}" if reused else name

    def _shift(self, slots: list[Slot]) -> str:
        ways = [self.shifted.pop(slot) for slot in slots if slot in self.shifted]
        return f", and the later entries moved {ways[0]}" if ways else ""


def _verb(subjects: list[str], verb: str) -> str:
    return f"{listed(subjects)} {verb}{'s' * (len(subjects) == 1)}"


def _capital(name: str) -> str:
    return "T" + name[1:] if name.startswith("the ") else name

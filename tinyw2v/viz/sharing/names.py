"""What to call each array and holder. A name stays for as long as it is true."""

import re
from collections import defaultdict, deque
from collections.abc import Collection, Iterable, Mapping
from functools import cached_property
from itertools import count, takewhile

from tinyw2v.viz.sharing.contents import Form
from tinyw2v.viz.sharing.facts import Facts
from tinyw2v.viz.sharing.walker import ROOT, Slot

CALLER = "caller's "  # before an argument whose variable has moved on
OUTER = "outer "  # before a variable whose name means something else inside a call
UNNAMED = "unnamed array"
LAYER_SLOT = re.compile(r"(?:(.*)\.)?(\w+)_layer(\d*)\.(params|grads)\[0\]")


class Names:
    """`titles` has a name for each key. `before` are the names of a moment ago.

    Names are read beside a line of code. If that line is in a helper, `call` has the
    label of each of the helper's variables.
    """

    def __init__(
        self, facts: Facts, before: "Names | None" = None, call: Mapping[str, str] = {}
    ) -> None:
        self.facts, self._call = facts, call
        self.routes: dict[int, Slot] = _routes(facts, before.routes if before else {})
        root = facts.holders[ROOT]
        self._shadowed = {
            name
            for name, label in call.items()
            if name in root.texts and root.content(name) != root.content(label)
        }
        self._prefixes = {ROOT: ""}
        self._name_holders()
        self.titles = dict(self._prefixes)
        old, taken = before.titles if before else {}, set[str]()
        unnamed = (f"{UNNAMED} {i}".removesuffix(" 1") for i in count(1))
        for key in facts.arrays:
            held = key in self.routes
            self.titles[key] = (
                self._name(key, old.get(key, ""), taken) if held else next(unnamed)
            )
            taken.add(self.titles[key])

    @cached_property
    def in_use(self) -> set[str]:
        """All that a reader could take for the name of something."""
        slots = [slot for slots in self.facts.slots.values() for slot in slots]
        variables = self.facts.holders[ROOT].texts
        return {*self.titles.values(), *variables, *self.spell(slots)}

    def paths(self, key: int) -> list[str]:
        """The expressions that give this very object. Those of layers come first."""
        paths = self.spell(self.facts.slots.get(key, ()))
        return sorted(paths, key=lambda path: not LAYER_SLOT.fullmatch(path))

    def route(self, key: int) -> str:
        """The slot that it is named after, as an expression."""
        return self._path(*self.routes[key])

    def in_call(self, key: int, without: Collection[Slot] = ()) -> str:
        """Its shortest expression in the helper that avoids these slots, or nothing."""
        holders, variables = self.facts.holders, self.facts.holders[ROOT].held
        labels = self._call.items()
        paths = {variables[label]: name for name, label in labels if label in variables}
        queue = list(paths)
        for holder in filter(holders.get, queue):  # the queue grows while we go
            for label, held in holders[holder].held.items():
                if held not in paths and (holder, label) not in without:
                    paths[held] = paths[holder] + label
                    queue.append(held)
        return paths.get(key, "")

    def spell(self, slots: Iterable[Slot]) -> list[str]:
        """Slots as expressions: b[0] beside a[0], but not self.model.word_vecs."""
        paths = []
        for key, label in slots:
            paths.append(self._path(key, label))
            for parent, link in self.facts.slots[key][:12] if key != ROOT else ():
                sibling = parent == self.routes[key][0]
                if (parent, link) != self.routes[key] and parent != key:
                    if sibling or self.facts.holders[key].is_collection:
                        paths.append(self._path(parent, link) + label)
        return list(dict.fromkeys(paths))

    def aliases(self, key: int) -> list[str]:
        """The other names of a holder."""
        slots = self.facts.slots[key]
        paths = [self._path(p, n) for p, n in slots if (p, n) != self.routes[key]]
        if self.titles[key] in paths:  # the variable `model`, beside self.model
            paths[paths.index(self.titles[key])] = self.route(key)
        return paths

    def role(self, key: int) -> str:
        """in_layer0.params[0] and in_layer1.params[0] give W_in; a grads, grad_in0."""
        slots = [m for path in self.paths(key) if (m := LAYER_SLOT.fullmatch(path))]
        if not slots:
            return ""
        # The start that all the layers' names have in common: "in" of in0 and in1.
        letters = zip(*(slot[2] + slot[3] for slot in slots), strict=False)
        same = takewhile(lambda column: len(set(column)) == 1, letters)
        role = "".join(column[0] for column in same)
        name = "W" if slots[0][4] == "params" else "grad"
        name += f"_{role}" if role else ""
        return f"{name} of {slots[0][1]}" if slots[0][1] else name

    def view_note(self, key: int) -> str:
        """Whose memory an array uses, or nothing if it has its own."""
        array = self.facts.arrays[key]
        if array.owner is None:
            return ""
        if array.owner in self.routes:
            return f"view of {self.titles[array.owner]}"
        part = array.place.nbytes < self.facts.arrays[array.owner].place.nbytes
        owner = re.sub(f"^{UNNAMED}$", f"an {UNNAMED}", self.titles[array.owner])
        return f"view of {'a part of ' * part}{owner}"

    def _path(self, parent: int, label: str) -> str:
        outer = parent == ROOT and label in self._shadowed
        return (OUTER if outer else self._prefixes[parent]) + label

    def _name_holders(self) -> None:
        """A path to each holder. An object goes by its last name if that is unique."""
        holders, meanings = self.facts.holders, defaultdict(set)
        for key in self.facts.slots.keys() & holders.keys():
            for label in holders[key].texts if key == ROOT else holders[key].held:
                meanings[label.removeprefix(".")].add(holders[key].held.get(label))
        for name, label in self._call.items():
            meanings[name].add(holders[ROOT].held.get(label))
        for key, (parent, label) in self.routes.items():
            if key in holders:
                is_attribute = label.startswith(".") and not label.startswith(".__")
                short = is_attribute and holders[key].form is Form.OBJECT
                if short and key in self.facts.slots and meanings[label[1:]] == {key}:
                    self._prefixes[key] = label[1:]
                else:
                    self._prefixes[key] = self._path(parent, label)

    def _name(self, key: int, old: str, taken: set[str]) -> str:
        """An array keeps its name while that is true. A variable is the best name."""
        if key not in self.facts.slots:
            return self.route(key)
        variables = self.facts.holders[ROOT].texts
        paths = self.spell(self.facts.slots[key])
        role = self.role(key)
        names = [p for p in paths if p.removeprefix(OUTER) in variables]
        names = [p for p in names if not p.startswith(CALLER)]
        names += [role] if role and role not in variables and role not in taken else []
        names += sorted(paths, key=lambda path: path.startswith(CALLER))
        # W and "outer W" are one name, as it reads outside and inside a helper.
        kept = [n for n in names if n.removeprefix(OUTER) == old.removeprefix(OUTER)]
        return (kept or names)[0]


def _routes(facts: Facts, old: dict[int, Slot]) -> dict[int, Slot]:
    """The slot that each object is named after: the same as before, if it still can.

    Otherwise the nearest, and a hidden one only if there is no other.
    """
    routes: dict[int, Slot] = {}
    # Slots wait their turn in three queues. A later queue waits for the earlier ones.
    plain, renaming, hidden = queues = [deque[tuple[Slot, int]]() for _ in range(3)]
    staying = {
        key: (parent, label)
        for key, (parent, label) in old.items()
        if parent in facts.holders and facts.holders[parent].held.get(label) == key
        if label not in facts.holders[parent].hidden
    }

    def follow(parent: int) -> None:
        holder = facts.holders[parent]
        for label, key in holder.held.items():
            slot = parent, label
            if label in holder.hidden:
                hidden.append((slot, key))
            elif key in staying and staying[key] != slot:
                renaming.append((slot, key))
            else:
                plain.append((slot, key))

    follow(ROOT)
    while any(queues):
        slot, key = next(filter(None, queues)).popleft()
        if key not in routes:
            routes[key] = slot
            if key in facts.holders:
                follow(key)
    return routes

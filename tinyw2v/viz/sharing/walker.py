"""Walk live objects, and note which slot of which object holds what."""

from collections import deque
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from tinyw2v.internals.learners_code import class_author
from tinyw2v.viz.sharing import contents, tensors
from tinyw2v.viz.sharing.contents import Form, all_plain, form_of, plain_text
from tinyw2v.viz.sharing.tensors import Parts

MAX_ENTRIES = 10_000  # of one list or dict
MAX_SLOTS = 30_000  # of one walk
MAX_WORK = 300_000  # slots of all walks together; after that, each is a short one
SHORT_WALK = 400  # slots
MAX_DEPTH = 40
MAX_ROWS = 12  # that a box shows; a list of plain values gets no more slots than that
ROOT = 0  # the key of the holder whose slots are the variables
Slot = tuple[int, str]  # the key of a holder, and a label such as ".W" or "[0]"


@dataclass
class Holder:
    """A list, dict or object. Its slots go by label."""

    kind: str
    form: Form
    texts: dict[str, str] = field(default_factory=dict)  # of all slots: "3", or "list"
    held: dict[str, int] = field(default_factory=dict)  # keys, but not of plain values
    hidden: Collection[str] = ()  # slots that are followed, but never shown
    optional: Collection[str] = ()  # slots that are shown if they lead to an array
    size: int = 0  # of a collection
    unlisted: int = 0  # entries that have no slot
    plain: int | None = None  # a hash of its plain entries
    cut: bool = False  # there may be arrays in it that the walk did not reach
    sorting: bool = False  # a list that is being sorted, and looks empty meanwhile

    @property
    def is_collection(self) -> bool:
        return self.form in (Form.SEQUENCE, Form.MAPPING, Form.SET)

    def links(self) -> list[tuple[str, int]]:
        """The slots that hold an array or a holder, and are not hidden."""
        return [pair for pair in self.held.items() if pair[0] not in self.hidden]

    def content(self, label: str) -> tuple[int | None, str | None]:
        """What is in a slot, for comparing."""
        return self.held.get(label), self.texts.get(label)


class Walker:
    """Numbers objects as it finds them. It keeps them alive, so no id is used twice."""

    def __init__(self) -> None:
        self.objects: list[Any] = [None]  # by key
        self._keys: dict[int, int] = {}
        self._serials: dict[int, int] = {}  # of odd dict keys and members of sets
        self._work = 0
        self._fruitful: set[int] = set()  # the holders that have led to an array

    def key(self, obj: Any) -> int:
        if id(obj) not in self._keys:
            self._keys[id(obj)] = len(self.objects)
            self.objects.append(obj)
        return self._keys[id(obj)]

    def walk(self, variables: Mapping[str, Any]) -> tuple[dict[int, Holder], list[int]]:
        """All holders and all arrays. A tensor, or an array of objects, is both.

        What a picture is likely to show comes first, in case the room runs out. A
        holder that has led to an array is always opened again, and takes no room.
        """
        holders = {ROOT: Holder("", Form.OBJECT)}
        self._fill(holders[ROOT], variables)
        arrays: dict[int, None] = {}
        room = MAX_SLOTS if self._work < MAX_WORK else SHORT_WALK
        # Each entry is a key, and the holders on the way to it.
        soon = deque[Any]((key, (ROOT,)) for key in holders[ROOT].held.values())
        late = deque[Any]()
        while soon or late:
            key, path = (soon or late).popleft()
            if key in holders or key in arrays:
                continue
            obj = self.objects[key]
            if (form := form_of(obj)) in (Form.ARRAY, Form.TENSOR):
                arrays[key] = None
                self._fruitful.update(path)
                if form is Form.ARRAY and obj.dtype != object:
                    continue
            holder = holders[key] = Holder(contents.kind_of(obj), form)
            allowed = MAX_ENTRIES if key in self._fruitful else min(room, MAX_ENTRIES)
            if allowed > 0 and len(path) < MAX_DEPTH:
                self._open(obj, holder, allowed)
            else:
                holder.cut = True
            if key not in self._fruitful:
                room -= len(holder.texts) + 1
            self._work += len(holder.texts) + 1
            for i, held in enumerate(holder.held.values()):
                far = holder.is_collection and i >= MAX_ROWS
                (late if far else soon).append((held, (*path, key)))
        return holders, list(arrays)

    def _open(self, obj: Any, holder: Holder, most: int) -> None:
        cls: Any = type(obj)
        if holder.form is Form.OPAQUE:
            return
        if holder.form is Form.ITERATOR:
            parts = Parts(hidden=contents.sources(obj))
        elif holder.form is Form.SCOPE:
            parts = Parts(optional=contents.scope(obj))
        else:
            parts = tensors.parts(obj) or self._parts(obj, holder, most)
            parts.optional = contents.inherited(cls) | parts.optional
        for value in parts.unlabelled:
            self.key(value)
        self._fill(holder, parts.optional | parts.shown | parts.hidden)
        holder.hidden = contents.scratch(cls).union(parts.hidden)
        holder.optional = parts.optional.keys() - parts.shown.keys()

    def _parts(self, obj: Any, holder: Holder, most: int) -> Parts:
        """Its entries and attributes. A dict's key can hold an array too, unseen."""
        cls: Any = type(obj)
        keys, values, holder.size = contents.entries(obj, most)
        holder.cut = holder.size > len(values)
        # CPython takes a list's entries away during a sort, and marks it by its size.
        if issubclass(cls, list):
            holder.sorting = list.__sizeof__(obj) < object.__sizeof__(obj)
        is_dict, is_set = holder.form is Form.MAPPING, holder.form is Form.SET

        plain = values + keys if is_dict else values
        if not all_plain(plain):
            kept = [i for i, value in enumerate(values) if form_of(value) is Form.PLAIN]
            plain = [column[i] for column in (values, keys) if column for i in kept]
        elif holder.size > MAX_ROWS:
            # A set has no first entries that are the same on every run.
            values, keys = [] if is_set else values[:MAX_ROWS], keys[:MAX_ROWS]
        holder.plain = None if holder.cut else _fingerprint(plain, is_set)
        holder.unlisted = holder.size - len(values)

        labels = self._labels(obj, holder.form, keys, values)
        entries = list(zip(labels, values, strict=False))
        if is_set:
            entries.sort(key=lambda entry: entry[0])
        parts = Parts(dict(entries) | contents.attributes(obj))
        if holder.is_collection and class_author(cls) == "library":
            # Its own notes, such as the _metadata of a state_dict().
            private = [label for label in parts.shown if label.startswith("._")]
            parts.hidden = {label: parts.shown.pop(label) for label in private}
        for label, key in zip(labels, keys, strict=True) if is_dict else ():
            if form_of(key) is not Form.PLAIN:
                parts.hidden[f" (key {label[1:-1]})"] = key
        return parts

    def _labels(self, obj: Any, form: Form, keys: list, values: list) -> list[str]:
        if form is Form.ARRAY:
            return [f"[{', '.join(map(str, key)) or '()'}]" for key in keys]
        if keys:
            return [f"[{self._key_text(key)}]" for key in keys]
        if form is Form.SET:
            return [f"{{{self._key_text(value)}}}" for value in values]
        if form is Form.SEQUENCE and hasattr(type(obj), "_fields"):
            return [f".{name}" for name in type(obj)._fields]
        return [f"[{i}]" for i in range(len(values))]

    def _key_text(self, key: Any) -> str:
        """A key as typed, or with a number if its repr would not tell it apart."""
        if type(key) is tuple:
            return f"({', '.join(map(self._key_text, key))}{',' * (len(key) == 1)})"
        if issubclass(type(key), np.generic):
            key = key.item() if key == key else key
        if type(key) in (str, bytes, int, float, bool, type(None)) and key == key:
            return repr(key)
        serial = self._serials.setdefault(self.key(key), len(self._serials) + 1)
        return f"{type(key).__name__} #{serial}"

    def _fill(self, holder: Holder, values: Mapping[str, Any]) -> None:
        for label, value in values.items():
            if form_of(value) is Form.PLAIN:
                holder.texts[label] = plain_text(value)
            else:
                holder.texts[label] = contents.kind_of(value)
                holder.held[label] = self.key(value)


def _fingerprint(values: list, unordered: bool) -> int:
    if not set(map(type, values)) <= {int, float, str, np.float64, np.int64}:
        values = [plain_text(value) for value in values]
    return hash((frozenset if unordered else tuple)(values))

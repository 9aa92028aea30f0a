"""Look at live objects, and note the facts."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from tinyw2v.viz.sharing import tensors
from tinyw2v.viz.sharing.contents import Form, form_of
from tinyw2v.viz.sharing.facts import Facts, Memory
from tinyw2v.viz.sharing.owners import Owners
from tinyw2v.viz.sharing.places import Place, place_of
from tinyw2v.viz.sharing.walker import ROOT, Walker

MAX_BYTES = 100_000_000  # of all the arrays that one look compares
MAX_VALUES = 12  # entries of an array whose values are kept


@dataclass
class Roots:
    """The variables from which a look starts, by label."""

    values: Mapping[str, Any]
    hidden: Collection[str] = ()
    optional: Collection[str] = ()  # shown only if they lead to an array
    of_calls: Collection[str] = ()  # those of the functions that a recorded one calls
    innermost: dict[str, str] = field(default_factory=dict)  # the last call's, by name


class Observer:
    """Gives the facts, as often as it is asked."""

    def __init__(self, compare: bool) -> None:
        self._walker, self._owners, self._compare = Walker(), Owners(), compare
        self._watched: dict[int, Any] = {}

    def key(self, obj: Any) -> int:
        return self._walker.key(obj)

    def look(self, roots: Roots) -> Facts:
        holders, keys = self._walker.walk(roots.values)
        holders[ROOT].hidden, holders[ROOT].optional = roots.hidden, roots.optional
        if any(holder.cut for holder in holders.values()):
            keys += self._watched  # they may lie in the part that was not searched
        live = self._walker.objects
        self._watched = {key: live[key] for key in keys}
        arrays = self._memories(self._watched)
        facts = Facts(holders, arrays, len(live), roots.of_calls, roots.innermost)
        self._note_unseen_users(facts)
        if self._compare and facts.nbytes <= MAX_BYTES:
            for key, array in arrays.items():
                array.digest = _digest(live[key], array.place)
        return facts

    def _memories(self, found: Mapping[int, Any]) -> dict[int, Memory]:
        """Of these arrays, and of their owners."""
        arrays = {key: _memory(key, array) for key, array in found.items()}
        places = {key: array.place for key, array in arrays.items()}
        for block in sorted(self._owners.blocks(found, places), key=min):
            lowest = min(block)
            for key, owner in block.items():
                owners_key = self.key(owner)
                if owners_key not in arrays:
                    arrays[owners_key] = _memory(owners_key, owner)
                arrays[key].owner = None if key == owners_key else owners_key
                arrays[key].block = arrays[owners_key].block = lowest
        return arrays

    def _note_unseen_users(self, facts: Facts) -> None:
        """Unlike a view, W.data and torch.from_numpy(W) do not lead back to W."""
        live, arrays = self._walker.objects, facts.arrays
        solid = [key for key, a in arrays.items() if a.owner is None and a.place.nbytes]
        solid = [key for key in solid if form_of(live[key]) is Form.TENSOR]
        if not solid:
            return
        # A hidden tensor is "not shown". One that has left our sight counts as known,
        # since we may be all that keeps it alive.
        hidden = (self._watched.keys() & solid) - facts.slots.keys()
        known = [obj for key, obj in enumerate(live) if key not in hidden]
        numpys = [key for key in arrays if isinstance(live[key], np.ndarray)]
        known += [live[key].base for key in numpys]  # .numpy() makes a tensor too
        known += [getattr(a, "_base", None) for a in self._owners.stand_ins.values()]
        census = tensors.Census(obj for obj in known if form_of(obj) is Form.TENSOR)
        with_numpy = {arrays[key].block for key in numpys}
        for key in set(solid) - hidden:
            tensor, array = live[key], arrays[key]
            if census.misses_a_user(tensor):
                array.unseen = "shares storage with a tensor not shown"
            elif tensors.may_be_borrowed(tensor) and array.block not in with_numpy:
                array.borrowed = True


def _memory(key: int, array: Any) -> Memory:
    place = place_of(array)
    if place.nbytes > MAX_VALUES * place.itemsize or place.device != "cpu":
        return Memory(place, None, key)
    if not isinstance(array, np.ndarray):
        return Memory(place, np.array(array.tolist()), key)
    plain = array if np.ma.isMaskedArray(array) else np.asarray(array)
    return Memory(place, plain.copy(), key)


def _digest(array: Any, place: Place) -> int | None:
    if place.device != "cpu":
        return None
    if isinstance(array.dtype, np.dtypes.StringDType):  # its bytes point to the strings
        return hash(repr(array.tolist()))
    mask = np.ma.getmaskarray(array).tobytes() if np.ma.isMaskedArray(array) else None
    return hash((place.read(), mask, array.dtype))

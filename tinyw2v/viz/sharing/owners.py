"""Which arrays look into one block of memory, and which of them owns it.

An array's root is the array that it was cut from, or else itself. The root is its
owner too, but for two cases: see `_best_root` and `Owners._find_stand_ins`.
"""

import sys
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from tinyw2v.internals import memory
from tinyw2v.viz.sharing import tensors
from tinyw2v.viz.sharing.places import Place, place_of


@dataclass
class Family:
    """A root, and the keys of the arrays in sight that have this root."""

    owner: Any  # the root or its stand-in. It need not be in sight.
    place: Place
    allocated: bool  # NumPy says that the root owns its memory
    go_between: bool  # the root is the tensor that .numpy() makes for itself
    members: list[int] = field(default_factory=list)


class Owners:
    """It remembers its choices, so that an owner stays one throughout a recording."""

    def __init__(self) -> None:
        self.stand_ins: dict[int, Any] = {}  # by the id of the root

    def blocks(
        self, arrays: Mapping[int, Any], places: Mapping[int, Place]
    ) -> Iterator[dict[int, Any]]:
        """For each block, the owner of each array in it. That may be the array."""
        arrays = {key: a for key, a in arrays.items() if places[key].nbytes}
        self._find_stand_ins(arrays.values())
        for block in _overlapping(self._families(arrays, places)):
            best = max(block, key=_rank)
            yield {key: _best_root(f, best).owner for f in block for key in f.members}

    def _find_stand_ins(self, arrays: Collection[Any]) -> None:
        """To NumPy, np.arange(6).reshape(2, 3) and W[:, [0, 1]] are views of an array
        that nothing else can reach. To a learner they are owners, so they stand in.
        """
        views = defaultdict(list)
        for array in arrays:
            if _base(array) is not None:
                views[id(_base(array))].append(array)
        for root, group in views.items():
            if root not in self.stand_ins and _references(group[0]) == len(group):
                whole = _whole_views(group)
                if len(whole) == 1:  # otherwise there is no telling which came first
                    self.stand_ins[root] = whole[0]

    def _families(
        self, arrays: Mapping[int, Any], places: Mapping[int, Place]
    ) -> list[Family]:
        in_sight = {id(array): places[key] for key, array in arrays.items()}
        families: dict[int, Family] = {}
        for key, array in arrays.items():
            root = _root(array)
            place = in_sight.get(id(root)) or place_of(root)
            if not place.spans(places[key]):  # one of them has moved, by .data = other
                root, place = array, places[key]
            if id(root) not in families:
                owner = root
                if id(root) not in in_sight:
                    owner = self.stand_ins.get(id(root), root)
                allocated = isinstance(root, np.ndarray) and root.flags.owndata
                go_between = isinstance(array, np.ndarray) and tensors.is_a(
                    root, "Tensor"
                )
                families[id(root)] = Family(owner, place, allocated, go_between)
            families[id(root)].members.append(key)
        return list(families.values())


def _base(array: Any) -> Any:
    """The array of its own kind that this one is a view of, or None."""
    if isinstance(array, np.ndarray):
        return array.base if isinstance(array.base, np.ndarray) else None
    return tensors.base(array)


def _root(array: Any) -> Any:
    if isinstance(array, np.ndarray):
        array = memory.owner(array)
        if not tensors.is_a(array.base, "Tensor"):
            return array
        array = array.base  # it came from tensor.numpy()
    return array if _base(array) is None else _base(array)


def _references(view: Any) -> int:
    """How many variables, slots and views lead to the base of this view.

    By shapes and strides, W.T and W[:, [0, 1]] are alike: only this count tells that a
    write to the first reaches someone else. The caller must not hold the base itself.
    """
    if isinstance(view, np.ndarray):
        return sys.getrefcount(view.base) - 1  # less the argument of this call
    # A tensor is a Python object and a C++ object. Each has a count, in which the other
    # appears once. Views hold the C++ object.
    return (sys.getrefcount(view._base) - 2) + (view._base._use_count() - 1)


def _whole_views(views: list) -> list:
    """Those that fill their base. Of a flat base, a reshape most likely came first.

    But a flat view may have come before it: np.linspace gives one.
    """
    base = place_of(_base(views[0]))
    whole, reshapes = [], []
    for view in views:
        place = place_of(view)
        if place.is_dense and place.spans(base):
            whole.append(view)
            in_order = sorted(place.strides, reverse=True) == list(place.strides)
            if len(base.shape) == 1 < len(place.shape) and in_order:
                reshapes.append(view)
    has_flat = any(view.ndim == 1 for view in whole)
    return reshapes if reshapes and not has_flat else whole


def _overlapping(families: list[Family]) -> list[list[Family]]:
    """In groups whose bounds overlap."""
    groups: list[list[Family]] = []
    end = (-1, 0)
    for family in sorted(families, key=lambda f: (f.place.storage, f.place.bounds)):
        storage, (low, high) = family.place.storage, family.place.bounds
        if (storage, low) >= end:
            groups.append([])
        groups[-1].append(family)
        end = max(end, (storage, high))
    return groups


def _rank(family: Family) -> tuple:
    place = family.place
    return place.is_dense, place.nbytes, family.allocated, not family.go_between


def _best_root(family: Family, best: Family) -> Family:
    """W.data and torch.from_numpy(W) do not say where they came from, so they count as
    roots. One that lies wholly in a better root is a view of that. Equals overlap.
    """
    inside = best.place.is_dense and best.place.spans(family.place)
    return best if inside and _rank(best) > _rank(family) else family

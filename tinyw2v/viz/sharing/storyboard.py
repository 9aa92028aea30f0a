"""Turn the changes of a recording into scenes and captions, one step after another."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tinyw2v.viz.sharing.captions import caption
from tinyw2v.viz.sharing.changes import Change
from tinyw2v.viz.sharing.composer import Focus, compose
from tinyw2v.viz.sharing.names import Names
from tinyw2v.viz.sharing.scene import Scene

START = "No line has run yet."
# A line may have written the values that were there, or into something out of sight.
SAME = "The arrays shown have the same values as before."
UNKNOWN = "No change was seen."
PARTIAL = "(Only a part of the objects was looked at: cut short.)"


@dataclass
class Shot:
    scene: Scene
    caption: list[str]
    changed: list[str]


def storyboard(changes: Sequence[Change]) -> Iterator[Shot]:
    names, scene = None, Scene()
    long = {k for c in changes for k, held in c.now.holders.items() if held.size > 1}
    for index, change in enumerate(changes):
        # Both are read beside this line, even if it has just called another function.
        before = Names(change.before, names, change.now.innermost)
        names = Names(change.now, before, change.now.innermost)
        scene = compose(names, _focus(change, scene, long))

        compared = scene.arrays and not change.now.closed_devices
        sentences = caption(change, before, names) or [SAME if compared else UNKNOWN]
        if not (change.before.complete and change.now.complete):
            sentences.append(PARTIAL)
        changed = [names.titles[key] for key in change.written]
        yield Shot(scene, sentences if index else [START], changed)


def _focus(change: Change, before: Scene, long: set[int]) -> Focus:
    """An array is lit if it was written to, or if it has just come into the picture."""
    facts = change.now
    lit = change.written + [key for key in change.arrived if key in facts.arrays]
    moved = [*change.gained, *change.lost, *change.edited, *change.reordered]
    slots = {slot for slots in change.gained.values() for slot in slots}
    for key in change.arrived.keys() & facts.holders.keys():
        slots |= {(key, label) for label in facts.holders[key].held}
    touched = [*lit, *moved, *facts.reached(change.arrived)]
    return Focus(touched, set(lit), slots, before.recent, long)

"""A shared weight updated once with the summed gradient, or once for each use."""

import numpy as np

from tinyw2v.viz.canvas.picture import Picture
from tinyw2v.viz.canvas.sheet import Sheet
from tinyw2v.viz.canvas.style import BLUE, GREY, RED
from tinyw2v.viz.widgets.controls import OPTIMIZERS, menu, slider
from tinyw2v.viz.widgets.panel import Panel


def first_steps(optimizer: str, gradients: list[float]) -> np.ndarray:
    """The step that a fresh optimizer at lr 0.1 takes for each entry."""
    entries = [np.zeros(1) for _ in gradients]
    OPTIMIZERS[optimizer](0.1).update(entries, [np.array([g]) for g in gradients])
    return np.concatenate(entries)


def step_explorer() -> Panel:
    """Set the gradient of each use, and compare the merged and the split step."""
    uses = {
        f"g{i}": slider(f"gradient {i}", g, -10, 10) for i, g in enumerate([1, 1, 0])
    }
    optimizer = menu("optimizer", list(OPTIMIZERS), 2)
    return Panel(_picture, main="g1", **uses, optimizer=optimizer)


def _picture(optimizer: str, **uses: float) -> Picture:
    gradients, total = list(uses.values()), sum(uses.values())
    (merged,) = first_steps(optimizer, [total])
    parts = first_steps(optimizer, gradients)
    stops = np.concatenate([[0], parts.cumsum()])
    split, scale = stops[-1], 230 / max(0.3, abs(merged), *abs(stops))
    sheet = Sheet(232)

    def move(y: float, name: str, start: float, end: float, colour: str = GREY) -> None:
        thin = colour == GREY
        label = f"{name}: move {end - start:+z.2f}"
        sheet.text(8, y, label, face="plain" if thin else "bold", colour=colour)
        ends = (550 + scale * start, y), (550 + scale * end, y)
        sheet.arrow(*ends, colour, 1.5 if thin else 4)

    sheet.line([(550, 26), (550, 196)], "#bbbbbb")
    sheet.text(550, 14, "w before the step", 0.5, size=12, colour=GREY)
    if total > 0:
        sheet.text(320, 14, "← downhill", size=12, face="bold")
    elif total < 0:
        sheet.text(780, 14, "downhill →", 1, size=12, face="bold")
    move(48, f"Merged, sum {total}", 0, merged, BLUE)
    for i, gradient in enumerate(gradients):
        move(96 + 26 * i, f"use {i}, gradient {gradient}", stops[i], stops[i + 1])
    move(180, "Split, all together", 0, split, RED)
    verdict = _verdict(round(merged, 6), round(split, 6))
    sheet.text(8, 216, verdict, size=14)
    return sheet.finish(f"merged {merged:+z.2f}, split {split:+z.2f}. {verdict}")


def _verdict(merged: float, split: float) -> str:
    if split == merged:
        return "The two agree."
    if split == 0:
        return "The split moves cancel, although the loss has a slope."
    if merged == 0:
        return "The split weight moves, although the loss has no slope."
    if split * merged < 0:
        return "The split weight moves uphill."
    return f"The split move is {split / merged:.3g} times as long."

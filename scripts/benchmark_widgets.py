"""Time from a key press on a slider or menu to the new picture, in a real browser.

python -m scripts.benchmark_widgets     needs playwright, and chromium on PATH
"""

from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Locator

from scripts.lab import PANEL, lab, run_all

PRESSES = 20
SLIDER = ".noUi-handle >> nth=0"
# (what, lesson, which of its widgets, which control)
CASES = [
    ("01 window, position", "01", 0, SLIDER),
    ("02 forward pass, left word", "02", 0, "select >> nth=0"),
    ("03 backward pass, step", "03", 0, SLIDER),
    ("04 step-through of the constructor", "04", 2, SLIDER),
    ("05 step-through of a training step", "05", 0, SLIDER),
    ("06 step-through of the split trainer", "06", 0, SLIDER),
    ("06 first step, gradient", "06", 1, SLIDER),
    ("06 two bowls, start (trains again)", "06", 2, SLIDER),
    ("07 playground, epoch", "07", 0, SLIDER),
    ("07 playground, seed (trains again)", "07", 0, "select >> nth=4"),
    ("08 skip-gram, position", "08", 0, SLIDER),
    ("09 explorer, number of neighbours", "09", 0, SLIDER),
]
# Resolves at the first frame after the picture has been replaced and decoded.
STOPWATCH = """panel => { window.lap = new Promise((done, fail) => {
    setTimeout(() => fail('the picture did not change'), 10000);
    let start;
    const note = event => start ??= event.timeStamp;
    for (const kind of ['keydown', 'input'])
        panel.addEventListener(kind, note, {once: true, capture: true});
    const watcher = new MutationObserver(async () => {
        watcher.disconnect();
        await panel.querySelector('img')?.decode();
        requestAnimationFrame(() => done(performance.now() - start));
    });
    const changes = {subtree: true, childList: true, attributeFilter: ['src']};
    watcher.observe(panel.lastElementChild, changes);
})}"""


def laps(panel: Locator, control: Locator) -> list[float]:
    """Four moves one way and four back, in turn, in milliseconds."""
    panel.scroll_into_view_if_needed()
    top = control.get_attribute("aria-valuemax")  # a menu has none
    keys = ["ArrowRight", "ArrowLeft"]
    if top and float(top) == float(control.get_attribute("aria-valuenow")):
        keys.reverse()
    times = []
    for move in range(PRESSES):
        panel.page.wait_for_timeout(300)
        panel.evaluate(STOPWATCH)
        if top:
            control.press(keys[move // 4 % 2])
        else:
            control.select_option(index=(move + 1) % 5)
        times.append(panel.page.evaluate("window.lap"))
    return times


if __name__ == "__main__":
    print("| Widget and control | Median, ms | Slowest, ms |\n|---|--:|--:|")
    with TemporaryDirectory() as scratch, lab(Path(scratch)) as open_lesson:
        for lesson in dict.fromkeys(case[1] for case in CASES):
            with open_lesson(lesson) as page:
                run_all(page)
                for name, _, index, control in (c for c in CASES if c[1] == lesson):
                    panel = page.locator(PANEL).nth(index)
                    times = laps(panel, panel.locator(control))
                    print(f"| {name} | {median(times):.0f} | {max(times):.0f} |")

"""Take the README's picture of the step-through from lesson 05.

python -m scripts.screenshot     needs playwright, and chromium on PATH
"""

from pathlib import Path
from tempfile import TemporaryDirectory

from scripts.lab import PANEL, lab, run_all

TARGET = Path(__file__).parents[1] / "docs" / "step-through.png"

if __name__ == "__main__":
    with (
        TemporaryDirectory() as scratch,
        lab(Path(scratch)) as open_lesson,
        open_lesson("05") as page,
    ):
        run_all(page)
        panel = page.locator(PANEL).first
        for _ in range(7):
            panel.get_by_text("Forward", exact=True).click()
        panel.get_by_text("W_in changed").wait_for()
        panel.screenshot(path=TARGET)

"""The lessons as a learner meets them: freshly copied, then run and pushed on."""

from contextlib import contextmanager

import pytest

from tinyw2v.cli.lessons import shipped_notebooks

LESSONS = [path for path in shipped_notebooks() if path.name[:2].isdigit()]
PANEL = ".tinyw2v-panel"
RED = "[data-mime-type='application/vnd.jupyter.stderr'], .jupyter-widgets-error-widget"
PICTURE = "panel => panel.lastElementChild.innerHTML"


@pytest.fixture
def run_all(open_lesson):
    from scripts.lab import run_all

    return run_all


@contextmanager
def redraws(panel):
    before = panel.evaluate(PICTURE)
    yield
    panel.page.wait_for_function(
        f"([panel, before]) => ({PICTURE})(panel) != before",
        arg=[panel.element_handle(), before],
    )


def assert_nothing_is_wrong(page):
    assert page.locator(RED).count() == 0
    assert page.locator("[role=alert]").locator("visible=true").all_inner_texts() == []
    text = page.locator(".jp-Notebook").inner_text()
    assert "model not found" not in text and "Loading widget" not in text
    clipped = "items => items.filter(e => e.scrollWidth > e.clientWidth + 1).length"
    assert page.locator(f"{PANEL}, {PANEL} .widget-label").evaluate_all(clipped) == 0


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_a_lesson_arrives_unrun_then_runs_and_responds(lesson, open_lesson, run_all):
    if lesson.name.startswith(("13", "14")):
        pytest.importorskip("torch")
        pytest.importorskip("transformers")
    with open_lesson(
        lesson.name[:2], "dark" if "adam" in lesson.name else "light"
    ) as page:
        assert page.locator(".jp-OutputArea-output").count() == 0

        run_all(page)
        for panel in page.locator(PANEL).all():
            for menu in panel.locator("select").all():
                start = menu.evaluate("menu => menu.selectedIndex")
                for index in int(not start), start:
                    with redraws(panel):
                        menu.select_option(index=index)
            for handle in panel.locator(".noUi-handle").all():
                value, top = (
                    handle.get_attribute(f"aria-value{k}") for k in ("now", "max")
                )
                with redraws(panel):
                    handle.press("ArrowLeft" if value == top else "ArrowRight")
        assert_nothing_is_wrong(page)
        assert page.get_by_text("Jupyter news").count() == 0


def test_the_step_through_has_back_forward_and_play(open_lesson, run_all):
    with open_lesson("04") as page:
        run_all(page)
        panel = page.locator(PANEL).first
        for button in ["Forward"] * 4 + ["Back"]:
            with redraws(panel):
                panel.get_by_text(button).click()
        caption = panel.get_by_role("status")
        assert caption.inner_text() == "a changed: seen through a, b."
        panel.locator(".widget-play button").first.click()
        caption.get_by_text("same values as before").wait_for()
        assert "▶" in panel.get_by_text("return b").inner_text()


def test_typed_text_is_drawn_or_refused(open_lesson, run_all):
    with open_lesson("01") as page:
        run_all(page)
        panel = page.locator(PANEL)
        for text, message in (
            ("", "Type a few words"),
            ("one", "too short"),
            ("a " * 9999, "room"),
        ):
            panel.locator("input").fill(text)
            panel.get_by_role("alert").get_by_text(message).wait_for()
        with redraws(panel):
            panel.locator("input").fill('<b>&"')
        panel.locator("svg").wait_for(state="visible")
        assert_nothing_is_wrong(page)

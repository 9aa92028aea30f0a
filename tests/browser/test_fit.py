"""Lessons 05 and 06 have tall step-throughs. They must fit on a laptop's screen."""

import pytest

MEASURE = """panel => {
    const box = element => element.getBoundingClientRect();
    const svg = panel.querySelector("svg"), view = svg.closest(".widget-html");
    const start = row => {
        const text = row.lastChild, range = document.createRange();
        range.setStart(text, 0);
        range.setEnd(text, 1);
        return range.getBoundingClientRect().left;
    };
    const rows = [...panel.querySelectorAll("div[style*='text-indent']")];
    const level = /^.?(model|loss) = |^.?return loss|^.?(expect[.]|self[.]t |for W)/;
    const body = rows.filter(row => level.test(row.textContent));
    return {
        height: box(panel).height,
        pane: box(panel.closest(".jp-WindowedPanel-outer")).height,
        hidden: Math.max(
            view.scrollHeight - view.clientHeight, view.scrollWidth - view.clientWidth
        ),
        overhang: box(svg.parentElement).right - window.innerWidth,
        letters: 11 * box(svg).width / svg.viewBox.baseVal.width,
        starts: body.map(start),
    };
}"""
RUN_TO_IT = """async () => {
    const notebook = jupyterapp.shell.currentWidget.content;
    notebook.activeCellIndex = notebook.widgets.findIndex(
        cell => cell.model.type == "code"
            && cell.model.sharedModel.getSource().includes("step_through(")
    );
    await jupyterapp.commands.execute("notebook:run-all-above");
    await jupyterapp.commands.execute("notebook:run-cell");
}"""


# Whether the marked line is what one sees at its own middle, and how far down it ends.
MARK = """panel => {
    const marks = [...panel.querySelectorAll("span")];
    const row = marks.find(mark => mark.textContent == "▶").parentElement;
    const {left, top, width, height, bottom} = row.getBoundingClientRect();
    const seen = document.elementFromPoint(left + width / 2, top + height / 2);
    return row.contains(seen) && bottom <= window.innerHeight;
}"""


@pytest.mark.parametrize("size", [(1280, 590), (390, 660)], ids=["laptop", "phone"])
@pytest.mark.parametrize("lesson", ["05", "06"])
def test_the_marked_line_stays_in_sight(open_lesson, lesson, size):
    with open_lesson(lesson) as page:
        page.evaluate(RUN_TO_IT)
        if size[0] < 600:
            page.evaluate("jupyterapp.shell.collapseLeft()")
        page.set_viewport_size({"width": size[0], "height": size[1]})
        panel = page.locator(".tinyw2v-panel", has=page.locator("[role=status]")).first
        for _ in range(
            int(float(panel.locator(".noUi-handle").get_attribute("aria-valuemax")))
        ):
            old = panel.locator("[role=status]").element_handle()
            panel.get_by_role("button", name="Forward").click()
            page.wait_for_function("old => !old.isConnected", arg=old)
            panel.evaluate("panel => panel.scrollIntoView()")
            assert panel.evaluate(MARK)


@pytest.mark.parametrize("lesson", ["05", "06"])
def test_a_step_through_fits_the_pane_and_stays_readable(open_lesson, lesson):
    with open_lesson(lesson) as page:
        page.set_viewport_size({"width": 1280, "height": 590})
        assert page.locator("#filebrowser").is_visible()
        page.evaluate(RUN_TO_IT)
        panel = page.locator(".tinyw2v-panel", has=page.locator("[role=status]")).first
        handle = panel.locator(".noUi-handle")
        handle.press("Home")
        page.wait_for_function(
            "panel => panel.innerText.includes('No line has run')",
            arg=panel.element_handle(),
        )
        for _ in range(int(float(handle.get_attribute("aria-valuemax")))):
            old = panel.locator("[role=status]").element_handle()
            panel.get_by_role("button", name="Forward").click()
            page.wait_for_function("old => !old.isConnected", arg=old)
            seen = panel.evaluate(MEASURE)
            assert seen["height"] <= seen["pane"] and seen["hidden"] <= 1
            assert seen["letters"] >= 10
            assert len(seen["starts"]) > 1
            assert max(seen["starts"]) - min(seen["starts"]) < 0.5

        page.set_viewport_size({"width": 700, "height": 720})
        page.wait_for_function(
            "panel => panel.offsetWidth < 450", arg=panel.element_handle()
        )
        seen = panel.evaluate(MEASURE)
        assert seen["letters"] >= 8.9 and seen["overhang"] <= 0

"""The exported site, opened from its folder: on a desktop, on a phone and on paper."""

import json
import os
import re
import shutil
import subprocess

import nbformat
import pytest
import websocket
from nbformat.v4 import new_markdown_cell, new_notebook

from tinyw2v.cli.handouts import export_handouts
from tinyw2v.cli.lessons import shipped_notebooks

NAMES = ["index", *(path.stem for path in shipped_notebooks())]
OPEN_ALL = """async () => {
    document.querySelectorAll('details').forEach(fold => fold.open = true);
    for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame);
}"""
# pdftotext does not see a picture. Each keeps its room, unpainted, and gets a word.
MARK_PICTURES = """.view :is(img, svg) { visibility: hidden }
    .view::after { content: 'picture'; display: block; height: 0 }"""
# Each box whose content is wider than it is, and so scrolls or is cut off. A picture
# may scroll, so that its letters stay readable, if it says so.
TOO_WIDE = """() => [...document.querySelectorAll('html, main :not(svg *, math *)')]
    .filter(box => !box.closest('.cut'))
    .filter(box => box.scrollWidth > box.clientWidth + 1 && box.clientWidth)
    .filter(box => box.matches('html') || getComputedStyle(box).overflowX != 'visible')
    .map(box => box.outerHTML.slice(0, 80) + box.textContent.slice(0, 80))"""
SMALLEST_LETTERS = """() => Math.min(...[...document.querySelectorAll('.live text')]
    .map(text => parseFloat(getComputedStyle(text).fontSize)
        * Math.hypot(text.getScreenCTM().a, text.getScreenCTM().b)))"""
# Moves each slider from its first frame to its last. Gives both as they were shown,
# and the last as Python drew it.
MOVE_ON = """figures => figures.map(figure => {
    const [slider, view, data] = ['input', '.view', 'script'].map(
        selector => figure.querySelector(selector));
    const shown = [0, slider.max].map(position => {
        slider.value = position;
        slider.dispatchEvent(new Event('input'));
        return view.innerHTML;
    });
    const {pieces, frames} = JSON.parse(data.textContent);
    const drawn = document.createElement('div');
    drawn.innerHTML = frames.at(-1).map(n => pieces[n]).join('');
    return [shown, drawn.innerHTML];
})"""


def needed(*names):
    """The path of a program that goes by one of these names."""
    stop = pytest.fail if os.environ.get("TINYW2V_REQUIRE_BROWSER") else pytest.skip
    found = next(filter(None, map(shutil.which, names)), None)
    return found or stop(f"needs {names[0]} on PATH")


@pytest.fixture(scope="module")
def browser(lab):  # which skips these tests where there is no Chromium
    from playwright.sync_api import sync_playwright

    from scripts.lab import OFFLINE

    with sync_playwright() as playwright:
        chromium = needed("chromium")
        yield playwright.chromium.launch(executable_path=chromium, args=OFFLINE)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    export_handouts(None, folder)
    return folder


@pytest.fixture(scope="module")
def tab(browser):
    page = browser.new_page()
    page.set_default_timeout(15_000)
    return page


@pytest.fixture
def visit(tab, site):
    """Opens a page. No page may fetch anything, or have the browser complain."""
    complaints = []
    listeners = {
        "console": lambda message: complaints.append(message.text),
        "pageerror": lambda error: complaints.append(error),
        "request": lambda r: r.is_navigation_request() or complaints.append(r.url),
    }

    def visit(name, width=1280):
        tab.set_viewport_size({"width": width, "height": 800})
        tab.goto(next(site.glob(f"{name}*.html")).as_uri())
        return tab

    for event, listener in listeners.items():
        tab.on(event, listener)
    yield visit
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert not complaints


def squeeze(text):
    """Its ASCII without spaces. Other letters depend on the machine's fonts."""
    return re.sub("[^!-~]", "", text)


def print_out(page, paper):
    """The lines of each sheet, without their spaces and without the page number."""
    text = subprocess.run(
        [needed("pdftotext"), "-raw", "-", "-"],
        input=page.pdf(format=paper),
        capture_output=True,
        check=True,
    ).stdout.decode()
    sheets = [sheet.splitlines() for sheet in text.split("\f")[:-1]]
    return [
        [squeeze(line) for line in (lines[1:] if lines[0] == str(n) else lines[:-1])]
        for n, lines in enumerate(sheets, 1)
    ]


def test_a_reader_goes_from_the_index_to_a_lesson_and_on(visit):
    page = visit("index")
    page.get_by_role("link", name="Start here").click()
    page.get_by_role("link", name="Next").first.click()
    assert page.locator("h1").inner_text().startswith("01")


def test_a_step_through_takes_keys_and_buttons(visit):
    page = visit("05")
    page.evaluate(OPEN_ALL)
    figure = page.locator(".live").first
    view, slider = figure.locator(".view"), figure.get_by_role("slider")
    seen = [view.inner_html()]
    slider.press("ArrowRight")
    seen.append(view.inner_html())
    figure.get_by_role("button", name="Forward").click()
    assert len({*seen, view.inner_html()}) == 3
    assert figure.locator("output").inner_text() == "2"
    for _ in range(3):
        figure.get_by_role("button", name="Back").click()
    assert view.inner_html() == seen[0] and slider.input_value() == "0"


def test_without_javascript_answers_open_and_pictures_show(browser, site):
    page = browser.new_page(java_script_enabled=False)
    page.goto(next(site.glob("07*")).as_uri())
    for summary in "Answer", "Hint", "Solution":
        fold = page.locator(f"details:has(> summary:text-is('{summary}'))").first
        assert fold.inner_text().strip() == summary
        fold.locator("summary").click()
        assert len(fold.inner_text()) > len(summary) + 20
    assert page.locator(".live svg:visible").count()
    assert not page.locator("input:visible, button:visible").count()
    page.close()


@pytest.mark.parametrize("name", NAMES)
def test_on_a_phone_nothing_scrolls_sideways_and_each_slider_moves(visit, name):
    page = visit(name, width=390)
    page.evaluate(OPEN_ALL)
    assert not page.evaluate(TOO_WIDE)
    sizes = page.locator("pre").evaluate_all(
        "all => all.map(pre => parseFloat(getComputedStyle(pre).fontSize))"
    )
    assert min(sizes, default=12) >= 12
    for shown, drawn in page.locator(".live").evaluate_all(MOVE_ON):
        assert shown[1] == drawn != shown[0]
    assert not page.evaluate(TOO_WIDE)


def test_on_a_phone_a_picture_is_readable_and_a_tap_fits_it(visit):
    page = visit("06", width=390)
    page.evaluate(OPEN_ALL)
    assert page.evaluate(SMALLEST_LETTERS) >= 8.5
    picture = page.locator(".cut svg").first
    assert picture.bounding_box()["width"] > 390
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    picture.click(position={"x": 20, "y": 20})
    assert picture.bounding_box()["width"] <= 390


@pytest.fixture
def firefox(tmp_path):
    """Sends WebDriver BiDi commands. Playwright drives only a Firefox of its own."""
    command = [needed("firefox-esr", "firefox"), "--headless", "--profile", tmp_path]
    command += ["--remote-debugging-port=0", "about:blank"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = next(line for line in process.stderr if "ws://127" in line)
            socket = websocket.create_connection(
                f"{address.split()[-1]}/session", timeout=120, suppress_origin=True
            )

            def send(method, **params):
                socket.send(json.dumps({"id": 1, "method": method, "params": params}))
                reply = json.loads(socket.recv())
                assert reply["type"] == "success", reply
                return reply["result"]

            send("session.new", capabilities={})
            yield send
            socket.close()
        finally:
            process.terminate()


def test_in_firefox_sliders_move_answers_open_and_formulas_are_typeset(firefox, site):
    tab = firefox("browsingContext.create", type="tab")["context"]
    url = next(site.glob("06*")).as_uri()
    firefox("browsingContext.navigate", context=tab, url=url, wait="complete")

    def call(function, selector="html"):
        found = f"[...document.querySelectorAll('{selector}')]"
        code = f"(async () => JSON.stringify(await ({function})({found}) ?? null))()"
        reply = firefox(
            "script.evaluate",
            expression=code,
            target={"context": tab},
            awaitPromise=True,
        )
        assert reply["type"] == "success", reply
        return json.loads(reply["result"]["value"])

    def press(key, selector):
        call("all => all[0].focus()", selector)
        stroke = [{"type": kind, "value": key} for kind in ("keyDown", "keyUp")]
        keys = {"type": "key", "id": "keyboard", "actions": stroke}
        firefox("input.performActions", context=tab, actions=[keys])

    shown = "all => all[0].innerText"
    assert call(shown, ".answer").strip() == "Answer"
    press(" ", ".answer > summary")
    assert len(call(shown, ".answer")) > 40
    call(OPEN_ALL)
    before = call(shown, ".live output")
    press("\ue014", ".live input")  # the right arrow
    assert call(shown, ".live output") != before
    for (first, last), drawn in call(MOVE_ON, ".live"):
        assert last == drawn != first
    above, below, *_ = call(
        "all => all.map(e => e.getBoundingClientRect().y)", "mfrac > *"
    )
    assert above + 5 < below
    assert not call(TOO_WIDE)


@pytest.mark.parametrize("name", [n for n in NAMES[1:] if n != "lecture"])
def test_on_paper_no_code_or_answer_is_lost_and_no_heading_stranded(visit, name):
    page = visit(name)
    page.add_style_tag(content=MARK_PICTURES)
    titles = page.locator("main :is(h1, h2, h3, h4, summary)")
    titles.evaluate_all(  # so that `squeeze` leaves something of a Japanese heading
        "all => all.forEach(h => /[!-~]/.test(h.textContent) || h.append('@'))"
    )
    headings = titles.all_text_contents()
    headings += page.locator(".live").evaluate_all(  # a slider's name and position
        "all => all.map(f => f.querySelector('label').textContent"
        " + JSON.parse(f.querySelector('script').text).labels"
        "[f.querySelector('input').defaultValue])"
    )
    texts = page.locator(".line, .answer > p:not(:has(math, a))").all_text_contents()
    for paper in "A4", "Letter":
        sheets = print_out(page, paper)
        text = "".join(line for sheet in sheets for line in sheet)
        assert not [line for line in texts if squeeze(line) not in text]
        last_lines = {sheet[-1] for sheet in sheets if sheet}
        stranded = last_lines & {squeeze(heading) for heading in headings}
        assert not stranded, paper


def test_the_speakers_notes_take_a_few_sheets(visit):
    page = visit("lecture")
    notes = page.locator(".notes > p:not(:has(math, a))").all_text_contents()
    sheets = print_out(page, "A4")
    text = "".join(line for sheet in sheets for line in sheet)
    assert len(notes) > 25 and not [note for note in notes if squeeze(note) not in text]
    assert len(sheets) <= 8


def test_paper_splits_no_number_in_a_table(browser, tmp_path):
    table = f"| year | text |\n|---|---|\n| 1882 | {'many words ' * 60} |"
    nbformat.write(new_notebook(cells=[new_markdown_cell(table)]), tmp_path / "a.ipynb")
    export_handouts(tmp_path, tmp_path)
    page = browser.new_page()
    page.goto((tmp_path / "a.html").as_uri())
    assert any("1882" in line for line in print_out(page, "A4")[0])
    page.close()


def test_paper_gets_the_frame_of_the_text_wherever_the_slider_is(visit):
    page = visit("05")
    page.add_style_tag(content=MARK_PICTURES)
    page.evaluate(OPEN_ALL)
    slider = page.locator(".live input").first
    slider.press("End")
    start, last = slider.get_attribute("value"), slider.get_attribute("max")
    lines = [line for sheet in print_out(page, "A4") for line in sheet]
    assert (
        next(line for line in lines if re.fullmatch(r"frame\d+", line))
        == f"frame{start}"
    )
    assert slider.input_value() == last != start

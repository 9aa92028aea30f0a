"""The lecture as a teacher gives it: Run All, start the deck, press the keys."""

import pytest

pytestmark = pytest.mark.xdist_group("lecture")

NOTEBOOK = "jupyterapp.shell.currentWidget.content"
SHOWN = ".jp-deck-mod-visible"
LEAST_WORDS, LEAST_LABEL = 25, 14  # pixels: on a slide, and in a picture's small print
# What is on the screen: the cells, what is cut off, and the smallest letters.
SEEN = """() => {
  const cells = [...document.querySelectorAll('.jp-Deck .jp-Cell')].filter(cell =>
    cell.offsetHeight && cell.firstChild.checkVisibility({visibilityProperty: true}));
  const cut = [], words = [], labels = [];
  const letters = (svg, zoom) => svg.querySelectorAll('text').forEach(text => {
    const {a, b} = text.getScreenCTM();
    const size = parseFloat(getComputedStyle(text).fontSize);
    labels.push(size * Math.hypot(a, b) * zoom);
  });
  for (const cell of cells) {
    const room = cell.getBoundingClientRect();
    for (const e of [cell, ...cell.querySelectorAll(':not(svg *, mjx-container *)')]) {
      const box = e.getBoundingClientRect();
      if (!box.width || !box.height || e.closest('.noUi-base')) continue;
      const scrolls = getComputedStyle(e).overflow != 'visible' &&
        (e.scrollHeight > e.clientHeight + 1 || e.scrollWidth > e.clientWidth + 1);
      if (scrolls || box.left < 0 || box.top < 0 || box.right > innerWidth ||
          box.bottom > Math.min(innerHeight, room.bottom + 1)) cut.push(e.className);
      if (e.matches('svg.tinyw2v-picture')) letters(e, 1);
      else if (e.matches('img')) {  // JupyterLab shows a still SVG as an image
        const copy = document.body.appendChild(document.createElement('div'));
        copy.innerHTML = decodeURIComponent(e.src.slice(e.src.indexOf(',') + 1));
        const svg = copy.querySelector('svg'), own = svg.getBoundingClientRect();
        letters(svg, Math.min(box.width / own.width, box.height / own.height));
        copy.remove();
      } else if ([...e.childNodes].some(n => n.nodeType == 3 && n.data.trim())) {
        const list = e.closest('.tinyw2v-panel > :first-child') ? labels : words;
        list.push(parseFloat(getComputedStyle(e).fontSize));
      }
    }
  }
  return {
    cells: cells.map(cell => +cell.dataset.windowedListIndex), cut,
    code: cells.some(cell => cell.querySelector('.jp-InputPlaceholder')?.offsetHeight),
    words: Math.min(...words), label: Math.min(...labels),
  };
}"""


@pytest.fixture(scope="module")
def page(open_lesson):
    from scripts.lab import run_all

    with open_lesson("lecture") as page:
        run_all(page)
        page.get_by_role("heading", name="word2vec from scratch").click()
        page.locator("[data-jp-item-name=deck] jp-button").click()
        page.locator(".jp-Deck-Remote").wait_for()
        page.wait_for_function("document.querySelector('.jp-Deck').offsetWidth > 1200")
        yield page


@pytest.fixture(scope="module")
def cells(page):
    return page.evaluate(f"{NOTEBOOK}.model.toJSON().cells")


def role(cell):
    return cell["metadata"].get("slideshow", {}).get("slide_type", "picture")


def press(page, key, to):
    page.keyboard.press(key)
    page.wait_for_function(f"{NOTEBOOK}.activeCellIndex == {to}")


def click(page, selector, count=1):
    page.locator(f"{SHOWN} {selector}").last.click(click_count=count)


def next_slide(cells, at):
    return next(i for i in range(at + 1, len(cells)) if role(cells[i]) == "slide")


def go_to(page, cells, source):
    """Show the slide or fragment before the cell that has this in its source."""
    at = next(i for i, cell in enumerate(cells) if source in cell["source"]) - 1
    page.evaluate(f"{NOTEBOOK}.activeCellIndex = {at}")
    page.locator(f"{SHOWN}[data-windowed-list-index='{at}']").wait_for()
    click(page, "h2")
    return at


def test_one_key_shows_every_step_whole_and_readable(page, cells):
    steps = [i for i, cell in enumerate(cells) if role(cell) in ("slide", "fragment")]
    page.evaluate(f"{NOTEBOOK}.activeCellIndex = {steps[0]}")
    for step, following in zip(steps, [*steps[1:], None], strict=True):
        if role(cells[step]) == "slide":
            slide = step
        pictures = [
            i for i in range(step, following or step) if role(cells[i]) == "picture"
        ]
        seen, title = page.evaluate(SEEN), cells[slide]["source"].split("\n")[0]
        # So no answer, picture of an answer or note is in sight before its turn.
        assert seen["cells"] == sorted({slide, step, *pictures}), title
        assert all(cells[i]["outputs"] for i in pictures), title
        assert not seen["cut"] and not seen["code"], title
        assert seen["words"] >= LEAST_WORDS and seen["label"] >= LEAST_LABEL, title
        if following:
            press(page, "ArrowRight", following)
    for key, step in ("ArrowLeft", -2), ("PageUp", -3), ("PageDown", -2), ("Space", -1):
        press(page, key, steps[step])


def test_a_slider_moves_and_the_slide_stays(page, cells):
    from playwright.sync_api import expect

    slide = go_to(page, cells, "graph_explorer(")
    handle, picture = page.locator(f"{SHOWN} .noUi-handle"), page.locator(SHOWN).last
    handle.drag_to(page.locator(f"{SHOWN} .widget-hslider label"))
    expect(picture).to_contain_text("The forward pass has run")
    handle.click()
    for _ in range(9):  # past the slider's end
        page.keyboard.press("ArrowRight")
    expect(picture).to_contain_text("The fork")
    assert page.evaluate(SEEN)["cells"] == [slide, slide + 1]
    click(page, "h2")
    press(page, "ArrowRight", slide + 3)


@pytest.mark.parametrize("count", [1, 2])
@pytest.mark.parametrize("where", ["h2", "p", "svg.tinyw2v-picture"])
def test_a_click_keeps_the_answer_and_gives_the_keys_back(page, cells, where, count):
    answer = go_to(page, cells, "steps = step_explorer(")
    page.locator(f"{SHOWN} .noUi-handle").first.click()
    click(page, where, count)
    page.wait_for_timeout(300)
    assert page.evaluate(SEEN)["cells"] == [answer - 1, answer, answer + 1]
    assert page.evaluate(f"{NOTEBOOK}.widgets[{answer - 1}].rendered")
    assert page.evaluate(f"{NOTEBOOK}.mode") == "command"
    press(page, "ArrowRight", next_slide(cells, answer))


# The four margins, where JupyterLab hides its bars, and a gap among the deck's arrows.
@pytest.mark.parametrize(
    "point", [(3, 360), (36, 360), (1277, 360), (640, 1), (640, 718), (1277, 717)]
)
def test_a_click_in_the_margin_keeps_the_answer_and_the_keys(page, cells, point):
    answer = go_to(page, cells, "steps = step_explorer(")
    page.mouse.click(*point)
    page.wait_for_timeout(300)
    assert page.evaluate(SEEN)["cells"] == [answer - 1, answer, answer + 1]
    press(page, "PageDown", next_slide(cells, answer))


def test_the_keys_work_after_a_click_on_the_decks_arrow(page, cells):
    slide = next_slide(cells, go_to(page, cells, "plot_network("))
    page.locator(".jp-Deck-Remote .jp-deck-mod-direction-forward").click()
    page.wait_for_function(f"{NOTEBOOK}.activeCellIndex == {slide}")
    assert page.evaluate(SEEN)["cells"] == [slide, slide + 1]
    press(page, "PageDown", slide + 2)


@pytest.mark.parametrize("keys", ["Enter", "Shift+Enter", "b", "x", "y", "1", "d d"])
def test_a_stray_key_changes_nothing(page, cells, keys):
    slide = go_to(page, cells, "plot_network(")
    for key in keys.split():
        page.keyboard.press(key)
    page.wait_for_timeout(300)
    now = page.evaluate(f"{NOTEBOOK}.model.toJSON().cells")
    for field in "cell_type", "source":
        assert [cell[field] for cell in now] == [cell[field] for cell in cells]
    assert page.evaluate(f"{NOTEBOOK}.widgets[{slide}].rendered")
    assert page.evaluate(SEEN)["cells"] == [slide, slide + 1]
    press(page, "ArrowRight", next_slide(cells, slide))


def test_a_text_box_still_gets_letters_and_enter(page, cells):
    from playwright.sync_api import expect

    slide = go_to(page, cells, 'word_explorer(wv, "france')
    box = page.locator(f"{SHOWN} input[type=text]")
    box.click()
    box.clear()
    box.press_sequentially("navy")
    box.press("Enter")
    expect(page.locator(f"{SHOWN} svg.tinyw2v-picture")).to_contain_text("army")
    assert page.evaluate(SEEN)["cells"] == [slide, slide + 1]


def test_the_style_needs_both_the_deck_and_the_lecture(page):
    size = "e => parseFloat(getComputedStyle(e).fontSize)"
    prose = page.locator(".jp-NotebookPanel .jp-MarkdownOutput").first
    assert prose.evaluate(size) >= LEAST_WORDS
    for name in "jp-Deck", "tinyw2v-slides":
        element = page.query_selector(f".{name}")
        element.evaluate("(e, name) => e.classList.remove(name)", name)
        assert prose.evaluate(size) == 14
        element.evaluate("(e, name) => e.classList.add(name)", name)


def test_the_deck_can_be_left_and_then_enter_edits_again(page):
    page.locator(".jp-Deck-Remote .jp-deck-mod-stop").click()
    page.locator(".jp-Deck").wait_for(state="detached")
    page.evaluate(f"{NOTEBOOK}.activeCell.node.focus()")
    page.keyboard.press("Enter")
    page.wait_for_function(f"{NOTEBOOK}.mode == 'edit'")

"""The lecture as a teacher gives it: Run All, start the deck, press the keys."""

import random

import pytest

pytestmark = pytest.mark.xdist_group("lecture")

NOTEBOOK = "jupyterapp.shell.currentWidget.content"
KERNEL = "jupyterapp.shell.currentWidget.sessionContext.session?.kernel"
FONT_SIZE = "e => parseFloat(getComputedStyle(e).fontSize)"
SHOWN = ".jp-deck-mod-visible"
LEAST_WORDS, LEAST_LABEL = 25, 14  # pixels: on a slide, and in a picture's small print
TURNING_KEYS = ["ArrowRight", "ArrowLeft", "PageDown", "PageUp", "Space"]
STRAY_KEYS = ["ArrowUp", "ArrowDown", "Shift+ArrowDown", "Home", "End", "Escape", "Tab"]
STRAY_KEYS += ["Shift+Tab", "Enter", "Shift+Enter", "Control+b", *"b.xy1"]
IN_SIGHT = """[...document.querySelectorAll('.jp-Deck .jp-Cell')].filter(cell =>
  cell.offsetHeight && cell.firstChild.checkVisibility({visibilityProperty: true}))"""
# What is on the screen: the cells, what is cut off, and the smallest letters.
SEEN = """() => {
  const cells = IN_SIGHT;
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
}""".replace("IN_SIGHT", IN_SIGHT)
# The line of advice that the style puts on a slide, or "none".
ADVICE = "getComputedStyle(document.querySelector('.jp-Deck'), '::after').content"
# From now on, `changes` lists each new active cell, change of mode and edit.
WATCH = """() => {
  const notebook = jupyterapp.shell.currentWidget.content, log = window.changes = [];
  notebook.activeCellChanged.connect(() => log.push(notebook.activeCellIndex));
  notebook.stateChanged.connect((_, {name}) => name == 'mode' && log.push(name));
  notebook.model.contentChanged.connect(() => log.push('edit'));
  notebook.widgets.forEach(c => c.renderedChanged?.connect(() => log.push('opened')));
}"""


@pytest.fixture(scope="module")
def page(open_lesson):
    from scripts.lab import run_all

    with open_lesson("lecture") as page:
        page.evaluate("addEventListener('keydown', e => window.lastKey = e, true)")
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


def only_goes_on(page, cells, at, key="ArrowRight"):
    """Press the key, and assert that the next slide is the only change since WATCH.

    The browser handles events in order. So once the key has had its effect, all keys
    and clicks before it have had theirs.
    """
    slide = next_slide(cells, at)
    press(page, key, slide)
    assert page.evaluate("changes") == [slide]


def steps_of(cells):
    """For each slide and fragment, the cells that are in sight with it."""
    steps = {}
    for i, cell in enumerate(cells):
        if role(cell) == "slide":
            slide, step = i, i
            steps[i] = [i]
        elif role(cell) == "fragment":
            step = i
            steps[i] = [slide, i]
        elif role(cell) == "picture":
            steps[step].append(i)
    return steps


def test_one_key_shows_every_step_whole_and_readable(page, cells):
    in_sight = steps_of(cells)
    steps = list(in_sight)
    page.evaluate(f"{NOTEBOOK}.activeCellIndex = {steps[0]}")
    for step, following in zip(steps, [*steps[1:], None], strict=True):
        shown = [cells[i] for i in in_sight[step]]
        seen, title = page.evaluate(SEEN), shown[0]["source"].split("\n")[0]
        # So no answer, picture of an answer or note is in sight before its turn.
        assert seen["cells"] == in_sight[step], title
        assert all(c["outputs"] for c in shown if role(c) == "picture"), title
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
        page.keyboard.press("ArrowUp")
    expect(picture).to_contain_text("The fork")
    assert page.evaluate(SEEN)["cells"] == [slide, slide + 1]
    press(page, "ArrowRight", slide + 3)


@pytest.mark.parametrize("count", [1, 2])
@pytest.mark.parametrize("where", ["h2", "p", "svg.tinyw2v-picture"])
def test_a_click_keeps_the_answer_and_gives_the_keys_back(page, cells, where, count):
    answer = go_to(page, cells, "steps = step_explorer(")
    page.locator(f"{SHOWN} .noUi-handle").first.click()
    assert page.evaluate(SEEN)["cells"] == [answer - 1, answer, answer + 1]
    page.evaluate(WATCH)
    click(page, where, count)
    only_goes_on(page, cells, answer)


# The four margins, where JupyterLab hides its bars, and a gap among the deck's arrows.
@pytest.mark.parametrize(
    "point", [(3, 360), (36, 360), (1277, 360), (640, 1), (640, 718), (1277, 717)]
)
def test_a_click_in_the_margin_keeps_the_answer_and_the_keys(page, cells, point):
    answer = go_to(page, cells, "steps = step_explorer(")
    page.evaluate(WATCH)
    page.mouse.click(*point)
    only_goes_on(page, cells, answer, "PageDown")


def test_the_keys_work_after_a_click_on_the_decks_arrow(page, cells):
    slide = next_slide(cells, go_to(page, cells, "plot_network("))
    page.locator(".jp-Deck-Remote .jp-deck-mod-direction-forward").click()
    page.wait_for_function(f"{NOTEBOOK}.activeCellIndex == {slide}")
    assert page.evaluate(SEEN)["cells"] == [slide, slide + 1]
    press(page, "PageDown", slide + 2)


@pytest.mark.parametrize("keys", [*STRAY_KEYS, "d d"])
def test_a_stray_key_changes_nothing(page, cells, keys):
    slide = go_to(page, cells, "plot_network(")
    page.evaluate(WATCH)
    for key in keys.split():
        page.keyboard.press(key)
    only_goes_on(page, cells, slide)


@pytest.mark.parametrize("key", ["F5", "Shift+F5"])
def test_a_clickers_f5_does_not_reload(page, cells, key):
    """Playwright's keys never reach the browser's own shortcuts, so ask the event."""
    go_to(page, cells, "plot_network(")
    page.keyboard.press(key)
    assert page.evaluate("[lastKey.key, lastKey.defaultPrevented]") == ["F5", True]


def test_f11_goes_to_full_screen_and_back(page, cells):
    slide = go_to(page, cells, "plot_network(")
    for state in "document.fullscreenElement", "!document.fullscreenElement":
        page.keyboard.press("F11")
        page.wait_for_function(state)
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
    assert "click on the heading" in page.evaluate(ADVICE)
    press(page, "PageDown", next_slide(cells, slide))
    assert page.evaluate(ADVICE) == "none"


def test_the_style_needs_both_the_deck_and_the_lecture(page):
    prose = page.locator(".jp-NotebookPanel .jp-MarkdownOutput").first
    assert prose.evaluate(FONT_SIZE) >= LEAST_WORDS
    for name in "jp-Deck", "tinyw2v-slides":
        element = page.query_selector(f".{name}")
        element.evaluate("(e, name) => e.classList.remove(name)", name)
        assert prose.evaluate(FONT_SIZE) == 14
        element.evaluate("(e, name) => e.classList.add(name)", name)


class Walk:
    """A lecturer who makes random moves, and then does only what the screen says."""

    def __init__(self, page, cells, seed):
        self.page, self.cells, self.random = page, cells, random.Random(seed)
        self.steps, self.live = steps_of(cells), True
        (self.notice,) = (
            i for i, c in enumerate(cells) if "tinyw2v-notice" in c["source"]
        )
        self.with_widget = [
            step
            for step, shown in self.steps.items()
            if "widget-view" in str(cells[shown[-1]].get("outputs"))
        ]

    def wander(self, rounds):
        """Half of the rounds start at a widget, since most can go wrong there."""
        for _ in range(rounds):
            starts = self.random.choice([list(self.steps), self.with_widget])
            self.show(self.random.choice(starts))
            for _ in range(self.random.randint(1, 5)):
                self.random.choice([self.key, self.key, self.click, self.control])()
            self.go_on()

    def show(self, step):
        print("\nshow cell", step, end=": ")  # pytest prints the walk if it fails
        self.page.evaluate(f"{NOTEBOOK}.activeCellIndex = {step}")
        self.expect(step)

    def key(self):
        key = self.random.choice(TURNING_KEYS + STRAY_KEYS)
        if key != "Enter" or "To leave" not in self.page.evaluate(ADVICE):
            print(key, end="; ")
            self.page.keyboard.press(key)

    def click(self):
        """Anywhere but on the deck's own buttons, one of which leaves it."""
        x = self.random.choice([2, 1277, self.random.randrange(1280)])
        y = self.random.choice([1, self.random.randrange(660)])
        how = self.random.choice([{}, {"click_count": 2}, {"button": "right"}])
        print("click", x, y, how, end="; ")
        self.page.mouse.click(x, y, **how)

    def control(self):
        """A click on a widget's control, or on one of the deck's arrows."""
        controls = f"{SHOWN} :is(.noUi-handle, input, select)"
        arrows = ".jp-deck-mod-direction-forward, .jp-deck-mod-direction-back"
        found = self.page.locator(f"{controls}, {arrows}").filter(visible=True)
        box = found.nth(int(self.random.random() * found.count())).bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        print("control", x, y, end="; ")
        self.page.mouse.click(x, y)

    def go_on(self):
        if "click on the heading" in self.page.evaluate(ADVICE):
            click(self.page, "h2")
        active = self.page.evaluate(f"{NOTEBOOK}.activeCellIndex")
        now = max(step for step in self.steps if step <= active)
        self.expect(now)
        self.page.keyboard.press("ArrowRight")
        self.expect(min((step for step in self.steps if step > now), default=now))

    def expect(self, step):
        """This step comes into sight, and the notice does if its widget is a still."""
        notice = [self.notice] if step in self.with_widget and not self.live else []
        shown = ",".join(map(str, notice + self.steps[step]))
        seen = f"{IN_SIGHT}.map(cell => cell.dataset.windowedListIndex).join()"
        self.page.wait_for_function(f"{seen} == '{shown}'")
        if notice:
            self.read_notice()

    def read_notice(self):
        from playwright.sync_api import expect

        notice = self.page.locator(".tinyw2v-notice", has_text="Ctrl+Shift+Enter")
        notice.wait_for()
        expect(notice).to_be_in_viewport(ratio=1, timeout=60_000)
        assert notice.evaluate(FONT_SIZE) >= LEAST_WORDS

    def reload(self):
        print("\nreload")
        self.page.evaluate(
            "jupyterapp.commands.execute('docmanager:save').then(() => 0)"
        )
        self.page.once("dialog", lambda question: question.accept())
        self.page.reload()
        self.page.wait_for_function(
            "count => document.querySelectorAll('.jp-Deck .jp-Cell').length == count",
            arg=len(self.cells),
        )
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")
        self.page.wait_for_function(f"{KERNEL}?.status == 'idle'")
        self.live = False

    def follow_notice(self):
        self.read_notice()
        self.page.keyboard.press("Control+Shift+Enter")
        self.page.wait_for_function(
            f"""count => document.querySelectorAll('.tinyw2v-panel').length == count &&
            !document.querySelector('.jp-deck-mod-layer.jp-mod-noOutputs') &&
            {NOTEBOOK}.widgets.every(cell => cell.model.executionState != 'running')""",
            arg=len(self.with_widget),
            timeout=600_000,
            polling=500,
        )
        self.live = True


def test_after_any_keys_and_clicks_the_right_arrow_leads_on(page, cells):
    Walk(page, cells, seed=1).wander(30)


def test_after_a_reload_the_stills_say_how_to_get_the_widgets_back(page, cells):
    walk = Walk(page, cells, seed=2)
    walk.reload()
    walk.expect(0)
    walk.go_on()
    walk.wander(8)
    walk.show(walk.with_widget[-1])
    walk.follow_notice()
    walk.expect(walk.with_widget[-1])
    walk.go_on()


def test_after_a_reload_with_no_saved_outputs_the_screen_says_what_to_do(page, cells):
    """So it is in the two minutes before JupyterLab first saves a fresh copy."""
    walk = Walk(page, cells, seed=3)
    page.evaluate(
        f"{NOTEBOOK}.model.sharedModel.cells.forEach(c => c.setOutputs?.([]))"
    )
    walk.reload()
    for _ in range(12):
        walk.random.choice([walk.key, walk.click, walk.control])()
        walk.read_notice()
    walk.follow_notice()
    walk.expect(0)
    walk.go_on()
    walk.wander(4)
    now = page.evaluate(f"{NOTEBOOK}.model.toJSON().cells")
    assert [cell["source"] for cell in now] == [cell["source"] for cell in cells]


def test_escape_says_how_to_leave_and_then_enter_edits_again(page):
    page.keyboard.press("Escape")
    assert "To leave the slides, press Enter." in page.evaluate(ADVICE)
    page.keyboard.press("Enter")
    page.locator(".jp-Deck").wait_for(state="detached")
    page.evaluate(f"{NOTEBOOK}.activeCell.node.focus()")
    page.keyboard.press("Enter")
    page.wait_for_function(f"{NOTEBOOK}.mode == 'edit'")


def test_a_click_on_the_cards_leaves_the_deck(page):
    page.locator("[data-jp-item-name=deck] jp-button").click()
    page.locator(".jp-Deck").wait_for()
    page.locator(".jp-Deck-Remote .jp-deck-mod-stop").click()
    page.locator(".jp-Deck").wait_for(state="detached")

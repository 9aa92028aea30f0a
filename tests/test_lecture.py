"""The shape of the lecture. tests/browser/test_lecture.py presents it."""

import json
import re
from pathlib import Path

import nbformat
import pytest

ROOT = Path(__file__).parents[1]
CELLS = nbformat.read(ROOT / "notebooks" / "lecture.ipynb", 4).cells


def role(cell):
    """A slide type, "notes" for that tag, or "picture" for a layer of the deck."""
    if "notes" in cell.metadata.get("tags", []):
        return "notes"
    if "jupyterlab-deck" in cell.metadata:
        return "picture"
    return cell.metadata.slideshow.slide_type


STARTS = [i for i, cell in enumerate(CELLS) if role(cell) == "slide"]
SLIDES = [CELLS[i:j] for i, j in zip(STARTS, [*STARTS[1:], None], strict=True)]
every_slide = pytest.mark.parametrize("slide", SLIDES, ids=range(1, len(SLIDES) + 1))


def cells(slide, *roles):
    return [cell for cell in slide if role(cell) in roles]


def minute(slide):
    (notes,) = cells(slide, "notes")
    start = rf"\*\*Slide {SLIDES.index(slide) + 1}, minute (\d+)\.\*\* \S"
    return int(re.match(start, notes.source)[1])


def test_the_slides_and_their_notes_fill_90_minutes():
    assert 25 <= len(SLIDES) <= 40
    minutes = [*map(minute, SLIDES), 90]
    assert minutes[0] == 0
    assert all(1 <= b - a <= 4 for a, b in zip(minutes, minutes[1:], strict=False))


def test_the_plan_in_the_guide_follows_the_slides():
    guide = (ROOT / "docs" / "teaching.md").read_text(encoding="utf-8")
    votes = sum("**Vote:**" in cell.source for cell in CELLS)
    assert f"{len(SLIDES)} slides and {votes} votes" in guide
    rows = re.findall(r"(?m)^\| (\d+)–\d+ \| (\d+)", guide)
    assert len(rows) > 5
    assert all(minute(SLIDES[int(first) - 1]) == int(start) for start, first in rows)


def test_the_first_and_the_last_cell_are_on_a_slide():
    """From a skipped cell the deck moves to the next, and at either end it is stuck."""
    assert (role(CELLS[0]), role(CELLS[-1])) == ("slide", "fragment")


def test_the_deck_skips_all_that_is_for_the_speaker():
    assert role(CELLS[1]) == "skip" and CELLS[1].source.startswith("**For the speaker")
    for notes in cells(CELLS, "notes"):
        assert notes.metadata.slideshow.slide_type == "skip", notes.source
        assert notes.metadata.tags == ["notes"], notes.source


def test_the_notice_is_skipped_and_names_the_keys_that_run_the_lecture():
    (notice,) = (cell for cell in CELLS if "tinyw2v-notice" in cell.source)
    assert role(notice) == "skip"
    settings = json.loads((ROOT / "tinyw2v/cli/deck_keys.json").read_bytes())
    shortcuts = settings["@jupyterlab/shortcuts-extension:shortcuts"]["shortcuts"]
    (keys,) = {s["keys"][0] for s in shortcuts if s["command"].endswith("all-cells")}
    assert f"Press **{keys.replace(' ', '+')}**" in notice.source


@every_slide
def test_a_slide_has_a_heading_few_words_and_no_code(slide):
    assert re.match("##? ", slide[0].source)
    said = " ".join(cell.source for cell in cells(slide, "slide", "fragment"))
    assert len(said.split()) <= 55
    for cell in slide:
        if cell.cell_type == "code":
            assert cell.metadata.jupyter.source_hidden
            shows = [out for out in cell.outputs if "tinyw2v-slides" not in str(out)]
            assert (role(cell), len(shows)) in [("picture", 1), ("skip", 0)]


def test_nearly_every_slide_has_a_picture():
    assert sum(not cells(slide, "picture") for slide in SLIDES) <= 4


def test_each_vote_has_its_answer_in_a_fragment():
    votes = [slide for slide in SLIDES if "**Vote:**" in slide[0].source]
    assert len(votes) >= 10
    assert len(votes) == sum("**Vote:**" in cell.source for cell in CELLS)
    for slide in votes:
        (answer,) = cells(slide, "fragment")
        for picture in cells(slide, "picture"):
            asks = slide.index(picture) < slide.index(answer)  # and then makes room
            layer = picture.metadata["jupyterlab-deck"].layer
            assert layer == ("fragment" if asks else "slide")


def test_asserts_stand_only_in_cells_that_a_teachers_copy_leaves_out():
    for cell in CELLS:
        guards = "prose-check" in cell.metadata.get("tags", [])
        assert guards == bool(re.search(r"(?m)^ *assert ", cell.source)), cell.source


def test_the_quoted_scores_are_those_of_lesson_10():
    lesson = (ROOT / "notebooks" / "10_real_text.ipynb").read_text(encoding="utf-8")
    (cell,) = (cell for cell in CELLS if cell.source.startswith("benchmark ="))
    _, *rows = cell.outputs[0].data["text/plain"].splitlines()
    assert len(rows) == 3
    for test, scores in (row.split(" | ", 1) for row in rows):
        assert re.search(rf"{test} \| [\d,]+ \| {re.escape(scores)} \|", lesson), test
    assert "0.34 to 0.57" in lesson and any("0.34 to 0.57" in c.source for c in CELLS)

"""The command in a course whose notebooks were dropped, renamed or added."""

import os
import shutil
from pathlib import Path

import nbformat
import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from scripts import refresh
from tinyw2v.cli import lessons, server
from tinyw2v.cli.main import main
from tinyw2v.extras import Unavailable

ROOT = Path(__file__).parents[2]


@pytest.fixture
def ship(tmp_path, monkeypatch):
    """Adds a notebook to an empty edition. A string stands for a Markdown cell."""
    folder = tmp_path / "fork" / "notebooks"
    folder.mkdir(parents=True)
    monkeypatch.setattr(lessons, "__file__", str(folder.parent / "tinyw2v/cli/x.py"))
    monkeypatch.setattr(refresh, "NOTEBOOKS", folder)
    monkeypatch.setattr(refresh, "GLOSSARY", folder.parent / "glossary.md")

    def ship(name, *cells):
        cells = [new_markdown_cell(c) if isinstance(c, str) else c for c in cells]
        nbformat.write(new_notebook(cells=cells), folder / f"{name}.ipynb")
        return folder / f"{name}.ipynb"

    return ship


def checks(*names):
    return new_code_cell("\n".join(f'check("{name}", answer)' for name in names))


def said(capsys, *words):
    capsys.readouterr()
    main(list(words))
    return [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]


def test_the_exercises_of_the_course_are_those_that_its_notebooks_check(ship, capsys):
    ship("01_was_two", 'Not code: `check("snapshot", x)`', checks("first_loss", "typo"))
    ship("20_was_one", checks("padded_contexts", "count_examples", "count_examples"))
    ship("homework", checks("program_1", "first_loss"))
    ship("reading", "No exercise")
    main(["class/a", "--no-launch"])
    assert said(capsys, "--progress", "class/a")[1:7] == [
        "0 0 1 01_was_two",
        "0 0 2 20_was_one",
        "0 0 2 homework",
        "0 0 4 all",
        "",
        "Next: first_loss, in 01_was_two",
    ]
    head, row, *_ = said(capsys, "--progress", "class")
    assert head.startswith("correct wrong untried 01 20 homework folder")
    assert row.startswith("0 0 4 0/1 0/2 0/2 ")
    one = said(capsys, "--progress", "class/a/homework.ipynb")
    assert "Next: first_loss, in homework" in one


def test_an_edition_needs_no_numbered_lesson_and_no_exercise(ship, capsys):
    ship("week one", "Hello")
    assert "(1 of 1 copied now)" in said(capsys, "--no-launch")[0]
    assert "0 0 0 all" in said(capsys, "--progress")


def test_jupyterlab_opens_at_the_first_notebook_whatever_its_name(ship, monkeypatch):
    def stop(argv, config):
        raise SystemExit(config.LabApp.default_url)

    ship("week #1", "Hello")
    ship("week #2", "Hello")
    monkeypatch.setattr(os, "environ", os.environ.copy())
    monkeypatch.setattr(server.LabApp, "serverapp_config", {})
    monkeypatch.setattr(server.LabApp, "initialize_server", stop)
    with pytest.raises(SystemExit, match="^/lab/tree/week%20%231.ipynb$"):
        main([])


def links(markdown):
    page = BeautifulSoup(MarkdownIt().render(markdown), "html.parser")
    return [link["href"] for link in page.select("a[href]")], page.text


@pytest.mark.parametrize(
    "text",
    [
        "[the words](NAME.ipynb)",
        "[the words](./NAME.ipynb#Recap)",
        '[the words]( <NAME.ipynb> "A title")',
        "[the words\n`W[0]` [1]](NAME.ipynb)",
        "`code` and [the words](NAME.ipynb) and `code`",
        '[the words][1]\n\n[1]: NAME.ipynb "A title"',
        '<a href="NAME.ipynb#Recap">the words</a>',
        "<a class=x href='NAME.ipynb'>the words</a>",
    ],
)
@pytest.mark.parametrize("name", ["02_next", "%E7%AC%AC2%20x"])
def test_a_link_to_a_missing_notebook_keeps_only_its_words(text, name, ship, capsys):
    text = text.replace("NAME", name)
    file = "02_next" if name == "02_next" else "第2 x"
    ship("01_first", "# Title", text)
    assert len(links(text)[0]) == 1

    main(["mine", "--no-launch"])
    targets, words = links(nbformat.read("mine/01_first.ipynb", 4).cells[1].source)
    assert not targets and "the words" in words and ".ipynb" not in words
    line = said(capsys, "--handouts", "site")[0]
    assert line.startswith('01_first.ipynb: The link "the words') and file in line
    page = BeautifulSoup(Path("site/01_first.html").read_bytes(), "html.parser").main
    assert not page.a and "the words" in page.text and "(not included)" in page.text
    assert f"01_first.ipynb, cell 2: there is no {name}.ipynb" in refresh.loose_ends()

    ship(file, "Here now")
    main(["again", "--no-launch"])
    assert nbformat.read("again/01_first.ipynb", 4).cells[1].source == text
    assert len(said(capsys, "--handouts", "whole")) == 1


@pytest.mark.parametrize(
    "cell",
    [
        "[a](https://example.org/gone.ipynb) [b](gone.py) [c](#gone.ipynb) gone.ipynb",
        "`[a](gone.ipynb)` and ``[`b`](gone.ipynb)``",
        "[1]: See gone.ipynb\n\n[2]: gone.ipynb was here. [3](as in gone.ipynb)",
        "```\n[a](gone.ipynb)\n```",
        new_code_cell("steps[0](gone.ipynb)"),
    ],
)
def test_what_is_no_link_to_a_notebook_is_copied_as_it_is(cell, ship):
    path = ship("01_first", cell)
    main(["mine", "--no-launch"])
    assert nbformat.read("mine/01_first.ipynb", 4).cells == nbformat.read(path, 4).cells


def test_the_real_lessons_without_three_lead_nowhere_missing(ship, capsys):
    dropped = ("00", "12", "glossary")
    for path in ROOT.glob("notebooks/*.ipynb"):
        if not path.name.startswith(dropped):
            shutil.copy(path, refresh.NOTEBOOKS)
    main(["mine", "--no-launch"])
    cells = [c for path in Path("mine").iterdir() for c in nbformat.read(path, 4).cells]
    prose = "\n\n".join(c.source for c in cells if c.cell_type == "markdown")
    local = [target for target in links(prose)[0] if ":" not in target]
    assert local and all(Path("mine", target).exists() for target in local)
    assert "12 · Bug hunt (not included)" in prose
    rows = said(capsys, "--progress", "mine")
    assert not [row for row in rows if "12_" in row or "does not know" in row]
    unused = "tinyw2v/exercises/lesson12.py: no notebook checks program_1, program_2"
    assert any(line.startswith(unused) for line in refresh.loose_ends())


@pytest.mark.slow
def test_the_glossary_names_a_missing_lesson_without_a_link(ship):
    ship("01_first")
    path = ship("glossary")
    refresh.GLOSSARY.write_text("# Terms\n| alias | 01, 04 | 別名 |", encoding="utf-8")
    refresh.refresh(path)
    assert "| [01](01_first.ipynb), 04 |" in nbformat.read(path, 4).cells[0].source
    assert "docs/glossary.md, line 2: there is no lesson 04" in refresh.loose_ends()


@pytest.mark.slow
def test_a_notebook_that_fails_is_named_and_left_as_it_was(ship):
    path = ship("01_first", new_code_cell("1 / 0"))
    before = path.read_bytes()
    with pytest.raises(
        SystemExit, match=r"(?s)^01_first.ipynb, cell 1: .*division by zero"
    ):
        refresh.refresh(path)
    assert path.read_bytes() == before


@pytest.mark.slow
def test_a_missing_extra_is_told_apart_from_a_notebook_that_fails(ship, capfd):
    code = "from tinyw2v.extras import Unavailable\nraise Unavailable('No PyTorch.')"
    with pytest.raises(Unavailable, match="^No PyTorch.$"):
        refresh.refresh(ship("01_first", new_code_cell(code)))
    assert "without encryption" not in capfd.readouterr().err


@pytest.mark.slow
def test_a_failed_check_of_the_prose_says_to_correct_the_text(ship):
    check = new_code_cell("assert 1 == 2", metadata={"tags": ["prose-check"]})
    with pytest.raises(
        SystemExit, match="(?s)cell 2: .*correct that text.*not refreshed"
    ):
        refresh.refresh(ship("01_first", "One is two.", check))


def test_a_file_that_students_do_not_get_and_a_misspelt_exercise_are_named(ship):
    prose = (
        "[a](plan%201.pdf) [a](plan%201.pdf) ![b](../b.png) [c](#Top) `[d](d.txt)` "
        "[e](https://example.org/e.pdf) ![f](attachment:f.png) [g](01_first.ipynb#Top)"
    )
    ship("01_first", prose, checks("snapshop"))
    assert [line for line in refresh.loose_ends() if line.startswith("01_")] == [
        "01_first.ipynb, cell 1: students do not get plan 1.pdf",
        "01_first.ipynb, cell 1: students do not get ../b.png",
        "01_first.ipynb, cell 2: there is no exercise snapshop",
    ]

import json
import re
from urllib.parse import unquote

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from tinyw2v.cli.lessons import shipped_notebooks
from tinyw2v.cli.main import main

LESSONS = [path for path in shipped_notebooks() if path.name[:2].isdigit()]


def read_page(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("handouts") / "配布 資料"
    main(["--handouts", str(folder)])
    return {path: read_page(path) for path in sorted(folder.iterdir())}


@pytest.fixture
def export(tmp_path):
    def export(*cells, name="notes"):
        nbformat.write(new_notebook(cells=list(cells)), tmp_path / f"{name}.ipynb")
        main([str(tmp_path), "--handouts", str(tmp_path / "out")])

    return export


def test_the_index_lists_each_notebook_and_the_lessons_lead_on(site):
    pages = {path.name: page for path, page in site.items()}
    index = pages.pop("index.html")
    names = [f"{path.stem}.html" for path in shipped_notebooks()]
    assert [a["href"] for a in index.select(".contents a")] == names == list(pages)
    lessons = names[: len(LESSONS)]
    questions = [p.text for p in index.select_one(".contents").select("p")]
    assert len(questions) == len(lessons) and all(q.endswith("?") for q in questions)
    for name, following in zip(lessons, lessons[1:], strict=False):
        assert pages[name].select_one("[rel=next]")["href"] == following
        assert pages[following].select_one("[rel=prev]")["href"] == name


def test_each_page_is_small_and_whole_without_a_network(site):
    for path, page in site.items():
        assert path.stat().st_size < 3_000_000
        assert all(tag["src"].startswith("data:") for tag in page.find_all(src=True))
        assert all(image["alt"] for image in page.find_all("img"))
        for link in page.find_all("a", href=re.compile("^(?!https?://)")):
            name, _, place = unquote(link["href"]).partition("#")
            target = site[path.with_name(name or path.name)]
            assert not place or target.find(id=place), link


def test_at_least_eight_lessons_are_live(site):
    live = [path for path, page in site.items() if page.find("input", type="range")]
    assert len([path for path in live if path.name[0].isdigit()]) >= 8


def test_the_prose_is_typeset_and_asks_nobody_to_run_a_cell(site):
    unfit = r"(?i)\$\S+\$|(hint|solution)\(\"|\brun (the|this|a|that) cell|shift ?\+"
    found = [
        (path.name, text.text)
        for path, page in site.items()
        for text in page.find_all(["p", "li"])
        if re.search(unfit, text.text)
    ]
    assert not found


def test_each_prediction_and_exercise_has_its_fold(site):
    for lesson, page in zip(LESSONS, site.values(), strict=False):
        text = "\n".join(cell.source for cell in nbformat.read(lesson, 4).cells)
        folds = [summary.text for summary in page.find_all("summary")]
        assert folds.count("Answer") == text.count("**Predict:**"), lesson.name
        exercises = set(re.findall(r'(?m)^check\(\s*"(\w+)"', text))
        assert folds.count("Hint") == folds.count("Solution") == len(exercises)


def test_none_of_a_learners_code_runs(export, tmp_path):
    export(new_code_cell(f"open({str(tmp_path / 'ran')!r}, 'w')"))
    assert not (tmp_path / "ran").exists()
    assert "not run" in read_page(tmp_path / "out" / "index.html").li.text


def test_an_existing_page_is_never_replaced(export, tmp_path):
    export(new_markdown_cell("First"))
    export(new_markdown_cell("First"))
    with pytest.raises(SystemExit, match="other versions of notes.html"):
        export(new_markdown_cell("Second"))
    assert read_page(tmp_path / "out" / "notes.html").main.text.strip() == "First"


def test_a_withdrawn_page_is_named_and_kept(export, tmp_path, capsys):
    export(new_markdown_cell("Answers"), name="key")
    (tmp_path / "key.ipynb").unlink()
    with pytest.raises(SystemExit, match="index.html"):
        export(new_markdown_cell("Week 1"))
    (tmp_path / "out" / "index.html").unlink()
    export(new_markdown_cell("Week 1"))
    assert "key.html was there before" in capsys.readouterr().out
    assert (tmp_path / "out" / "key.html").exists()


def test_every_page_leads_to_the_glossary(export, tmp_path):
    (tmp_path / "glossary.ipynb").write_text(nbformat.writes(new_notebook()))
    export(new_markdown_cell("Week 1"))
    for path in (tmp_path / "out").iterdir():
        assert read_page(path).find("a", href="glossary.html"), path


def test_a_notebook_called_index_gets_a_page_of_its_own(export, tmp_path):
    export(new_markdown_cell("Mine"), name="Index")
    link = read_page(tmp_path / "out" / "index.html").li.a["href"]
    assert link == "Index_.html" and "Mine" in read_page(tmp_path / "out" / link).text


def test_what_a_page_cannot_show_is_named_in_the_terminal(export, tmp_path, capsys):
    export(new_markdown_cell(r"$\frak{$ ![](attachment:gone.png)"))
    assert capsys.readouterr().out.splitlines()[:2] == [
        r"notes.ipynb: Left out: the formula $\frak{$, which needs simpler LaTeX.",
        "notes.ipynb: Left out: the picture gone.png, which needs a local image.",
    ]
    assert (tmp_path / "out" / "notes.html").exists()


ODD_CELL = {"nbformat": 4, "metadata": {}, "cells": [{"cell_type": "code"}]}


@pytest.mark.parametrize(
    "content",
    [b"", b"\xff\xfe", b"[]", b"{}", b'{"nbformat": 4}', json.dumps(ODD_CELL).encode()],
)
def test_a_corrupt_notebook_is_named(content, export, tmp_path):
    (tmp_path / "torn.ipynb").write_bytes(content)
    with pytest.raises(SystemExit, match="torn.ipynb cannot be read as a notebook"):
        export(new_markdown_cell("Whole"))
    assert not (tmp_path / "out").exists()


def test_a_folder_without_notebooks_is_refused(tmp_path):
    with pytest.raises(SystemExit, match="no notebooks in .*typo"):
        main([str(tmp_path / "typo"), "--handouts", str(tmp_path)])

from base64 import b64encode

import pytest
from nbformat.v4 import new_markdown_cell

PNG = b64encode(b"stands in for a picture").decode()


def test_only_links_to_exported_notebooks_change(page):
    own = "%E7%AC%AC1%E5%9B%9E%20notes"
    others = ["data.csv", f"https://example.org/{own}.ipynb"]
    links = " ".join(f"[x]({url})" for url in [f"./{own}.ipynb#Read-next", *others])
    main = page(links, "## Read next")
    assert [a["href"] for a in main.select("a")] == [f"{own}.html#Read-next", *others]
    assert main.h2["id"] == "Read-next"


@pytest.mark.parametrize(
    "text",
    [
        "| word | count\n| --- | --- |\n| mill | 4 |",
        "word | count\n--- | ---\nmill | 4",
        "- Counts\n\n  | word | count |\n  |---|---|\n  | mill | 4 |",
        "> | word | count |\n> |---|---|\n> | mill | 4 |",
        "Counts:\n| word | count | note |\n|---|---|---|\n| mill | 4 |",
    ],
)
def test_tables_in_their_usual_spellings(page, text):
    assert [cell.text for cell in page(text).select("td")][:2] == ["mill", "4"]


def test_an_address_becomes_a_link_and_a_file_name_does_not(page):
    links = page("See text.py and https://example.org/a_b.").select("a")
    assert [a["href"] for a in links] == ["https://example.org/a_b"]


def test_a_teachers_own_pictures_are_embedded(page, tmp_path):
    (tmp_path / "my board.png").write_bytes(b"stands in for a picture")
    text = '![a](my%20board.png) <img src="my board.png"> ![b](attachment:p%201.png)'
    main = page(new_markdown_cell(text, attachments={"p 1.png": {"image/png": PNG}}))
    sources = [image["src"] for image in main.select("img[alt]")]
    assert sources == [f"data:image/png;base64,{PNG}"] * 3 and not main.problems


@pytest.mark.parametrize(
    "text",
    [
        "![a](attachment:gone.png)",
        '<img src="attachment:gone.png">',
        "![a](gone.png)",
        "![a](https://example.org/gone.png)",
    ],
)
def test_a_picture_that_is_not_at_hand_is_named(page, text):
    main = page(text)
    assert not main.img and "gone.png" in str(main)
    assert len(main.problems) == 1 and "gone.png" in main.problems[0]


@pytest.mark.parametrize(
    "text",
    [
        "<!-- diary -->",
        "<!-- $diary$ -->",
        "<script>let upload = 'diary'</script>",
        '<div style="display: none">diary</div>',
        "<p hidden>diary</p>",
        '<p data-file="diary" onclick="diary()">a</p>',
        '<input type="hidden" value="diary">',
        '<iframe srcdoc="diary"></iframe>',
        "<svg><metadata>diary</metadata></svg>",
    ],
)
def test_what_a_reader_would_not_see_is_not_in_the_file(page, text):
    assert "diary" not in page(text, {"text/html": text}).whole


def test_a_file_that_is_no_picture_is_not_embedded(page, tmp_path):
    (tmp_path / "diary.txt").write_bytes(b"stands in for a picture")
    unused = {"old.png": {"image/png": PNG}}
    assert (
        PNG not in page(new_markdown_cell("![](diary.txt)", attachments=unused)).whole
    )


def test_advice_for_a_running_notebook_is_left_out(page):
    only = '<span class="notebook-only">Run the `cell`.</span>'
    main = page(f"Read. {only}\n\n- One\n- {only}")
    assert main.text.split() == ["Read.", "One"] and len(main.select("li")) == 1


def test_unbalanced_tags_stay_in_their_cell(page):
    main = page("</main></div><details><b>open", "After")
    assert main.select(":scope > p")[-1].text == "After"

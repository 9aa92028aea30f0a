from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from tinyw2v.cli.site.stored_widgets import KEY, pack
from tinyw2v.exercises import check, hint, solution
from tinyw2v.exercises.catalogue import EXERCISES
from tinyw2v.viz.widgets.frames import Frames

ANSWER = "<details><summary>Answer</summary>\n\nIt is **two**.\n\n</details>"


def ran(source, text, **options):
    return new_code_cell(source, outputs=[new_output("stream", text=text)], **options)


def in_sight(main):
    for fold in main.select("details:not([open]), .on-paper"):
        fold.replace_with(f" [{fold.summary.text}] " if fold.summary else "")
    return " ".join(main.text.split())


def test_a_prediction_folds_its_results_with_its_answer(page):
    main = page(
        "Look.\n\n**Predict:** how many?",
        ran("f()", "first"),
        ran("g()", "second"),
        f"{ANSWER}\n\nOn we go.",
        ran("h()", "third"),
    )
    assert main.details.text.split() == "Answer first second It is two.".split()
    assert in_sight(main) == (
        "Look. Predict: how many? f() g() [Answer] On we go. h() third"
    )


def test_a_prediction_in_japanese_folds_too(page):
    answer = "<details><summary>答え</summary>\n\n2 つです。\n\n</details>"
    main = page("**予想：** いくつ？", ran("f()", "first"), answer)
    assert main.details.text.split() == ["答え", "first", "2", "つです。"]
    assert in_sight(main) == "予想： いくつ？ f() [答え]"


def test_a_cell_that_guards_the_prose_is_left_out(page):
    guard = new_code_cell("assert True", metadata={"tags": ["prose-check"]})
    main = page("**Predict:** how many?", ran("f()", "first"), guard, ANSWER)
    assert in_sight(main) == "Predict: how many? f() [Answer]"


def test_a_step_through_stays_in_sight_and_other_sliders_wait_with_the_answer(page):
    def slider(name, opening):
        frames = pack(Frames(name, ["0", "1"], ["first", "second"], 1, []))
        stored = {KEY: {"frames": frames, "opening": opening}}
        return new_code_cell(
            "f()", outputs=[new_output("display_data", metadata=stored)]
        )

    main = page("**Predict:** which?", slider("step", 0), slider("rate", None), ANSWER)
    assert [i["aria-label"] for i in main.select("input")] == ["step", "rate"]
    assert [i["aria-label"] for i in main.select(".answer input")] == ["rate"]


def test_a_page_in_japanese_says_so(page):
    assert '<html lang="ja">' in page("# 重み共有\n\n`W_in` はひとつの配列です。").whole
    mention = (
        "# Start here\n\nA course in NumPy, from one sentence on. 日本語はこちら. "
    )
    assert '<html lang="ja">' not in page(mention + "More words. " * 9).whole


def test_talk_of_predictions_folds_nothing(page):
    assert not page("At **Predict**, stop.", ran("f()", "first")).details


def checked(name, answer):
    verdict = check(name, answer)
    data = {"text/plain": repr(verdict), "text/html": verdict._repr_html_()}
    output = new_output("display_data", data)
    return new_code_cell(f'check("{name}", answer)', outputs=[output])


def test_an_exercise_offers_its_hint_and_its_solution(page):
    name = next(iter(EXERCISES))
    main = page(checked(name, ...), shipped=True)
    nudge, answer = main.select(".help details")
    assert hint(name).text[-12:].replace("`", "") in nudge.text
    assert answer.select("pre")[-1].text.strip() == solution(name).code.strip()
    assert in_sight(main) == f'check("{name}", answer) [Hint] [Solution]'


def test_a_learners_verdict_stays_without_advice_to_run_anything(page):
    main = page(checked(next(iter(EXERCISES)), lambda *_: 1 / 0))
    assert "Not right yet" in main.text and "hint(" not in main.text


def test_a_slide_folds_the_answer_to_its_vote_and_its_notes(page):
    def part(role, text):
        return new_markdown_cell(text, metadata={"slideshow": {"slide_type": role}})

    main = page(
        part("skip", "Set up."),
        part("slide", "One"),
        part("fragment", "more"),
        part("slide", "**Vote:** which?"),
        ran("f()", "picture", metadata={"jupyter": {"source_hidden": True}}),
        part("notes", "Wait."),
        part("fragment", "This one."),
    )
    assert [in_sight(slide) for slide in main.select(".slide")] == [
        "One more [Not on the slide]",
        "Vote: which? picture [Code] [Answer] [Notes for the speaker]",
    ]


def test_a_skipped_cell_with_the_tag_is_shown_as_notes(page):
    slide = {"slideshow": {"slide_type": "slide"}}
    notes = {"slideshow": {"slide_type": "skip"}, "tags": ["notes"]}
    main = page(
        new_markdown_cell("One", metadata=slide),
        new_markdown_cell("Wait.", metadata=notes),
    )
    assert main.select_one(".notes p").text == "Wait."
    assert in_sight(main.select_one(".slide")) == "One [Notes for the speaker]"


def test_a_notebook_that_was_never_run_says_so(page):
    assert "before it was run" in page(new_code_cell("1")).text
    assert "before it was run" not in page(new_code_cell("1"), ran("2", "2")).text
    assert "before it was run" not in page("Only words.").text

"""Held-out text: its self-tests pass right answers, and refuse plausible wrong ones.

Mechanical mistakes, such as a swapped operator, are in test_self_tests.py.
"""

import re
from pathlib import Path

import nbformat
import pytest
from threadpoolctl import threadpool_limits

CELLS = nbformat.read(Path(__file__).parents[1] / "notebooks/held_out.ipynb", 4).cells
SOLUTIONS = {
    name: code
    for cell in CELLS
    for code, name in re.findall(r"(?s)```python\n(def (\w+).*?)```", cell.source)
}
COPY = "[W.copy() for W in model.params]"
RIGHT = "probabilities[np.arange(len(target)), target]"
FORMULA = "np.exp(-np.log(right).mean())"
ADD = "np.add.at(table, (truth, answers), 1)"

# Each answer is the notebook's solution, with one part replaced.
OTHER_STYLES = [
    ("stop_early", COPY, "__import__('copy').deepcopy(model.params)"),
    ("stop_early", "W[...] = kept", "np.copyto(W, kept)"),
    ("stop_early", "np.inf", "1e9"),
    ("stop_early", "W[...] = kept", "W *= 0; W += kept"),
    ("perplexity", RIGHT, "np.array([p[t] for p, t in zip(probabilities, target)])"),
    ("perplexity", RIGHT, "np.take_along_axis(probabilities, target[:, None], 1)"),
    ("perplexity", FORMULA, "float(np.exp(-np.log(np.float32(right)).mean()))"),
    ("perplexity", FORMULA, "2 ** -np.log2(right).mean()"),
    ("perplexity", FORMULA, "np.exp(-np.log(right + 1e-7).mean())"),
    ("perplexity", FORMULA, "np.prod(right ** (-1 / len(right)))"),
    ("confusion", ADD, "for t, a in zip(truth, answers): table[t, a] += 1"),
    ("confusion", ADD, "table = np.eye(classes)[truth].T @ np.eye(classes)[answers]"),
    ("confusion", ADD, "table.flat = np.bincount(truth * classes + answers, None, 99)"),
    ("confusion", "return table", "return table.tolist()"),
]
MISTAKES = {
    "an alias": ("stop_early", COPY, "model.params"),
    "a shallow copy": ("stop_early", COPY, "model.params.copy()"),
    "views": ("stop_early", COPY, "[W[:] for W in model.params]"),
    "only W_in": ("stop_early", "W[...] = kept", "model.word_vecs[...] = best[0]"),
    "rebinds a name": ("stop_early", "W[...] = kept", "W = kept"),
    "rebinds the list": ("stop_early", "W[...] = kept", "model.params = best"),
    "rebinds the slots": ("stop_early", "W[...] = kept", "model.params[:] = best"),
    "copies every epoch": ("stop_early", "    best = ", "best = "),
    "goes back after each bad epoch": (
        "stop_early",
        "    for W, kept in",
        "        for W, kept in zip(model.params, best):\n            W[...] = kept\n"
        "    for W, kept in",
    ),
    "gives up at epoch 10": ("stop_early", "< patience", "< patience and epoch < 10"),
    "gives up at epoch 100": ("stop_early", "< patience", "< patience and epoch < 100"),
    "waits 10 epochs at most": ("stop_early", "< patience", "< min(patience, 10)"),
    "ignores small gains": ("stop_early", "loss < lowest", "loss < lowest - 0.001"),
    "a start of 10": ("stop_early", "np.inf", "10; best = model.params"),
    "the last epoch": ("stop_early", "return best_epoch", "return epoch"),
    "counts from 0": ("stop_early", "return best_epoch", "return best_epoch - 1"),
    "the loss": ("perplexity", FORMULA, "-np.log(right).mean()"),
    "a median": ("perplexity", FORMULA, "np.exp(-np.median(np.log(right)))"),
    "one batch": ("perplexity", "np.log(right)", "np.log(right[:200])"),
    "1 / the mean": ("perplexity", FORMULA, "1 / right.mean()"),
    "the mean of 1 / p": ("perplexity", FORMULA, "(1 / right).mean()"),
    "one for each example": ("perplexity", ".mean()", ""),
    "underflow": ("perplexity", FORMULA, "right.prod() ** (-1 / len(right))"),
    "the best guess": ("perplexity", RIGHT, "probabilities.max(axis=1)"),
    "whole columns": ("perplexity", RIGHT, "probabilities[:, target]"),
    "a mean over V": ("perplexity", ".mean()", ".sum() / probabilities.shape[1]"),
    "counts once": ("confusion", ADD, "table[truth, answers] += 1"),
    "transposed": ("confusion", "return table", "return table.T"),
    "symmetric": ("confusion", "return table", "return np.maximum(table, table.T)"),
    "shares": ("confusion", "return table", "return table / len(truth)"),
    "a list as index": ("confusion", "(truth, answers), 1", "[truth, answers], 1"),
    "counts to 255": ("confusion", "classes), int)", "classes), np.uint8)"),
    "always 4": ("confusion", "(classes, classes)", "(4, 4)"),
    "the classes seen": ("confusion", "(classes, classes)", "[truth.max() + 1] * 2"),
}


@pytest.fixture
def self_test(capsys):
    def run(name, answer=""):
        """The lines that the self-test prints, once the answer replaces the stub."""
        code = [cell.source for cell in CELLS if cell.cell_type == "code"]
        (i,) = [i for i, source in enumerate(code) if source.startswith(f"def {name}(")]
        exec("\n".join([code[0], code[i], answer, code[i + 1]]), {})
        return capsys.readouterr().out.splitlines()

    with threadpool_limits():  # undoes the notebook's limit afterwards
        yield run


def edited(name, old, new):
    assert old in SOLUTIONS[name]
    return SOLUTIONS[name].replace(old, new)


@pytest.mark.parametrize("name", ["stop_early", "perplexity", "confusion"])
def test_the_stub_waits_and_the_solution_passes(name, self_test):
    assert self_test(name) == ["○ Waiting for your code."]
    assert {line[0] for line in self_test(name, SOLUTIONS[name])} == {"✓"}


@pytest.mark.parametrize(("name", "old", "new"), OTHER_STYLES)
def test_a_right_answer_in_another_style_passes(name, old, new, self_test):
    assert {line[0] for line in self_test(name, edited(name, old, new))} == {"✓"}


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_wrong_answer_fails(mistake, self_test):
    name, old, new = MISTAKES[mistake]
    assert "✗" in {line[0] for line in self_test(name, edited(name, old, new))}


COUNTING = """
def stop_early(model, one_epoch, patience):
    losses, kept, waited = [], [], 0
    while waited < patience:
        losses.append(one_epoch())
        kept.append([W.copy() for W in model.params])
        waited = {waited}
    for W, best in zip(model.params, kept[np.argmin(losses)]):
        W[...] = best
    return np.argmin(losses) + 1
"""


@pytest.mark.parametrize(
    ("waited", "right"),
    [
        ("0 if losses[-1] < min([np.inf, *losses[:-1]]) else waited + 1", True),
        ("waited + (losses[-1] >= min([np.inf, *losses[:-1]]))", False),
        ("0 if losses[-1] < [np.inf, *losses][-2] else waited + 1", False),
    ],
    ids=["right", "never starts again", "compares with the last loss"],
)
def test_ways_to_count_the_waiting(waited, right, self_test):
    lines = self_test("stop_early", COUNTING.format(waited=waited))
    assert {line[0] for line in lines} - {" "} == ({"✓"} if right else {"✓", "✗"})


def test_a_loop_that_counts_the_epochs_passes(self_test):
    answer = """
def stop_early(model, one_epoch, patience):
    lowest, waited = None, 0
    for epoch in range(1, 1000):
        loss, waited = one_epoch(), waited + 1
        if lowest is None or loss < lowest:
            lowest, waited = loss, 0
            W_in, W_out = map(np.array, model.params)
        if waited == patience:
            model.in_layer.params[0][:], model.out_layer.params[0][:] = W_in, W_out
            return epoch - patience
"""
    assert {line[0] for line in self_test("stop_early", answer)} == {"✓"}


def test_a_loop_without_end_is_stopped(self_test):
    lines = self_test("stop_early", COUNTING.format(waited="0"))
    assert lines[0].startswith("✗ FAILS")
    assert lines[0].endswith("losses [1200, 1200], you should stop after epoch 2")

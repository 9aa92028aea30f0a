"""The self-tests of Held-out text and the problem set, against mechanical mistakes.

A mutant is a reference answer with one small change to its syntax tree. A judge says
whether that changes the result: it runs the answer on wider inputs of its own, and
shares no code with the self-test. The self-test must refuse just those mutants.
"""

import ast
import contextlib
import copy
import io
import itertools
from collections import defaultdict
from functools import cache
from pathlib import Path

import nbformat
import numpy as np
import pytest
from threadpoolctl import threadpool_limits

import tinyw2v as w2v
from tests.test_held_out import SOLUTIONS
from tests.test_problem_set import ANSWERS

NOTEBOOKS = Path(__file__).parents[1] / "notebooks"
pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")

# The mutants

SWAPS = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.Pow: [ast.Mult],
    ast.MatMult: [ast.Mult],
    ast.BitAnd: [ast.BitOr],
    ast.USub: [ast.UAdd],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.Gt: [ast.GtE, ast.Lt],
}
OTHER_FUNCTIONS = {
    "mean": ["sum", "median", "max"],
    "sum": ["mean"],
    "minimum": ["maximum"],
    "log": ["log2"],
    "exp": ["exp2"],
}


def parsed(code):
    return ast.parse(code).body[0]


def with_fields(node, **fields):
    return type(node)(**vars(node) | fields)


def replacements(node):
    """Each node that may stand in this one's place."""
    for other in SWAPS.get(type(node), []):
        yield other()
    match node:
        case ast.Constant(int() | float() as number):
            for other in {number + 1, number - 1, 0} - {number}:
                yield ast.Constant(other)
        case ast.BinOp(left, _, right):
            yield from (left, right)
        case ast.Return(value):
            yield ast.Expr(value)
        case ast.Assign() | ast.AugAssign() | ast.Expr():
            yield ast.Pass()
        case ast.Attribute(value, "T") | ast.Call(ast.Attribute(value, "copy")):
            yield value
        case ast.Attribute(_, name):
            for other in OTHER_FUNCTIONS.get(name, []):
                yield with_fields(node, attr=other)
        case ast.Call(keywords=[_, *others]):
            yield with_fields(node, keywords=others)


def rewritten(node, change):
    """Each tree in which one node has given way to a result of change(node)."""
    yield from change(node)
    for field, value in ast.iter_fields(node):
        if isinstance(value, ast.AST):
            for new in rewritten(value, change):
                yield with_fields(node, **{field: new})
        elif isinstance(value, list):
            for i, child in enumerate(value):
                for new in rewritten(child, change):
                    yield with_fields(
                        node, **{field: [*value[:i], new, *value[i + 1 :]]}
                    )


def frozen(node):
    """An argument, or a size, that keeps the value with which it is first seen.

    Such a mutant passes any self-test that never varies that value.
    """
    match node:
        case ast.FunctionDef(args=arguments, body=body):
            for name in (each.arg for each in arguments.args if each.arg != "self"):
                line = parsed(f"{name} = first({name})")
                yield with_fields(node, body=[line, *body])
        case ast.Call(ast.Name("len")) | ast.Subscript(ast.Attribute(_, "shape")):
            yield parsed(f"first({ast.unparse(node)})").value


def frozen_settings(settings):
    """The same for the arguments that reach a method through `self`."""

    def change(node):
        if isinstance(node, ast.FunctionDef):
            for name in settings:
                line = parsed(f"self.{name} = first(self.{name})")
                yield with_fields(node, body=[line, *node.body])

    return change


def mutants(answer, settings):
    tree = ast.parse(answer)
    changes = replacements, frozen, frozen_settings(settings)
    found = {ast.unparse(new) for change in changes for new in rewritten(tree, change)}
    return sorted(found - {ast.unparse(tree)})


# The judges. Each yields results that all right answers have in common.


def weights_from(rng, model):
    for W in model.params:
        W[...] = rng.standard_normal(W.shape)
    return model


def both_passes(model, x, t):
    """The loss and the gradients, twice, since a pass may leave something behind."""
    for _ in range(2):
        yield model.forward(x, t)
        model.backward()
        yield from map(np.copy, w2v.remove_duplicate(model.params, model.grads)[1])


def judge_stop_early(names, rng):
    for patience in range(1, 13):
        model, epochs = w2v.CBOW(patience + 1, 3), []
        falling = np.linspace(rng.choice([30, 2000]), 0, rng.integers(1, 100))
        losses = list((falling + rng.integers(0, 6, len(falling))).round())
        losses += [min(losses)] + [9999] * 30  # a tie is no gain

        def one_epoch(model=model, epochs=epochs, losses=losses):
            for W in model.params:
                W[...] = np.sin(W + len(epochs))
            epochs.append(losses[len(epochs)])
            return epochs[-1]

        yield names["stop_early"](model, one_epoch, patience)
        yield from (len(epochs), *model.in_layer.params, *model.out_layer.params)


def judge_perplexity(names, rng):
    for N, V in (1, 2), (4, 4), (5, 30), (9000, 7):
        yield names["perplexity"](rng.dirichlet([0.5] * V, N), rng.integers(V, size=N))


def judge_confusion(names, rng):
    for N, classes in (1, 1), (3, 7), (40, 4), (5000, 3):
        yield names["confusion"](*rng.integers(classes, size=(2, N)), classes)


def judge_tanh(names, rng):
    for V, H, N, C in (6, 8, 4, 2), (9, 1, 7, 5), (4, 3, 1, 1), (3, 3, 3, 3):
        model = weights_from(rng, names["TanhCBOW"](V, H))
        x, t = rng.integers(V, size=(N, C)), rng.integers(V, size=N)
        yield from both_passes(model, x, t)


def judge_counterexamples(names, rng):
    """Any gradients will do, if the two updates differ at some step."""
    found = names["counterexamples"]()
    for name, pairs in found.items():
        histories, gaps = [0, 0, 0], []
        for t, (a, b) in enumerate(pairs, start=1):
            moves = map(names["rules"][name], (a, b, a + b), histories, [t] * 3)
            (step_a, step_b, merged), histories = zip(*moves, strict=True)
            gaps.append(abs(step_a + step_b - merged))
        yield max(gaps) > 1e-9


def judge_adamw(names, rng):
    for lr, decay, beta2 in itertools.product((0.01, 0.3), (0.1, 2), (0.999, 0.5)):
        W, b = rng.standard_normal((2, 3)), rng.standard_normal(1)
        optimizer, params = names["AdamW"](lr, decay, beta2), [W, b, W]
        for _ in range(10):
            optimizer.update(params, [rng.standard_normal(p.shape) for p in params])
        yield from (W, b)


def judge_disguise(names, rng):
    """Any weights will do, if the guesses stay and `say` is nearest to `you`."""
    for _ in range(20):
        old = rng.standard_normal((7, 5)), rng.standard_normal((5, 7))
        W_in, W_out = names["disguise"](*map(np.copy, old))
        yield from (W_in.shape, w2v.softmax(W_in @ W_out))
        yield np.argmax(W_in[1:] @ W_in[0] / np.linalg.norm(W_in[1:], axis=1))


def judge_tied(names, rng):
    for V, H, seed in (3, 3, 0), (9, 2, 7), (4, 11, 8):
        model = names["tied_skip_gram"](V, H, seed)
        yield model.word_vecs.copy()
        model.word_vecs[...] = rng.standard_normal((V, H))
        x, t = rng.integers(V, size=(5, 2)), rng.integers(V, size=5)
        yield from both_passes(model, np.eye(V)[x], np.eye(V)[t])


def judge_glove(names, rng):
    for V, H in (1, 1), (4, 4), (30, 9):
        model = weights_from(rng, names["GloVe"](V, H))
        for scale in 1, 0.05, 100:
            yield from both_passes(model, scale * rng.integers(15, size=(V, V)), None)


def judge_tree(names, rng):
    """Any tree will do, if no other has shorter paths."""
    for V, H in (2, 1), (3, 2), (6, 5), (40, 3), (200, 8):
        nodes = rng.permutation(V - 1)[:9]
        path = [(node, rng.integers(2)) for node in nodes]
        h, U = rng.standard_normal(H), rng.standard_normal((V - 1, H))
        yield from names["tree_loss"](h, U, path)

        counts = rng.integers(1, 20, V) ** 2
        paths = names["huffman"](counts.copy())
        yield counts @ [len(path) for path in paths]
        yield sorted({step for path in paths for step in path})
        links = set()  # each turn, and the node or the word that it leads to
        for word, path in enumerate(paths):
            places = [node for node, _ in path] + [f"word {word}"]
            links |= set(zip(["root", *path], places, strict=True))
        yield len(links)


def judge_overlap(names, rng):
    for V, H in (14, 2), (40, 6):
        words = [f"w{i}" for i in range(V)]
        wv = w2v.WordVectors(words, rng.standard_normal((V, H)))
        other = w2v.WordVectors(words[::-1], rng.standard_normal((V, H + 1)))
        yield names["overlap"](wv, other, words)
        for top in 1, 4, 12:
            yield names["overlap"](wv, other, words[: top + 2], top)


# The name that a stub defines -> its notebook, the reference answer, and its judge
EXERCISES = {
    "stop_early": ("held_out", SOLUTIONS["stop_early"], judge_stop_early),
    "perplexity": ("held_out", SOLUTIONS["perplexity"], judge_perplexity),
    "confusion": ("held_out", SOLUTIONS["confusion"], judge_confusion),
    "TanhCBOW": ("problem_set", ANSWERS[1], judge_tanh),
    "counterexamples": ("problem_set", ANSWERS[2], judge_counterexamples),
    "AdamW": ("problem_set", ANSWERS[3], judge_adamw),
    "disguise": ("problem_set", ANSWERS[4], judge_disguise),
    "tied_skip_gram": ("problem_set", ANSWERS[5], judge_tied),
    "GloVe": ("problem_set", ANSWERS[6], judge_glove),
    "tree_loss": ("problem_set", ANSWERS[7], judge_tree),
    "overlap": ("problem_set", ANSWERS[8], judge_overlap),
}
SETTINGS = {"AdamW": ["lr", "decay", "beta2"]}  # the stub's __init__ stores these

# Running an answer


class Endless(BaseException):
    """No `except Exception` catches it, so a self-test that would hang fails here."""


def with_loops_counted(answer):
    tree = ast.parse(answer)
    for node in ast.walk(tree):
        if isinstance(node, ast.While | ast.For):
            node.body.insert(0, parsed("count_round()"))
    return ast.unparse(tree)


@cache
def code_cells(notebook):
    cells = nbformat.read(NOTEBOOKS / f"{notebook}.ipynb", 4).cells
    return [cell.source for cell in cells if cell.cell_type == "code"]


class Exercise:
    """A notebook in which the first cell and one stub have run."""

    def __init__(self, name):
        notebook, self.reference, self.judge = EXERCISES[name]
        cells = code_cells(notebook)
        starts = f"def {name}(", f"class {name}(", f"class {name}:"
        (i,) = [i for i, cell in enumerate(cells) if any(s in cell for s in starts)]
        self.self_test = compile(cells[i + 1], "self-test", "exec")
        self.names = {"first": self.first, "count_round": self.count_round}
        # No self-test reads the speeches, which take a second to load.
        stub = cells[i].replace("tokens = address_words()", "")
        with threadpool_limits():  # undoes the notebook's limit afterwards
            exec(f"{cells[0]}\n{stub}", self.names)
        self.stubs = dict(self.names)

    def first(self, value):
        if not self.kept:
            self.kept.append(copy.deepcopy(value))
            return value
        if isinstance(value, np.ndarray) and np.array_equal(value, self.kept[0]):
            return value
        return copy.deepcopy(self.kept[0])

    def count_round(self):
        if next(self.rounds) > 1_000_000:
            raise Endless

    def printed(self, answer):
        """The lines that the self-test prints. The answer then stays defined."""
        for name, value in self.stubs.items():  # a mutant may write into a global
            is_data = isinstance(value, list | np.ndarray)
            self.names[name] = copy.deepcopy(value) if is_data else value
        self.kept, self.rounds = [], itertools.count()
        exec(with_loops_counted(answer), self.names)
        with contextlib.redirect_stdout(io.StringIO()) as shown:
            exec(self.self_test, self.names)
        return shown.getvalue().splitlines()

    def results(self):
        return self.judge(self.names, np.random.default_rng(0))

    def gives(self, due):
        try:
            pairs = zip(self.results(), due, strict=True)
            return all(
                np.shape(a) == np.shape(b) and np.allclose(a, b) for a, b in pairs
            )
        except (Exception, Endless):
            return False


def passes(lines):
    return {line[0] for line in lines} == {"✓"}


@pytest.mark.parametrize("name", EXERCISES)
def test_a_mutant_is_refused_just_if_it_changes_the_result(name):
    exercise, verdicts = Exercise(name), defaultdict(list)
    assert passes(exercise.printed(exercise.reference))
    due = list(exercise.results())
    for mutant in mutants(exercise.reference, SETTINGS.get(name, [])):
        refused = any(line.startswith("✗") for line in exercise.printed(mutant))
        verdicts[refused, not exercise.gives(due)].append(mutant)
    assert verdicts[False, True] == [], "these wrong answers pass"
    assert verdicts[True, False] == [], "these right answers are refused"
    assert len(verdicts[True, True]) >= 8
    assert passes(exercise.printed(exercise.reference)), "a mutant has left damage"


@pytest.mark.parametrize("name", [name for name in EXERCISES if name != "AdamW"])
def test_a_forgotten_return_gets_no_tick(name):
    exercise = Exercise(name)
    indent = " " * (8 if "class " in exercise.reference else 4)
    answer = exercise.reference.replace(f"\n{indent}return ", f"\n{indent}unused = ")
    lines = exercise.printed(answer)
    assert {line[0] for line in lines} == {"✗"}
    assert all("returns" in line for line in lines)

"""Each known mistake gets its own message.

A wrong answer is the solution with one piece of its code replaced, or a prediction with
one value replaced. The last item of a row is a part of the message that it must get.
"""

import numpy as np
import pytest

from tinyw2v.exercises import check, solution
from tinyw2v.exercises.catalogue import EXERCISES

LOG_P = "shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True))"
USES = "x0.T @ (0.2 * dh) + x1.T @ (0.3 * dh) + x2.T @ (0.5 * dh)"
SCATTER = "np.add.at(dW_in, contexts, drow[:, None])"
PAIRS = solution("skip_gram_pairs").code.split("return ")[1].split("\n\n")[0]
COUNT = "np.add.at(counts, (corpus[:-d], corpus[d:]), 1 / d)"
DRAW = "rng.choice(len(counts), size, p=weights / weights.sum())"
KEPT_COPIES = "vars(self).setdefault('own', [W.copy() for W in self.params])"
TIED = "Embedding(W_in), Embedding(W_in)"
KEEP = "history.append(trainer.model.params[0].copy())"
FIT = "trainer.fit(contexts, target, max_epoch=1, batch_size=8)"

EDITS = {
    "padded_contexts": [
        ("[*edge, *corpus, *edge]", "edge + corpus + edge", "does not join"),
        ("return contexts", "return contexts * 1.0", "must be integers"),
        ("[*edge, *corpus, *edge]", "corpus", "still dropped"),
        ("return contexts", "return np.c_[contexts, corpus]", "its own context"),
        ("[pad]", "[0]", "padded with 0"),
        ("[*edge, *corpus, *edge]", "np.pad(corpus, window_size, 'wrap')", "wraps"),
        ("return contexts", "return contexts[:, ::-1]", "wrong order"),
        ("return contexts", "return contexts.T", "A transposed result"),
    ],
    "hidden_vectors": [
        ("mean", "sum", "missing 1/C"),
        ("mean(axis=1)", "sum(axis=1) / 2", "fixed number"),
        ("W_in[contexts]", "W_in[contexts[:, :2]]", "first two"),
        ("axis=1", "axis=0", "wrong axis"),
        ("W_in[contexts]", "W_in[[list(set(row)) for row in contexts]]", "repeated id"),
        ("axis=1", "axis=1, keepdims=True", "shape is wrong"),
    ],
    "stable_loss": [
        (".mean()", ".sum()", "missing batch mean"),
        (".mean()", ".mean() / np.log(2)", "natural logarithm"),
        ("sum(axis=1, keepdims=True)", "sum()", "each row sum to 1"),
        ("axis=1", "axis=0", "each row sum to 1"),
        ("np.arange(len(scores)),", ":,", "every target from every row"),
        (" - scores.max(axis=1, keepdims=True)", "", "overflows"),
        ("max(axis=1, keepdims=True)", "max()", "its own maximum"),
        (LOG_P, f"np.log(np.exp({LOG_P}))", "rounds to 0"),
        (LOG_P, f"np.log(np.exp({LOG_P}) + 1e-7)", "rounds to 0"),
        ("shifted = scores -", "shifted = scores; shifted -=", "mutated argument"),
        ("return -", "return ", "sign is wrong"),
    ],
    "context_gradient": [
        ("dh / C", "dh", "missing 1/C"),
        (") / N", ")", "missing batch mean"),
        ("dh / C", "dh * N", "Both means"),
        ("dh / C", "dh / 2", "The 1/2"),
        (" - np.eye(V)[target_ids]", "", "targets are missing"),
        ("return", "p[range(N), target_ids] -= 1; return", "mutated argument"),
        ("dh / C", "dh.T / C", "A transposed result"),
    ],
    "scale_layer": [
        ("[0][...] =", "[0] =", "Rebinding"),
        ("[0][...] =", "[0] +=", "piles up"),
        (".sum(", ".mean(", "do not average"),
        (".sum(axis=0)", "[-1]", "Overwritten where it should sum"),
        ("(self.x * dout)", "dout", "`x + s`"),
        ("dout * self.params[0]", "dout", "`x + s`"),
        ("dout * self.params[0]", "dout * self.x", "changed places"),
        ("return dout *", "dout *= self.params[0]; return dout #", "mutated argument"),
    ],
    "shared_gradient": [
        (USES, f"({USES}) / len(dh)", "divide by N"),
        (USES, "x2.T @ (0.5 * dh)", "Overwritten where it should sum"),
        (USES, f"({USES}) / 3", "do not average"),
        (USES, "(x0 + x1 + x2).T @ dh", "factors 0.2"),
        (USES, f"({USES}).T", "A transposed result"),
    ],
    "snapshot": [
        ("[W.copy() for W in params]", "params", "second name"),
        ("[W.copy() for W in params]", "params.copy()", "shallow copy"),
        ("W.copy()", "W[:]", "A view where a copy was due"),
        ("return", "params[0] = params[0].copy(); return", "Rebinding"),
    ],
    "tied_layers": [
        ("W.T", "W.T.copy()", "A copy where a view was due"),
        ("MatMul(W),", "MatMul(np.array(W)),", "A copy where a view was due"),
        ("W.T", "W.reshape(W.shape[::-1])", "`reshape`"),
        ("W.T", "W", "A transposed result"),
    ],
    "merge_uses": [
        ("(id(W),", "(W.tobytes(),", "merged by value"),
        ("(id(W),", "(len(uses),", "still listed"),
        ("[(W, sum", "[(W.copy(), sum", "A copy where"),
        ("sum(found)", "found[-1]", "Overwritten where it should sum"),
        ("sum(found)", "sum(found) / len(found)", "do not average"),
        ("len(found)", "len(found) - 1", "Count every entry"),
        ("sum(found)", "np.add(found[0], sum(found[1:]), out=found[0])", "mutated"),
    ],
    "weight_decay": [
        ("W *= 1 - rate", "W -= rate", "not an amount"),
        ("W *= 1 - rate", "W = W * (1 - rate)", "Rebinding"),
        ("W *= 1 - rate", "params[i] = W * (1 - rate)", "Rebinding"),
        ("W *= 1 - rate", "W *= 1 - rate; params[i] = W.copy()", "list itself"),
        ("1 - rate", "rate", "share to take away"),
        ("params[:i]", "[]", "shared weight shrank twice"),
        ("np.shares_memory(W, earlier)", "W is earlier", "tied weight"),
        ("np.shares_memory(W, earlier)", "W.shape == earlier.shape", "looks like"),
    ],
    "rmsprop_step": [
        ("v[...] =", "v =", "history is lost"),
        ("W -=", "W = W -", "no layer holds"),
        ("0.9 * v + 0.1 *", "v +", "AdaGrad"),
        ("g**2", "g", "square of the gradient"),
        ("W -=", "W +=", "uphill"),
        ("v[...] = 0.9 * v", "v, old = v.copy(), v; old[...] = 0.9 * v", "`v` first"),
        ("np.sqrt(v)", "v", "square root"),
        ("(v) + 1e-8", "(v)", "outside the root"),
        ("(v) + 1e-8", "(v + 1e-8)", "outside the root"),
        ("W -= lr * g", "g *= lr; W -= g", "mutated argument"),
    ],
    "loss_floor": [
        ("np.mean(losses)", "sum(losses)", "missing batch mean"),
        ("np.log", "np.log2", "natural logarithm"),
        ("np.sort(contexts, axis=1)", "contexts", "forgets the order"),
        ("np.sort(contexts, axis=1)", "np.eye(4)[contexts].max(1)", "repeated id"),
        ("np.mean(losses)", "np.mean(losses[1:])", "not over the bags"),
        ("np.mean(rivals == word)", "1 / len(set(rivals))", "equally likely"),
        ("bags = np.sort(", "contexts.sort(); bags = np.sort(", "mutated argument"),
    ],
    "embedding_gradient": [
        ("return dW_in", "return dW_in / contexts.shape[1]", "already holds"),
        ("drow[:, None]", "drow", "lined it up"),
        (SCATTER, "dW_in[contexts] += drow[:, None]", "lost repeated id"),
        (SCATTER, "dW_in[contexts] = drow[:, None]", "lost repeated id"),
        (SCATTER, "for ids, d in zip(contexts, drow): dW_in[ids] += d", "repeated id"),
    ],
    "my_cbow": [
        ("dh / C", "dh", "missing 1/C"),
        (") / N", ")", "missing batch mean"),
        ("dh / C", "dh / 2", "wrong number"),
        ("[0][...] =", "[0] +=", "piles up"),
        ("self.grads[1][...] =", "dW_out =", "all zeros"),
        (SCATTER, "dW_in[contexts] += drow[:, None]", "lost repeated id"),
        ("W_out = self.params", f"W_out = {KEPT_COPIES}", "does not reach"),
    ],
    "skip_gram_pairs": [
        ("corpus[i], corpus[j]", "i, j", "These are places"),
        ("max(i - window_size, 0)", "i - window_size", "wraps"),
        ("if j != i", "", "with itself"),
        ("range(len(corpus))", "range(1, len(corpus) - 1)", "edges are dropped"),
        ("window_size + 1", "window_size", "One side"),
        (PAIRS, "{" + PAIRS[1:-1] + "}", "Keep both"),
        ("j != i", "corpus[j] != corpus[i]", "places, not ids"),
    ],
    "weighted_counts": [
        ("1 / d", "1", "Every neighbour counts 1"),
        ("(V, V)", "(V, V), int", "integers"),
        (" + counts.T", "", "one side"),
        (" + counts.T", " - counts.T", "never negative"),
        (COUNT, "counts[corpus[:-d], corpus[d:]] += 1 / d", "Overwritten"),
    ],
    "draw_noise": [
        ("choice(len(counts)", "choice(counts", "Return word ids"),
        ("**0.75", "", "plain counts"),
        (", p=weights / weights.sum()", "", "equally likely"),
        ("0.75", "0.5", "shares are off"),
        ("rng.choice", "np.random.default_rng().choice", "`rng` that you are given"),
        ("rng.choice", "np.random.default_rng(0).choice", "same on every call"),
        (DRAW, f"np.sort({DRAW})", "sorted"),
        ("counts**0.75", "counts; weights **= 0.75", "mutated argument"),
    ],
    "sampled_gradient": [
        ("dscores[0] -= 1", "", "treated as noise"),
        ("dscores[0] -=", "dscores -=", "treated as true"),
        ("dscores @ rows", "dscores @ rows / len(rows)", "not a mean"),
        ("1 / (1 + np.exp(-rows @ h))", "(e := np.exp(rows @ h)) / sum(e)", "softmax"),
    ],
    "surviving_share": [
        (">=", ">", "exactly `min_count`"),
        (".sum() / len(tokens)", ".size / len(counts)", "distinct words"),
        (">=", "<", "is dropped"),
        ("/ len(tokens)", "/ len(tokens) * 100", "between 0 and 1"),
    ],
    "sentence_vector": [
        ("if known else", "if True else", "nothing to average"),
        ("np.zeros(wv.vectors.shape[1])", "0", "nothing to average"),
        ("np.mean", "np.sum", "missing 1/C"),
        ("np.mean(known, axis=0)", "sum(known) / len(tokens)", "divisor"),
        ("in tokens", "in set(tokens)", "repeated id"),
        (", axis=0", "", "wrong axis"),
    ],
    "program_1": [
        ("dh / self.C", "dh", "missing 1/C"),
        ("dh / self.C", "dh / 2", "wrong number"),
        ("dh / self.C", "dh / self.C**2", "wrong number"),
    ],
    "program_2": [
        (TIED, "Embedding(W_in), Embedding(W_in.copy())", "Equal copies"),
        ("self.left.backward(dh / 2)", "", "one side's words"),
    ],
    "program_3": [
        ("b = b /", "b /=", "measuring still changes"),
        ("b = b / np.linalg.norm(b)", "", "not cosines"),
    ],
    "program_4": [
        ("self.right.backward(dh / 2)", "self.left.backward(dh / 2)", "one side's"),
        ("dh / 2", "dh", "missing 1/C"),
    ],
    "program_5": [
        ("[0].copy()", "[0]", "A view where a copy was due"),
        ("trainer.model.params[0].copy()", "list(trainer.model.params[0])", "A view"),
        (KEEP, f"{KEEP}; history = history[:1] * len(history)", "same numbers"),
        (f"{FIT}\n        {KEEP}", f"{KEEP}; {FIT}", "one epoch behind"),
    ],
    "program_6": [
        ("np.add.at(dW_in, self.ids, ", "dW_in[self.ids] += (", "lost repeated id"),
        ("dW_in[...] = 0", "", "piles up"),
    ],
}

GUESSES = {
    "count_examples": [
        ("examples", 20, "Not every token"),
        ("examples", 17, "two ends"),
        ("context words", 3, "each side"),
        ("context words", 7, "not part of its own"),
        ("row length", 20, "distinct word"),
    ],
    "first_loss": [
        (None, 7, "one decimal"),
        (None, 3, "another logarithm"),
        (None, 0.001, "probability"),
        (None, 1.95, "among all"),
        (None, 32 * 6.9, "missing batch mean"),
        (None, -6.9, "sign is wrong"),
        (None, "6.9", "should be a number"),
    ],
    "who_sees": [
        ("column", False, "slice"),
        ("picked", True, "always copies"),
        ("listed", False, "shallow"),
        ("scaled", True, "rebinds"),
        ("held", False, "`A.T` is a view"),
        ("held", "yes", "`True` or `False`"),
    ],
    "shared_step": [
        ("Adam, merged", 0.1, "against the gradient"),
        ("SGD, split", -0.1, "simply add up"),
        ("Adam, merged", -0.3, "by its size"),
        ("Adam, split", -0.4, "same way"),
        ("Adam, split", -0.1, "never sees the sum"),
    ],
    "who_is_harmed": [
        ("AdaGrad", False, "AdaGrad divides"),
        ("RMSprop", False, "RMSprop has no"),
        ("Momentum", True, "Two histories"),
    ],
}


def verdict_for(name, old, new):
    if name in GUESSES:
        return check(name, {**EXERCISES[name].solution(), old: new} if old else new)
    code, cell = solution(name).code, {"np": np, "check": lambda *args: None}
    assert old in code
    exec(code.replace(old, new), cell)
    return check(name, cell[EXERCISES[name].solution.__name__])


WRONG = EDITS | GUESSES


@pytest.mark.parametrize(
    "name, old, new, words", [(name, *row) for name in WRONG for row in WRONG[name]]
)
def test_a_known_mistake_is_named_with_expected_beside_actual(name, old, new, words):
    verdict = verdict_for(name, old, new)
    assert verdict.status == "wrong" and words in verdict.message, verdict
    assert verdict.expected and verdict.actual and verdict.expected != verdict.actual
    assert verdict.given or name in GUESSES
    assert len(repr(verdict).splitlines()) <= 35, verdict


def test_every_known_mistake_has_a_wrong_answer_that_gets_its_message():
    known = {message for each in EXERCISES.values() for message in each.mistakes}
    given = {
        verdict_for(name, old, new).message
        for name in EXERCISES
        for old, new, _ in WRONG[name]
    }
    assert known - given == set()


@pytest.mark.parametrize(
    "name, old, new, words",
    [
        ("weight_decay", "np.shares_memory(W, earlier)", "W in [W.copy()]", "use `is`"),
        ("scale_layer", ".sum(axis=0)", "", "shapes do not fit"),
        (
            "context_gradient",
            "np.eye(V)[target_ids]",
            "np.r_[target_ids, 0, 0, 0, 0]",
            "one-hot",
        ),
    ],
)
def test_a_common_numpy_error_is_explained(name, old, new, words):
    verdict = verdict_for(name, old, new)
    assert verdict.status == "wrong" and words in verdict.message and verdict.error

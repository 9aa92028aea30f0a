"""Exercises of lesson 12: the bug hunt. These are its programs, fixed."""

from collections.abc import Callable

import numpy as np

from tinyw2v.exercises.edits import both, swap
from tinyw2v.exercises.exercise import RESULT, Case, Exercise, Observations, returned
from tinyw2v.exercises.lesson07 import MY_CBOW, SUMMED, model_cases, probe_model
from tinyw2v.exercises.values import ids
from tinyw2v.layers import Embedding, MatMul, SoftmaxWithLoss, softmax
from tinyw2v.models import CBOW, SimpleCBOW
from tinyw2v.optimizers import SGD, Adam
from tinyw2v.trainer import Trainer, remove_duplicate


class Program1:
    def __init__(self, W_in: np.ndarray, W_out: np.ndarray) -> None:
        self.lookup = Embedding(W_in)
        self.out, self.loss = MatMul(W_out), SoftmaxWithLoss()
        self.params = self.lookup.params + self.out.params
        self.grads = self.lookup.grads + self.out.grads

    def forward(self, contexts: np.ndarray, target: np.ndarray) -> float:
        self.C = contexts.shape[1]
        h = self.lookup.forward(contexts).mean(axis=1)
        return self.loss.forward(self.out.forward(h), target)

    def backward(self) -> None:
        dh = self.out.backward(self.loss.backward())
        self.lookup.backward(np.stack([dh / self.C] * self.C, axis=1))  # fixed


class TwoSides:
    def __init__(self, W_in: np.ndarray, W_out: np.ndarray) -> None:
        self.left, self.right = Embedding(W_in), Embedding(W_in)  # fixed
        self.out, self.loss = MatMul(W_out), SoftmaxWithLoss()
        self.params = self.left.params + self.right.params + self.out.params
        self.grads = self.left.grads + self.right.grads + self.out.grads

    def forward(self, contexts: np.ndarray, target: np.ndarray) -> float:
        h = (self.left.forward(contexts[:, 0]) + self.right.forward(contexts[:, 1])) / 2
        return self.loss.forward(self.out.forward(h), target)

    def backward(self) -> None:
        dh = self.out.backward(self.loss.backward())
        self.left.backward(dh / 2)
        self.right.backward(dh / 2)


def window_one() -> list[Case]:
    return model_cases((7, 3, 5, 2), (5, 4, 6, 2), (6, 5, 1, 2))


TWO_SIDES_MISTAKES = {
    "Equal copies where one array was needed: the two sides start alike, and then each "
    "learns on its own. Both layers must hold the very same array.": swap(
        "(W_in), Embedding(W_in)", "(W_in), Embedding(W_in.copy())"
    ),
    "Only the words on one side get a gradient. Each side needs a gradient array of "
    "its own, filled from its own input, and both must be in `grads`.": both(
        swap("left.backward(", "left.backward(0 * ")
        + swap("right.backward(", "right.backward(0 * "),
        swap("dh / 2", "dh / 2", "dh"),
    ),
    SUMMED: swap(" / 2", ""),
}


def cosine(W: np.ndarray, i: int, j: int) -> float:
    a, b = W[i], W[j]
    a = a / np.linalg.norm(a)  # fixed
    b = b / np.linalg.norm(b)  # fixed
    return float(a @ b)


def program_3(
    trainer: Trainer, contexts: np.ndarray, target: np.ndarray, epochs: int
) -> list[float]:
    cosines = []
    for _ in range(epochs):
        trainer.fit(contexts, target, max_epoch=1, batch_size=8)
        cosines.append(cosine(trainer.model.params[0], 1, 2))
    return cosines


def program_5(
    trainer: Trainer, contexts: np.ndarray, target: np.ndarray, epochs: int
) -> list[np.ndarray]:
    history = []
    for _ in range(epochs):
        trainer.fit(contexts, target, max_epoch=1, batch_size=8)
        history.append(trainer.model.params[0].copy())  # fixed
    return history


def loop_cases() -> list[Case]:
    return [
        dict(contexts=ids(4, N, C), target=ids(4, N), epochs=epochs)
        for N, C, epochs in [(5, 4, 3), (17, 2, 6)]
    ]


def probe_loop(
    answer: Callable, contexts: np.ndarray, target: np.ndarray, epochs: int
) -> Observations:
    trainer = Trainer(model := CBOW(4, 3), Adam(0.1))
    result = returned(answer(trainer, contexts, target, epochs))
    rule = "The program must train as before, and change the model in no other way."
    yield "the number of epochs trained", len(trainer.loss_list), rule
    yield "`W_in` after training", model.params[0], rule
    yield "`W_out` after training", model.params[1], rule
    rule = "An epoch's one entry must be true of the model as that epoch left it."
    yield RESULT, result, rule
    trainer.fit(contexts, target, max_epoch=1)
    rule = "Further training changes the result, so it still shares the model's memory."
    yield "the result after one more epoch", result, rule


class Program6:
    def __init__(self, W_in: np.ndarray, W_out: np.ndarray) -> None:
        self.params = [W_in, W_out]
        self.grads = [np.zeros_like(W_in), np.zeros_like(W_out)]

    def forward(self, contexts: np.ndarray, target: np.ndarray) -> float:
        self.ids, self.t = contexts, np.eye(len(self.params[0]))[target]
        self.h = self.params[0][contexts].mean(axis=1)
        self.p = softmax(self.h @ self.params[1])
        return -np.log(self.p[self.t == 1]).mean()

    def backward(self) -> None:
        (N, C), (dW_in, dW_out) = self.ids.shape, self.grads
        dscores = (self.p - self.t) / N
        dW_out[...] = self.h.T @ dscores
        dh = dscores @ self.params[1].T
        dW_in[...] = 0
        np.add.at(dW_in, self.ids, dh[:, None] / C)  # fixed


class Program7(Trainer):
    def step(self, x: np.ndarray, t: np.ndarray) -> float:
        loss = self.model.forward(x, t)
        self.model.backward()
        params, grads = remove_duplicate(self.model.params, self.model.grads)  # fixed
        self.optimizer.update(params, grads)  # fixed
        return loss


def probe_trainer(answer: Callable, **batch: np.ndarray) -> Observations:
    """Adam hides the size of a gradient, so SGD has a turn too."""
    rule = "Each weight should get one update, with the sum of its uses' gradients."
    x, t = (np.eye(4)[each] for each in batch.values())
    for optimizer in Adam(0.1), SGD(20):
        model = SimpleCBOW(4, 3)
        trainer, name = answer(model, optimizer), type(optimizer).__name__
        W_in, W_out = model.word_vecs, model.out_layer.params[0]
        for step in f"{name}'s first step", f"{name}'s second step":
            old_in, old_out = W_in.copy(), W_out.copy()
            loss = returned(trainer.step(x, t), "`step`")
            yield f"{step} of `W_in`", W_in - old_in, rule
            yield f"{step} of `W_out`", W_out - old_out, rule
            yield f"the loss at {step}", loss


WRITE_A, WRITE_B = swap("a = a /", "a /="), swap("b = b /", "b /=")

EXERCISES = [
    Exercise(
        "program_1",
        Program1,
        cases=MY_CBOW.cases,
        probe=probe_model,
        hint="Run `check_gradients` at windows 1, 2 and 3. Which weight is off, and "
        "how does its error depend on the window?",
        why="`backward` lacked the 1/C of the mean, so the gradient of `W_in` was C "
        "times too large. Adam divides each gradient by its own size, which hid that.",
        twin=MY_CBOW,
    ),
    Exercise(
        "program_2",
        TwoSides,
        cases=window_one,
        probe=probe_model,
        hint="The gradients are right for the model that was built. `draw` it, and "
        "count the arrays: is it the model that was meant?",
        why="`astype` copies, so each side had a `W_in` of its own, and every word "
        "had two vectors. The model could tell left from right, hence its lower loss.",
        mistakes=TWO_SIDES_MISTAKES,
    ),
    Exercise(
        "program_3",
        program_3,
        parts=[cosine],
        cases=loop_cases,
        probe=probe_loop,
        hint="Measuring should change nothing. `record` one call of `cosine` on a "
        "new matrix, such as `weights()[0]`, and read what each line changed.",
        why="`W[i]` is a view, so `/=` rescaled two of the model's own rows after "
        "every epoch. Training worked around the damage.",
        mistakes={
            "Measuring changes the model: a row of `W_in` is scaled to length 1 after "
            "every epoch. `W[i]` is a view, so a write to it reaches `W`.": WRITE_A
            + WRITE_B
            + both(WRITE_A, WRITE_B),
            "The model is left alone now, but these are not cosines. Both vectors "
            "must still be divided by their lengths.": swap("np.linalg.norm(a)", "1")
            + swap("np.linalg.norm(b)", "1")
            + swap("a @ b", "W[i] @ W[j]"),
        },
    ),
    Exercise(
        "program_4",
        TwoSides,
        cases=window_one,
        probe=probe_model,
        hint="`check_gradients` says which weight is off. Then send one example "
        "forward and backward, and print `model.grads[0]`. Two different context "
        "words should fill two rows. How many are filled?",
        why="One layer served both sides. It forgot the left word when it saw the "
        "right one, and its second `backward` overwrote the first. Share the weight, "
        "but give each use a layer of its own.",
        mistakes=TWO_SIDES_MISTAKES,
    ),
    Exercise(
        "program_5",
        program_5,
        cases=loop_cases,
        probe=probe_loop,
        hint="Run it for three epochs, and `draw` what it returns beside the model's "
        "`W_in`. How many blocks of memory are there?",
        why="`[:]` copies a list, but of an array it makes a view. The history was "
        "the final weights many times over, so the vectors seemed never to move.",
        mistakes={
            "A view where a copy was needed: every entry shares the model's memory, so "
            "all show its latest numbers.": swap(".copy()", ""),
        },
    ),
    Exercise(
        "program_6",
        Program6,
        cases=MY_CBOW.cases,
        probe=probe_model,
        hint="Run `check_gradients` on the first example alone, and then on the whole "
        "text. What does a large batch have that the one example lacks?",
        why="`dW_in[ids] += ...` adds once for a repeated id, so frequent words lost "
        "much of their gradient. A check on a batch without repeats cannot see that.",
        twin=MY_CBOW,
    ),
    Exercise(
        "program_7",
        Program7,
        cases=lambda: [dict(x_ids=ids(4, N, 2), t_ids=ids(4, N)) for N in (5, 9)],
        probe=probe_trainer,
        hint="`record` one call of `step` on a new trainer, or `draw` its optimizer "
        "afterwards. The model has two weights. How many does Adam have?",
        why="`remove_duplicate` returns new lists, and the program threw them away. "
        "So Adam updated `W_in` twice, and divided each use's gradient separately.",
        mistakes={
            "The double update: `W_in` is moved once for each of its uses. The lists "
            "that reach the optimizer hold that weight twice.": swap(
                "= remove_duplicate", "= "
            ),
            "The first step is right, but the second step moves `W_in` by the first "
            "step's gradient again. That happens if the merged lists are stored on the "
            "model: their sum is a new array, and `backward` never writes to it. Keep "
            "them in local variables.": swap(
                "= remove_duplicate",
                "= self.model.params, self.model.grads = remove_duplicate",
            ),
            "`W_in` learns from one side only. Its one update needs the sum of both "
            "gradients.": swap("(params, grads)", "(params, self.model.grads[1:])")
            + swap("(params, grads)", "(params, self.model.grads[::2])"),
        },
    ),
]

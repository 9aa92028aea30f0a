import numpy as np
import pytest

from tinyw2v import SGD, Adam, SimpleCBOW, Trainer, remove_duplicate


@pytest.mark.parametrize("seed", range(40))
def test_the_merge_goes_by_memory_and_changes_nothing(seed):
    rng = np.random.default_rng(seed)
    shape = [(3, 3), (2, 4), (1, 3)][seed % 3]
    weights = [np.ones(shape) for _ in range(3)]  # equal, but not shared
    owners = rng.integers(3, size=rng.integers(1, 8))
    forms = [lambda W: W, lambda W: W[:], lambda W: W.T, lambda W: W.T.T]
    params = [forms[rng.integers(4)](weights[i]) for i in owners]
    grads = [rng.normal(size=W.shape) for W in params]
    held, values = params + grads, [a.copy() for a in params + grads]

    merged, sums = remove_duplicate(params, grads)

    assert [id(a) for a in params + grads] == [id(a) for a in held]
    assert all(map(np.array_equal, held, values))
    firsts = [params[list(owners).index(i)] for i in dict.fromkeys(owners)]
    assert [id(W) for W in merged] == [id(W) for W in firsts]
    for W, total in zip(merged, sums, strict=True):
        W += total  # one step forward with the merged lists ...
    for W, grad in zip(params, grads, strict=True):
        W -= grad  # ... is undone by one step back for each use
    assert np.allclose(weights, 1)


def test_disjoint_parts_of_one_buffer_stay_apart():
    W = np.zeros((2, 4))
    merged, _ = remove_duplicate([W[:, ::2], W[:, 1::2]], list(np.ones((2, 2, 2))))
    assert len(merged) == 2


@pytest.mark.parametrize("part", [lambda W: W[:1], lambda W: W[::-1], np.ravel])
def test_any_other_overlap_is_refused(part):
    W = np.zeros((2, 3))
    with pytest.raises(ValueError, match=r"params\[0\] and params\[1\] overlap"):
        remove_duplicate([W, part(W)], [np.ones_like(W), np.ones_like(part(W))])


@pytest.mark.parametrize(("batch_size", "sizes"), [(4, [4, 2]), (100, [6])])
def test_an_epoch_uses_every_example_once(batch_size, sizes):
    class Spy:
        params, grads, batches = [], [], []

        def forward(self, x, t):
            assert (x == 10 * t).all()
            self.batches.append(t)
            return t.mean()

        def backward(self):
            pass

    trainer = Trainer(Spy(), SGD())
    trainer.fit(10 * np.arange(6), np.arange(6), 1, batch_size)
    assert [len(batch) for batch in Spy.batches] == sizes
    assert sorted(np.concatenate(Spy.batches)) == list(range(6))
    assert trainer.loss_list == [pytest.approx(2.5)]


def test_a_seed_fixes_the_run_and_fit_goes_on(toy):
    def run(seed, *epochs):
        trainer = Trainer(SimpleCBOW(7, 5), Adam(0.05), seed=seed)
        for count in epochs:
            trainer.fit(*toy[1:], count, 3)
        return trainer.loss_list

    state = np.random.get_state()[1].copy()
    assert run(0, 30) == run(0, 10, 20) != run(1, 30)
    assert (np.random.get_state()[1] == state).all()
    assert run(0, 200)[-1] == pytest.approx(np.log(2) / 3, abs=0.03)

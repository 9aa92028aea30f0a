"""`draw` and `record` on PyTorch's tensors, modules and optimizers."""

import random
import re
from itertools import permutations

import numpy as np
import pytest

from tinyw2v.viz import draw, record

torch = pytest.importorskip("torch")
nn = torch.nn


def lines(**objects):
    return repr(draw(**objects)).splitlines()


class Pair(nn.Module):
    def __init__(self):
        super().__init__()
        self.left, self.right = nn.Embedding(7, 5), nn.Embedding(7, 5)

    def forward(self):
        return (self.left.weight * self.right.weight).sum()


def train(model, optimizer):
    optimizer.zero_grad(set_to_none=False)
    model().backward()
    optimizer.step()


def test_untied_tied_and_tied_through_data():
    model = Pair()
    assert lines(m=model) == [
        "m.left.weight (7, 5): m.left.weight",
        "m.right.weight (7, 5): m.right.weight",
    ]
    model.right.weight.data = model.left.weight.data
    assert lines(m=model) == [
        "m.left.weight (7, 5) overlaps m.right.weight: m.left.weight",
        "m.right.weight (7, 5) overlaps m.left.weight: m.right.weight",
    ]
    model.right.weight = model.left.weight
    assert lines(m=model) == ["m.left.weight (7, 5): m.left.weight, m.right.weight"]


def test_views_copies_and_numpy():
    t, W = torch.zeros(4, 9), np.arange(36).reshape(4, 9)
    assert lines(t=t, row=t[0], copy=t.clone())[1:] == [
        "row (9,) view of t: row",
        "copy (4, 9): copy",
    ]
    assert lines(a=t.numpy(), t=t)[1] == "a (4, 9) view of t: a"
    assert lines(t=torch.from_numpy(W), W=W)[1] == "t (4, 9) view of W: t"
    assert "view of a part of an unnamed array" in lines(row=t[0])[1]


def test_an_optimizer_shows_its_list_and_histories_and_no_internals():
    model = nn.Sequential(nn.Linear(5, 7, bias=False), nn.ReLU())
    model.register_forward_hook(lambda *_: None)
    optimizer = torch.optim.Adam(model.parameters())
    model(torch.ones(5)).sum().backward()
    optimizer.step()
    diagram = draw(m=model, adam=optimizer)
    assert repr(diagram).splitlines() == [
        "m.0.weight (7, 5): m.0.weight, adam's params[0]",
        "m.0.weight.grad (7, 5): m.0.weight.grad",
        "adam's exp_avg[0] (7, 5): adam's exp_avg[0]",
        "adam's exp_avg_sq[0] (7, 5): adam's exp_avg_sq[0]",
    ]
    assert "hook" not in diagram.svg


def test_backward_and_step_report_what_they_wrote():
    model = Pair()
    optimizer = torch.optim.SGD(model.parameters(), lr=0.1, momentum=0.9)
    assert record(train, model, optimizer)[2].caption == [
        "New array model.left.weight.grad.",
        "New array model.right.weight.grad.",
    ]
    _, zero, backward, step = record(train, model, optimizer)
    grads = ["model.left.weight.grad", "model.right.weight.grad"]
    assert zero.changed == backward.changed == grads
    assert set(step.changed) == {
        *["model.left.weight", "model.right.weight"],
        *["optimizer's momentum_buffer[0]", "optimizer's momentum_buffer[1]"],
    }
    trace = record(optimizer.step, watch={"model": model})
    assert [len(step.changed) for step in trace] == [0, 4]


def test_tying_through_data_is_told():
    def tie(model):
        layer = model.right
        layer.weight.data = model.left.weight.data

    _, named, tied = record(tie, Pair())
    assert "New" not in repr(named)
    assert "now shares memory with model.left.weight" in tied.caption[0]


@pytest.mark.parametrize("through_data", [False, True])
def test_a_large_model_shows_its_tie_first(through_data):
    model = nn.Sequential(*(nn.Linear(9, 9) for _ in range(60)))
    if through_data:
        model[59].weight.data = model[30].weight.data
    else:
        model[59].weight = model[30].weight
    said = lines(m=model, optimizer=torch.optim.SGD(model.parameters()))
    assert said[0].startswith("m.30.weight") and "m.59.weight" in said[0]
    assert "cut short" in said[-1]


def test_what_cannot_be_looked_into_is_listed():
    odd = {
        "s": torch.eye(2).to_sparse(),
        "lazy": nn.parameter.UninitializedParameter(),
    }
    assert lines(**odd) == [
        "(not looked into: s (sparse Tensor) and lazy (special UninitializedParameter))"
    ]


def test_ties_and_views_show_on_a_device_whose_values_are_closed():
    with torch.device("meta"):
        net = nn.Sequential(*(nn.Linear(5, 5, bias=False) for _ in range(4)))
    net[1].weight = net[0].weight
    net[2].weight.data = net[0].weight.data
    rows = {"a": net[3].weight[0], "b": net[3].weight[1]}
    assert lines(net=net, **rows) == [
        "net.3.weight (5, 5): net.3.weight",
        "a (5,) view of net.3.weight: a",
        "b (5,) view of net.3.weight: b",
        "net.0.weight (5, 5) overlaps net.2.weight: net.0.weight, net.1.weight",
        "net.2.weight (5, 5) overlaps net.0.weight: net.2.weight",
        "(values on the meta device are not looked at)",
    ]
    assert record(lambda W: W.add_(1), rows["a"].detach())[1].caption == [
        "No change was seen."
    ]


def test_a_tensor_that_hides_where_it_came_from_is_not_drawn_as_a_copy():
    t, W = torch.zeros(9, 9), np.zeros(20)
    assert lines(data=t.data, borrowed=torch.from_numpy(W), copy=t.clone()) == [
        "data (9, 9) shares storage with a tensor not shown: data",
        "borrowed (20,): borrowed",
        "copy (9, 9): copy",
        "(loaded from a file, or may share memory with NumPy: borrowed)",
    ]
    weight = nn.Parameter(torch.from_numpy(W))
    assert "may share memory with NumPy" in lines(weight=weight)[-1]
    assert lines(weight=weight, W=W)[1:] == ["weight (20,) view of W: weight"]
    assert "view of an unnamed array" in lines(turned=t.T)[1]
    assert "view of an unnamed array" in lines(a=t.numpy())[1]
    alone = torch.arange(36).reshape(4, 9)
    assert lines(alone=alone) == ["alone (4, 9): alone"]


def test_what_autograd_keeps_for_backward_is_no_tie():
    layer, x = nn.Linear(9, 9), torch.ones(9)
    h = layer(x).exp()
    assert not re.search("shares|view", repr(draw(layer=layer, x=x, h=h)))


def test_a_hook_that_keeps_an_alias_is_told_from_one_that_keeps_a_copy():
    def hook(_module, _inputs, output):
        kept["alias"] = output.detach()
        kept["copy"] = output.detach().clone()

    layer, kept = nn.Linear(2, 2), {}
    layer.register_forward_hook(hook)
    trace = record(lambda x: layer(x).sum().item(), torch.ones(1, 2), watch={"k": kept})
    assert [step.caption for step in trace[1:3]] == [
        ["New array k['alias'] (shares storage with a tensor not shown)."],
        ["New array k['copy']."],
    ]


def test_an_alias_of_a_view_does_not_become_its_owner():
    t = torch.zeros(9, 9)
    assert lines(turned=t.T, alias=t.T.detach())[1:] == [
        "turned (9, 9) view of an unnamed array, overlaps alias: turned",
        "alias (9, 9) overlaps turned and unnamed array: alias",
    ]


def test_a_gradient_that_only_its_weight_holds_is_still_an_owner():
    W = torch.ones(9, 9, requires_grad=True)
    (W * W).sum().backward()
    turned = W.grad.T
    assert "view of an unnamed array" in lines(turned=turned)[1]


def test_a_cut_picture_shows_both_sides_of_each_tie():
    net = nn.Sequential(*(nn.Linear(5, 5) for _ in range(9)))
    *said, remark = lines(net=net, kept=net.state_dict())
    assert "cut short" in remark and all("overlaps" in line for line in said)
    assert sum(line.startswith("kept") for line in said) == len(said) / 2 == 10


def test_a_write_names_the_other_parameter_on_its_memory():
    net = nn.Sequential(*(nn.Linear(5, 5) for _ in range(9)))
    net[8].weight.data = net[7].weight.data
    net(torch.ones(5)).sum().backward()
    step = record(torch.optim.SGD(net.parameters(), 1e6).step, watch={"net": net})[1]
    assert step.caption[0].startswith("net.7.weight (overlaps net.8.weight) changed")


def test_a_module_is_recorded_at_its_forward_with_what_was_put_on_it():
    class Net(nn.Sequential):
        def forward(self, x):
            self[0].totals[0] += x

    net = Net(nn.ReLU())
    net[0].totals, net[0].waiting = [torch.zeros(2)], iter([])
    _, step = record(net, torch.ones(2))
    assert (step.line, step.changed) == ("self[0].totals[0] += x", ["self.0.totals[0]"])
    assert "not looked into: self.0.waiting" in repr(step.diagram)


@pytest.mark.filterwarnings("error")
def test_drawing_leaves_a_tensor_as_it_was():
    t, half = torch.ones(2), torch.ones(2, dtype=torch.bfloat16, requires_grad=True)
    assert lines(t=t, half=half * 2, none=torch.ones(0)) == [
        "t (2,) [1 1]: t",
        "half (2,) [2 2]: half",
        "none (0,): none",
    ]
    assert t.resize_(1000).shape == (1000,)


TENSOR_CUTS = ["[1:]", "[::2]", ".T", ".reshape(2, -1)", "[:, 1:3]", "[:, :1]", "[:]"]
WAYS = {
    torch.Tensor: [".data", ".detach()", ".clone()", ".numpy()", " + 1", *TENSOR_CUTS],
    np.ndarray: [".copy()", *TENSOR_CUTS],
}


def addresses(a):
    a = a.numpy() if torch.is_tensor(a) else a
    offsets = np.tensordot(a.strides, np.indices(a.shape), 1)
    return set((a.ctypes.data + offsets).ravel().tolist())


@pytest.mark.parametrize("seed", range(40))
def test_every_relation_and_every_write_against_an_oracle(seed):
    rng = random.Random(seed)
    made = [torch.zeros(4, 6), np.zeros((4, 6)), torch.arange(24.0).reshape(4, 6)]
    while len(made) < 12:
        a = rng.choice(made)
        if isinstance(a, np.ndarray) and rng.random() < 0.5:
            made.append(torch.from_numpy(a))
        elif len(addresses(a)) % 2 == 0 and addresses(a):
            made.append(eval("a" + rng.choice(WAYS[type(a)])))
    named = {f"a{i}": a for i, a in enumerate(rng.sample(made, 8))}
    diagram = draw(**named)
    notes = dict(re.findall(r"^(a\d) \(.*?\)(?: \[.*?\])?(.*):", repr(diagram), re.M))
    colours = {array.name: array.colour for array in diagram.scene.arrays.values()}
    places = {name: addresses(a) for name, a in named.items()}
    for a, b in permutations(named, 2):
        shared = bool(places[a] & places[b])
        if f"view of {b}" in notes[a]:
            assert places[a] <= places[b]
            assert torch.is_tensor(named[a]) or not named[a].flags.owndata
        elif f"view of {a}" not in notes[b]:
            assert (b in notes[a].partition("overlaps")[2]) == shared
        assert shared or colours[a] != colours[b]

    def write():
        named["a0"] += 1

    changed = set(record(write, watch=named, hide="named")[-1].changed)
    assert changed == {name for name in named if places[name] & places["a0"]}


def test_a_state_dict_is_not_called_a_copy():
    def snapshot(layer):
        kept = layer.state_dict()
        return kept

    step = record(snapshot, torch.nn.Linear(2, 2, bias=False))[1]
    assert "kept['weight'] (overlaps layer.weight)" in step.caption[0]


def test_no_weight_of_a_loaded_checkpoint_is_said_to_share_with_numpy(tmp_path):
    torch.save(nn.Linear(9, 9).state_dict(), tmp_path / "net.pt")
    *arrays, remark = lines(saved=torch.load(tmp_path / "net.pt"))
    assert len(arrays) == 2 and "NumPy" not in str(arrays)
    assert remark.startswith("(loaded from a file, or may share memory with NumPy: ")

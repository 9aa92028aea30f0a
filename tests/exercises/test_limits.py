"""An answer that never ends is stopped, and leaves nothing running."""

import itertools
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module

import numpy as np
import psutil
import pytest

from tinyw2v.exercises import check, limits


def spins(*args):
    while True:
        pass


def catches_everything(*args):
    while True:
        try:
            sorted(range(1000))[1000]
        except BaseException:
            continue


def stays_in_a_library(*args):
    while True:
        np.unique(np.ones((9, 9)), axis=0)


def yields_for_ever(*args):
    for i in itertools.count():
        yield i, i


@pytest.fixture
def short_limit(monkeypatch):
    monkeypatch.setattr(limits, "SECONDS", 0.1)


@pytest.mark.parametrize(
    "answer", [spins, catches_everything, stays_in_a_library, yields_for_ever]
)
def test_an_endless_answer_is_stopped(answer, short_limit):
    before = set(threading.enumerate())
    verdict = check("skip_gram_pairs", answer)
    assert verdict.status == "wrong" and "was stopped" in verdict.message
    for watcher in set(threading.enumerate()) - before:
        watcher.join(30)
        assert not watcher.is_alive()


def test_the_verdict_shows_where_it_was_stopped(short_limit):
    assert "in stays_in_a_library" in check("snapshot", stays_in_a_library).error


def test_it_needs_no_signal_and_so_works_outside_the_main_thread(short_limit):
    with ThreadPoolExecutor() as pool:
        assert "was stopped" in pool.submit(check, "snapshot", spins).result().message


@pytest.mark.parametrize("platform", [sys.platform, "darwin"])
def test_the_memory_that_is_read_is_the_resident_memory(platform, monkeypatch):
    monkeypatch.setattr(limits.sys, "platform", platform)
    expected = psutil.Process().memory_info().rss
    assert limits.resident_bytes() == pytest.approx(expected, abs=5e6)


# With so long an interval, the other thread runs only if this one hands the GIL over.
TURNS = """
import sys, threading, time
from tinyw2v.exercises.limits import resident_bytes
sys.setswitchinterval(1000)
turns = []
def answer():
    while True:
        turns.append(1)
        time.sleep(0.0001)
threading.Thread(target=answer, daemon=True).start()
resident_bytes()
before = len(turns)
for _ in range(2000):
    resident_bytes()
print(len(turns) - before)
"""


def test_an_answer_gets_no_turn_while_the_memory_is_read():
    assert int(subprocess.check_output([sys.executable, "-c", TURNS])) == 0


# In a process of its own, so that a slip that is not stopped can do no harm.
PROGRAM = """
import resource, numpy as np, psutil
from tinyw2v.exercises import check, lesson01, limits
resource.setrlimit(resource.RLIMIT_AS, (3 << 30, 3 << 30))
limits.SECONDS, limits.NEW_BYTES = 1000, {}
held_by_the_notebook = np.ones(5_000_000)
before = psutil.Process().memory_info().rss
def answer(corpus, window_size, pad):
    {}
    return lesson01.padded_contexts(corpus, window_size, pad)
message = check("padded_contexts", answer).message
# Not ru_maxrss, which starts at the peak of the process that has started this one.
peak = int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]) * 1024
after = psutil.Process().memory_info().rss
print((peak - before) // 10**6, (after - before) // 10**6, message)
"""
DOUBLING = [
    ("x = corpus", "while True: x = np.concatenate([x, x])"),
    ("x = list(corpus)", "while True: x += x"),
    ("x = 'abc'", "while True: x += x"),
]
SLIPS = [
    ("rows = list(corpus)", "for word in rows: rows.append(word)"),
    ("text = ''", "while True: text += 'word ' * 100"),
    ("seen = {}", "while True: seen[len(seen)] = 1"),
    ("rows = []", "while True: rows.append(np.ones((100, 100)))"),
    *DOUBLING,
    ("x = [1]", "while True: import json; x.append(1.5 * len(x))"),
]
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs RLIMIT_AS")


def run(new_bytes, *lines):
    """The megabytes gained at the peak and at the end, and the verdict's message."""
    command = [sys.executable, "-c", PROGRAM.format(new_bytes, "\n    ".join(lines))]
    peak, after, message = subprocess.check_output(command, text=True).split(" ", 2)
    return int(peak), int(after), message


@linux_only
@pytest.mark.parametrize("lines", SLIPS, ids="; ".join)
def test_a_slip_that_fills_the_memory_is_stopped_and_the_memory_comes_back(lines):
    peak, after, message = run(20e6, *lines)
    assert "was stopped" in message and peak < 1000 and after < 100


@linux_only
def test_a_wasteful_right_answer_is_not_stopped():
    *_, message = run(limits.NEW_BYTES, "table = np.ones(10**7)")
    assert message.startswith("With `window_size` pad ids")


@linux_only
def test_a_steady_slip_is_stopped_well_within_a_learners_memory():
    peak, _, message = run(limits.NEW_BYTES, *SLIPS[0])
    assert "was stopped" in message and peak < 500


@linux_only
@pytest.mark.parametrize("lines", DOUBLING, ids="; ".join)
def test_a_doubling_slip_is_stopped_within_a_learners_memory(lines):
    peak, _, message = run(limits.NEW_BYTES, *lines)
    assert "was stopped" in message and peak < 1000


def test_a_right_answer_is_not_stopped_for_what_it_imports():
    pytest.importorskip("torch")
    code = """
from tinyw2v.exercises import check
def answer(W_in, contexts):
    import torch
    return torch.tensor(W_in)[contexts].mean(1).numpy()
assert check("hidden_vectors", answer)
"""
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize(
    "module",
    [
        "time.sleep(0.1); table = b'x' * 30_000_000; time.sleep(0.1)",
        "time.sleep(0.1); table = b'x' * 30_000_000",
        "table = b'x' * 30_000_000",
        "end = time.process_time() + 0.4\nwhile time.process_time() < end: pass",
    ],
    ids=["memory midway", "memory at its end", "memory at once", "time"],
)
def test_an_import_is_never_stopped(module, short_limit, tmp_path, monkeypatch):
    """Like PyTorch's CUDA build, these pass a limit before they import anything."""
    monkeypatch.setattr(limits, "NEW_BYTES", 20e6)
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "heavy.py").write_text(f"import time\n{module}\n")

    def answer(W_in, contexts):
        import heavy  # noqa: F401

        time.sleep(0.03)  # the watcher gets a turn after the import too
        return W_in[contexts].mean(axis=1)

    assert check("hidden_vectors", answer)
    del sys.modules["heavy"]


def test_a_loop_is_stopped_although_it_has_an_import_statement(short_limit):
    def answer(*args):
        while True:
            from numpy import dot  # noqa: F401

    assert "was stopped" in check("snapshot", answer).message


def test_a_loop_is_stopped_in_a_check_that_an_import_runs(
    short_limit, tmp_path, monkeypatch
):
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "my_answers.py").write_text(
        "from tinyw2v.exercises import check\n"
        "def spins(params):\n    while True: pass\n"
        "verdict = check('snapshot', spins)"
    )
    assert "was stopped" in import_module("my_answers").verdict.message


def test_the_watchers_own_time_does_not_count(short_limit, monkeypatch):
    """As in a pause in the debugger, the answer waits while the watcher works."""
    looks = threading.Semaphore(0)

    def costly_look():
        end = time.thread_time() + 0.04
        while time.thread_time() < end:
            pass
        looks.release()
        return 0

    def waits():
        for _ in range(8):
            looks.acquire()
        yield "finished"

    monkeypatch.setattr(limits, "resident_bytes", costly_look)
    before = set(threading.enumerate())
    limits.limit(generator := waits())
    assert list(generator) == ["finished"]
    for watcher in set(threading.enumerate()) - before:
        watcher.join()

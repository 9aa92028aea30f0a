"""Stop a learner's endless loop, on any system and in any thread."""

import ctypes
import mmap
import os
import sys
import threading
import time
from typing import Any

import psutil

SECONDS = 5  # of CPU time, so that a busy machine does not fail a right answer
NEW_BYTES = 150e6  # the step that passes this can still take several times as much


class Endless(BaseException):
    """Raised inside the learner's code, where `except Exception` does not catch it."""


def resident_bytes() -> int:
    """The memory that this process holds, read while the learner's code waits."""
    if sys.platform != "linux":
        return psutil.Process().memory_info().rss
    # On Linux, psutil reads this file with `open`, which hands the GIL over five times.
    # A loop of `x += x` can double on each of those turns. PyDLL keeps the GIL.
    libc, text = ctypes.PyDLL(None), ctypes.create_string_buffer(200)
    file = libc.open(b"/proc/self/statm", os.O_RDONLY)
    libc.read(file, text, len(text))
    libc.close(file)
    return int(text.value.split()[1]) * mmap.PAGESIZE


def is_importing(thread: int, generator: Any) -> bool:
    """True if the generator, which runs in that thread, is inside an import."""
    frame = sys._current_frames().get(thread)
    while frame and frame is not generator.gi_frame:
        if frame.f_code.co_name == "exec_module":  # importlib runs each module by this
            return True
        frame = frame.f_back
    return False


def limit(generator: Any) -> None:
    """Until the generator ends, raise Endless in it whenever it has used too much.

    What an import uses does not count. PyTorch's is costly, and if it is stopped half
    way, PyTorch cannot be imported again until the kernel restarts.
    """
    thread = threading.get_ident()

    def watch(start: float, held: int, modules: int) -> None:
        importing = False
        while generator.gi_frame:  # one try is not enough: a bare `except` catches all
            time.sleep(0.01)
            was_importing, importing = importing, is_importing(thread, generator)
            now = time.process_time() - time.thread_time()  # less this watcher's time
            holds = resident_bytes()
            over = now - start > SECONDS or holds - held > NEW_BYTES
            if importing or was_importing or len(sys.modules) > modules:
                start, held, modules = now, holds, len(sys.modules)
            elif over and generator.gi_running:
                target, error = ctypes.c_ulong(thread), ctypes.py_object(Endless)
                ctypes.pythonapi.PyThreadState_SetAsyncExc(target, error)

    at_first = time.process_time(), resident_bytes(), len(sys.modules)
    threading.Thread(target=watch, args=at_first, daemon=True).start()

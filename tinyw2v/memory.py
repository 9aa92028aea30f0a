"""When are two arrays one array? `==` compares values, and `is` misses views."""

import numpy as np


def same_view(a: np.ndarray, b: np.ndarray) -> bool:
    """True if a[i, j] and b[i, j] are one place in memory, for every i and j."""
    return a is b or (np.may_share_memory(a, b) and _places(a) == _places(b))


def _places(a: np.ndarray) -> tuple:
    """Where the array starts, and how it steps through memory from there."""
    steps = [step for step, size in zip(a.strides, a.shape, strict=True) if size > 1]
    return a.ctypes.data, a.dtype, a.shape, steps

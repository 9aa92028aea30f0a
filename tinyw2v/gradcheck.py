"""Test a backward pass against the slope that the forward pass really has."""

from collections.abc import Callable

import numpy as np

from tinyw2v.models import Model
from tinyw2v.trainer import remove_duplicate


def numerical_gradient(
    loss: Callable[[], float], W: np.ndarray, h: float = 1e-5
) -> np.ndarray:
    """Nudge each entry of W up and down by h, and see how loss() moves."""
    if W.dtype != np.float64:
        raise TypeError(f"use float64 weights: {W.dtype} would round the nudge away")
    grad = np.zeros_like(W)
    for index in np.ndindex(W.shape):
        original = W[index]
        try:
            W[index] = original + h
            up = loss()
            W[index] = original - h
            down = loss()
        finally:
            W[index] = original
        grad[index] = (up - down) / (2 * h)
    return grad


def check_gradients(model: Model, x: np.ndarray, t: np.ndarray) -> list[float]:
    """The relative error of backward for each distinct weight.

    Below 1e-5 or so is right; 1.0 is an error as large as the gradient itself.
    """
    if abs(model.forward(x, t) - model.forward(x, t)) > 0:
        raise ValueError(
            "forward gave two different losses for the same input, so no slope can "
            "be measured. Draw anything random, such as noise words, outside forward"
        )
    model.backward()
    errors = []
    for W, grad in zip(*remove_duplicate(model.params, model.grads), strict=True):
        measured = numerical_gradient(lambda: model.forward(x, t), W)
        size = max(float(np.linalg.norm(measured)), 1e-6)  # a slope may be zero
        errors.append(float(np.linalg.norm(grad - measured)) / size)
    model.forward(x, t)  # so that the layers remember the weights without a nudge
    return errors

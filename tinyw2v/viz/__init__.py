"""Pictures for the lessons. Nothing here is needed to train a model."""

from tinyw2v.viz.source import show_source

__all__ = ["show_source"]

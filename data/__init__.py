"""Data sets: generated, bundled, or read from a user's file."""

from .dataset import Dataset
from .messages import DataError

__all__ = ["DataError", "Dataset"]

"""Data sets: generated, bundled, or read from a user's file."""

from .dataset import Dataset
from .messages import DataError
from .reader import read_dataset, readings, suggest_options

__all__ = ["DataError", "Dataset", "read_dataset", "readings", "suggest_options"]

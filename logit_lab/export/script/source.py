"""The pieces that every script is made of."""

from dataclasses import dataclass
from textwrap import fill
from typing import Any

import numpy as np

WIDTH = 100
GAP = " "

MOMENTS = '''
def moments(X):
    """Each column's mean and standard deviation. A constant column is left unscaled."""
    return X.mean(axis=0), np.where(np.ptp(X, axis=0) > 0, X.std(axis=0), 1)
'''

SOFTMAX = """
def softmax(z):
    e = np.exp(z - z.max(axis=1, keepdims=True))
    return e / e.sum(axis=1, keepdims=True)
"""


@dataclass(frozen=True)
class Recipe:
    """The functions include `with_numpy` and `with_scikit_learn`. Each gives every row's probabilities."""

    title: str
    constants: dict[str, Any]
    functions: list[str]


def assign(name: str, value: Any) -> str:
    if isinstance(value, np.ndarray):
        line = f"{name} = np.array({value.tolist()})"
        return fill(line, WIDTH, subsequent_indent="    ", break_on_hyphens=False)
    line = f"{name} = {value.item() if isinstance(value, np.generic) else value!r}"
    if len(line) <= WIDTH:
        return line
    return "\n".join([f"{name} = [", *(f"    {item!r}," for item in value), "]"])


def function(signature: str, *blocks: str) -> str:
    """A function whose body is these blocks of lines. Empty blocks are left out; GAP is a blank line."""
    lines = (line for block in blocks for line in block.strip("\n").splitlines())
    return "\n".join([f"def {signature}:", *(f"    {line}".rstrip() for line in lines)])

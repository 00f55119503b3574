"""The .ipynb file, with blanks or with solutions."""

import gzip
import inspect
import json
import re
from base64 import b64encode
from dataclasses import asdict
from functools import cache
from typing import Any

import numpy as np

from logit_lab.engine.words import Words
from logit_lab.practice.coding_notebook import own_run, solutions, tutor
from logit_lab.practice.coding_notebook.cases import Task, tasks

SET_UP = """\
# @title {title}
import base64, gzip, json
from collections.abc import Callable
from typing import Any

import numpy as np

# The checker keeps its variables apart from yours.
_checker = {{"__name__": "checker"}}
exec(r'''
{tutor}''', _checker)

# The checks, the data and the picture's player, as zipped JSON.
tutor = _checker["Tutor"](*json.loads(gzip.decompress(base64.b64decode('''
{packed}
'''))), globals())
check, load, play = tutor.check, tutor.load, tutor.play
as_arrays, NotYet = _checker["as_arrays"], _checker["NotYet"]"""

# The cell that follows a function, once it has passed. `from numpy import *` would replace a bare `load`.
RUNS = {
    "descend": """\
X, y = tutor.load("exams")
w, b = np.array([-2.0, 1.0]), 0.0
rate = 1.0
steps = 300
path = descend(as_arrays(gradient), X, y, w, b, rate, steps)
play("exams", path, loss)""",
    "softmax_gradient": """\
X, Y = tutor.load("penguins")
W, b = np.zeros((2, 3)), np.zeros(3)
rate = 1.0
steps = 300
path = descend(as_arrays(softmax_gradient), X, Y, W, b, rate, steps)
play("penguins", path, softmax_loss)""",
}
# Jupyter and VS Code fold a cell by the first key, and Colab by the second.
FOLDED = {"jupyter": {"source_hidden": True}, "cellView": "form"}


@cache
def notebook(language: str, solved: bool) -> str:
    words = Words(language, (own_run.WORDS,))
    cells = [_text(words.plain("introduction")), _code(_set_up(words), FOLDED)]
    for name in tasks():
        check = f"check({name}, gradient)" if name == "descend" else f"check({name})"
        cells += [
            _text(words.plain(f"task.{name}")),
            _code(f"{_function(name, words, solved)}\n\n{check}"),
        ]
        if name in RUNS:
            cells += [_text(words.plain(f"run.{name}")), _code(RUNS[name])]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    document = {
        "cells": [cell | {"id": f"cell-{i}"} for i, cell in enumerate(cells)],
        "metadata": {"kernelspec": kernel, "language_info": {"name": "python"}},
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(document, ensure_ascii=False, indent=1)


def _function(name: str, words: Words, solved: bool) -> str:
    heading, _, body = inspect.getsource(getattr(solutions, name)).partition(":\n")
    docstring = f'    """{words.plain(f"shapes.{name}")}"""\n'
    return f"{heading}:\n{docstring}" + (body if solved else "    raise NotImplementedError\n")


def _set_up(words: Words) -> str:
    material = {
        "tasks": {name: _as_data(task) for name, task in tasks().items()},
        "solutions": inspect.getsource(solutions),
        "words": {key: re.sub(r"\[\[(\w+)\]\]", r"{\1}", text) for key, text in words.under("check.").items()}
        | {"untrusted": Words(words.language, ("export",)).plain("untrusted")},
        "data": {name: own_run.data(name) for name in own_run.VIEWS},
    }
    contents = json.dumps([material, own_run.page(words.language)]).encode()
    packed = b64encode(gzip.compress(contents, mtime=0)).decode()
    return SET_UP.format(
        title=words.plain("set_up"),
        tutor=inspect.getsource(tutor).partition("\n\n")[2],
        packed="\n".join(re.findall(".{1,4000}", packed)),
    )


def _as_data(task: Task) -> dict[str, Any]:
    def plain(result: Any) -> list[Any]:
        return [part.tolist() for part in tutor.parts(result, task.form)]

    cases = [
        asdict(case)
        | {
            "arguments": [np.asarray(argument).tolist() for argument in case.arguments],
            "expected": plain(case.expected),
            "slips": {slip: plain(result) for slip, result in case.slips.items()},
        }
        for case in task.cases
    ]
    return {"form": task.form, "cases": cases}


def _text(source: str) -> dict[str, Any]:
    return {"cell_type": "markdown", "metadata": {}, "source": source.strip()}


def _code(source: str, metadata: dict[str, Any] | None = None) -> dict[str, Any]:
    unrun: dict[str, Any] = {"execution_count": None, "outputs": []}
    return {"cell_type": "code", "metadata": metadata or {}, "source": source, **unrun}

"""The .ipynb file, with blanks or with solutions."""

import gzip
import inspect
import json
import re
from base64 import b64encode
from functools import cache
from typing import Any

import numpy as np

from logit_lab.engine.words import Words
from logit_lab.practice.coding_notebook import own_run, solutions, tutor
from logit_lab.practice.coding_notebook.cases import Case, cases

SET_UP = """\
# @title {title}
import base64, gzip
{tutor}

# The checks, the data and the picture's player, as zipped JSON.
_tutor = Tutor(*json.loads(gzip.decompress(base64.b64decode('''
{packed}
'''))))
check, load, play = _tutor.check, _tutor.load, _tutor.play"""

# The cell that follows a function, once it has passed.
RUNS = {
    "descend": """\
X, y = load("exams")
path = descend(gradient, X, y, w=np.array([-2.0, 1.0]), b=0.0, rate=1.0, steps=300)
play("exams", path, loss)""",
    "softmax_gradient": """\
X, Y = load("penguins")
path = descend(softmax_gradient, X, Y, np.zeros((2, 3)), np.zeros(3), rate=1.0, steps=300)
play("penguins", path, softmax_loss)""",
}
# Jupyter and VS Code fold a cell by the first key, and Colab by the second.
FOLDED = {"jupyter": {"source_hidden": True}, "cellView": "form"}


@cache
def notebook(language: str, solved: bool) -> str:
    words = Words(language, (own_run.WORDS,))
    cells = [_text(words.plain("introduction")), _code(_set_up(words), FOLDED)]
    for name in cases():
        source = inspect.getsource(getattr(solutions, name))
        check = f"check({name}, gradient)" if name == "descend" else f"check({name})"
        cells += [
            _text(words.plain(f"task.{name}")),
            _code(f"{source if solved else _blank(source)}\n\n{check}"),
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


def _blank(source: str) -> str:
    heading, docstring, _ = source.split('"""')
    return f'{heading}"""{docstring}"""\n    raise NotImplementedError\n'


def _set_up(words: Words) -> str:
    material = {
        "cases": {name: [_as_data(case) for case in own] for name, own in cases().items()},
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


def _as_data(case: Case) -> dict[str, Any]:
    def plain(result: Any) -> list[Any]:
        return [part.tolist() for part in tutor.Tutor.parts(result)]

    return {
        "arguments": [np.asarray(argument).tolist() for argument in case.arguments],
        "expected": plain(case.expected),
        "slips": {slip: plain(result) for slip, result in case.slips.items()},
        "otherwise": case.otherwise,
    }


def _text(source: str) -> dict[str, Any]:
    return {"cell_type": "markdown", "metadata": {}, "source": source.strip()}


def _code(source: str, metadata: dict[str, Any] | None = None) -> dict[str, Any]:
    unrun: dict[str, Any] = {"execution_count": None, "outputs": []}
    return {"cell_type": "code", "metadata": metadata or {}, "source": source, **unrun}

"""Write a `functools.partial` of the parts as source code, with all that it uses and nothing else."""

import ast
import inspect
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, partial
from textwrap import fill
from typing import Any

import numpy as np

from logit_lab.export.script import parts

WIDTH = 110
# A longer array of one repeated number is not written out.
MOST_REPEATS = 4


@dataclass
class Source:
    """The sections of a file. Each maps a name to its code, and lists a name after those that it uses."""

    imports: dict[str, str] = field(default_factory=dict)
    constants: dict[str, str] = field(default_factory=dict)
    definitions: dict[str, str] = field(default_factory=dict)
    partials: dict[str, str] = field(default_factory=dict)

    def add_argument(self, keyword: str, value: Any) -> str:
        """The name that the file has for this value: a partial takes the keyword, a constant its capitals."""
        if isinstance(value, partial):
            self.add_global("partial", partial)
            arguments = [f"{key}={self.add_argument(key, item)}" for key, item in value.keywords.items()]
            call = f"partial({', '.join([self.add_argument(keyword, value.func), *arguments])})"
            _define(self.partials, keyword, _wrapped(f"{keyword} = {call}"))
            return keyword
        name = value.__name__ if callable(value) else keyword.upper()
        self.add_global(name, value)
        return name

    def add_global(self, name: str, value: Any) -> None:
        if inspect.ismodule(value):
            self.imports[name] = f"import {value.__name__}" + (
                "" if name == value.__name__ else f" as {name}"
            )
        elif not callable(value):
            _define(self.constants, name, _assignment(name, value))
        elif value.__module__.startswith(parts.__name__):
            code, uses = _definition(value)
            for used_name, used in uses.items():
                self.add_global(used_name, used)
            _define(self.definitions, name, code)
        else:
            self.imports[name] = f"from {value.__module__} import {name}"


def _define(section: dict[str, str], name: str, code: str) -> None:
    if section.setdefault(name, code) != code:
        raise ValueError(f"The script would have two meanings for {name}.")


@cache
def _definition(part: Callable[..., Any]) -> tuple[str, dict[str, Any]]:
    """A function or class without its annotations, which need the app's types, and the globals it uses."""
    lines = inspect.getsource(part).splitlines()
    tree = ast.parse("\n".join(lines))
    functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    # Only signatures are rewritten, so that comments survive; from the last, so that line numbers hold.
    for function in sorted(functions, key=lambda node: -node.lineno):
        assert function.returns, "The return annotation marks the end of the signature."
        last_line, function.returns = function.returns.end_lineno, None
        for argument in function.args.args:
            argument.annotation = None
        signature = f"def {function.name}({ast.unparse(function.args)}):"
        lines[function.lineno - 1 : last_line] = [" " * function.col_offset + signature]
    arguments = {argument.arg for function in functions for argument in function.args.args}
    names = [node.id for node in ast.walk(tree) if isinstance(node, ast.Name) and node.id not in arguments]
    module = vars(inspect.getmodule(part))
    return "\n".join(lines), {name: module[name] for name in names if name in module}


def _assignment(name: str, value: Any) -> str:
    if isinstance(value, list):
        line, items = f"{name} = {value!r}", [f"    {item!r}," for item in value]
        return line if len(line) <= WIDTH else "\n".join([f"{name} = [", *items, "]"])
    if not isinstance(value, np.ndarray):
        return f"{name} = {value.item() if isinstance(value, np.generic) else value!r}"
    if value.size > MOST_REPEATS and np.ptp(value) == 0:
        return f"{name} = np.full({value.shape}, {value.flat[0]})"
    return _wrapped(f"{name} = np.array({value.tolist()})")


def _wrapped(line: str) -> str:
    """Not for users' names: it would break a string at its spaces."""
    return fill(line, WIDTH, subsequent_indent="    ", break_on_hyphens=False)

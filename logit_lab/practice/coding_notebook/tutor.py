"""Checks a student's functions, and plays their training run. This file is copied into the notebook."""

import html
import json
from collections.abc import Callable, Iterable, Iterator
from typing import Any
from unittest.mock import Mock, patch

import numpy as np

# How far off a result may be: to be right, to be taken for a known slip, and to be called close.
RIGHT, SLIP, CLOSE = 1e-6, 2e-4, 5e-3
# The key of what to say about an error, by a phrase in Python's or NumPy's own message.
ERRORS = {
    "NotImplementedError": "blank",
    "converted to Python scalars": "one_number",
    "truth value of an array": "one_truth",
    "broadcast": "misfit",
    "mismatch in its core dimension": "misfit",
    "not aligned": "misfit",
}


class NotYet(Exception):
    """What is wrong, and why."""

    def _render_traceback_(self) -> list[str]:
        """A notebook shows this, and not the checker's own lines."""
        return [f"✗ {self}"]


class Picture:
    def __init__(self, page: str, title: str, untrusted: str) -> None:
        self.page, self.title, self.untrusted = page, title, untrusted

    def _repr_html_(self) -> str:
        return (
            f'<iframe title="{html.escape(self.title)}" sandbox="allow-scripts" '
            f'style="width: 100%; height: 520px; border: 0" srcdoc="{html.escape(self.page)}">'
            f"{html.escape(self.untrusted)}</iframe>"
        )


def listed(value: Any) -> Any:
    """With every generator in it run to its end."""
    return [listed(item) for item in list(value)] if isinstance(value, (Iterator, list)) else value


def array(value: Any) -> np.ndarray:
    """A copy as a plain array, whatever holds the numbers."""
    found = np.array(listed(value))
    if found.dtype.kind in "SU" or any(entry is None for entry in found.flat):
        raise TypeError
    # An np.matrix has no other way to be a vector or a number.
    return (found.squeeze() if isinstance(value, np.matrix) else found).astype(float)


def parts(result: Any, form: str) -> list[np.ndarray]:
    """The arrays in a "number", an "array", a "pair" of them, or a "path" of pairs."""
    if form == "path":
        return [part for pair in list(result) for part in parts(pair, "pair")]
    if form == "pair":
        if isinstance(result, np.ndarray) and result.dtype != object:
            raise TypeError  # Two weights would pass for a pair.
        w, b = result
        return [array(w), array(b)]
    return [array(result)]


def agree(found: list[Any], expected: list[Any], within: float) -> bool:
    return len(found) == len(expected) and all(
        np.shape(found[i]) == np.shape(part) and np.allclose(found[i], part, rtol=within, atol=within)
        for i, part in enumerate(expected)
    )


def as_arrays(gradient: Callable) -> Callable:
    """The gradient as `descend` expects it: it gives arrays, and cannot change its arguments."""

    def plain(X: Any, y: Any, w: Any, b: Any) -> tuple[Any, Any]:
        dw, db = parts(gradient(array(X), array(y), array(w), array(b)[()]), "pair")
        return dw, db[()]

    return plain


def first_difference(found: list[np.ndarray], expected: list[np.ndarray]) -> tuple[int, dict[str, str]]:
    """Which part, and its worst entry with enough digits to tell the two apart."""
    i = next(i for i, part in enumerate(expected) if not agree([found[i]], [part], RIGHT))
    at = np.unravel_index(np.argmax(abs(found[i] - expected[i])), expected[i].shape)
    printed = ([f"{side[i][at]:.{digits}g}" for side in (found, expected)] for digits in range(5, 18))
    mine, right = next(pair for pair in printed if pair[0] != pair[1])
    return i, {"at": str([int(k) for k in at]) if at else "", "found": mine, "expected": right}


def divisor(found: np.ndarray, mean: np.ndarray, n: int) -> int | None:
    """The whole number that the sum was divided by in place of n, if there is one."""
    ratio = n * abs(mean).sum() / abs(found).sum()
    is_whole = 0.5 < ratio < 1000.5 and np.allclose(found, mean * n / round(ratio), rtol=1e-8, atol=0)
    return round(ratio) if is_whole else None


class Tutor:
    FRAMES = 90

    def __init__(self, material: dict[str, Any], page: str, notebook: dict[str, Any]) -> None:
        """`notebook` holds the student's variables."""
        self.tasks, self.words, self.data = material["tasks"], material["words"], material["data"]
        self.page, self.notebook = page, notebook
        self.solutions: dict[str, Any] = {}
        exec(material["solutions"], self.solutions)

    def check(self, function: Callable, *needed: Callable) -> None:
        """`needed` are checked first, and mentioned only if they are wrong."""
        for other in needed:
            for name in self.names(other):
                if fault := self.blame(name, other):
                    raise NotYet(self.say("first", helper=name, fault=fault))
        for name in self.names(function):
            if fault := self.blame(name, function):
                raise NotYet(fault)
            print("✓", self.say("right", name=name))
            if self.tasks[name]["form"] == "array":
                result = function(*map(np.array, self.tasks[name]["cases"][0]["arguments"]))
                if type(result) is not np.ndarray:
                    print(self.say("not_an_array", kind=type(result).__name__))

    def names(self, function: Callable) -> list[str]:
        """What the notebook calls it: a lambda or a library's function does not know."""
        names = [name for name in self.tasks if self.notebook.get(name) is function]
        names = names or [name for name in self.tasks if name == getattr(function, "__name__", "")]
        if not names:
            raise NotYet(self.say("unknown", names=", ".join(self.tasks)))
        return names

    def blame(self, name: str, function: Callable) -> str | None:
        """An earlier function is to blame if a right one in its place changes the outcome."""
        if not (fault := self.fault(name, function)):
            return None
        for helper in list(self.tasks)[: list(self.tasks).index(name)]:
            if helper not in self.notebook:
                continue
            stand_in = Mock(wraps=self.solutions[helper])
            with patch.dict(self.notebook, {helper: stand_in}):
                remaining = self.fault(name, function)
            if not stand_in.called or remaining == fault:
                continue
            if own := self.blame(helper, self.notebook[helper]):
                return self.say("first", helper=helper, fault=own)
            if not remaining:
                return self.say("together", name=name, helper=helper, fault=fault)
        return fault

    def fault(self, name: str, function: Callable) -> str | None:
        for case in self.tasks[name]["cases"]:
            with np.errstate(all="ignore"):
                fault = self.attempt(name, function, case)
            if fault:
                return self.say(f"setting.{case['setting']}", fault=fault) if case["setting"] else fault
        return None

    def attempt(self, name: str, function: Callable, case: dict[str, Any]) -> str | None:
        form = self.tasks[name]["form"]
        arguments = [np.array(a) if isinstance(a, list) else a for a in case["arguments"]]
        gradient = Mock(wraps=as_arrays(self.solutions[case["gradient"]])) if form == "path" else None
        try:
            result = listed(function(gradient, *arguments) if gradient else function(*arguments))
        except Exception as error:
            return self.stopped(name, error)
        if result is None:
            return self.say("nothing", name=name)
        if gradient and not gradient.called:
            return self.say("uncalled")
        try:
            found = parts(result, form)
        except (TypeError, ValueError):
            return self.say(f"form.{form}", result=" ".join(repr(result).split())[:120])
        return None if agree(found, case["expected"], RIGHT) else self.explain(name, found, case)

    def stopped(self, name: str, error: Exception) -> str:
        text = f"{type(error).__name__}: {error}"
        key = next((key for phrase, key in ERRORS.items() if phrase in text), "raised")
        return self.say(key, name=name, error=text)

    def explain(self, name: str, found: list[np.ndarray], case: dict[str, Any]) -> str:
        expected = [np.array(part) for part in case["expected"]]
        for slip, result in case["slips"].items():
            if agree(found, result, SLIP):
                return self.say(f"slip.{slip}")
        if len(found) != len(expected):
            steps = len(expected) // 2 - 1
            return self.say("length", steps=steps, found=len(found) // 2, expected=steps + 1)
        labels = case["labels"]
        for i, part in enumerate(expected):
            if found[i].shape != part.shape:
                return self.say("shape", part=labels[i], found=found[i].shape, expected=part.shape)
        i, entry = first_difference(found, expected)
        differs = self.say("differs", part=labels[i] + entry.pop("at"), **entry)
        if not np.isfinite(found[i]).all():
            return f"{differs} {self.say('not_finite')}"
        if case["setting"].startswith("far"):
            return f"{differs} {self.say('capped')}"
        n = len(case["arguments"][0])
        if self.tasks[name]["form"] in ("number", "pair") and (by := divisor(found[i], expected[i], n)):
            return self.say("divisor", part=labels[i], found=by, n=n)
        if agree(found, expected, CLOSE) and self.tasks[name]["form"] != "path":
            return f"{differs} {self.say('close')}"
        given = ", ".join(str(argument) for argument in case["arguments"])
        return f"{differs} {self.say('given', given=given)}"

    def say(self, key: str, **values: object) -> str:
        return str(self.words[key].format(**values))

    def load(self, name: str) -> tuple[np.ndarray, np.ndarray]:
        """X, standardised, and the labels: 0 or 1 for two classes, one-hot for more."""
        return np.array(self.data[name]["X"]), np.array(self.data[name]["y"])

    def play(self, name: str, path: Iterable[Any], loss: Callable) -> Picture:
        """The student's weights and the student's loss. Nothing is trained here."""
        pairs = [parts(pair, "pair") for pair in list(path)]
        spread = np.geomspace(1, len(pairs), self.FRAMES).round().astype(int) - 1
        steps = np.arange(len(pairs)) if len(pairs) <= self.FRAMES else np.unique(spread)
        shown = [pairs[i] for i in steps]
        thetas = np.array([np.vstack([b, w.reshape(len(w), -1)]) for w, b in shown])
        try:
            with np.errstate(all="ignore"):
                losses = [array(loss(*self.load(name), w, b[()])).item() for w, b in shown]
        except Exception as error:
            raise NotYet(self.fault_in(loss) or self.stopped("loss", error)) from None
        if not np.isfinite(thetas).all():
            raise NotYet(self.say("blew_up"))
        if not np.isfinite(losses).all():
            raise NotYet(self.fault_in(loss) or self.say("blew_up"))
        run = json.dumps({"data": name, "steps": steps.tolist(), "thetas": thetas.tolist(), "losses": losses})
        return Picture(self.page.replace('"THE RUN"', run), self.words["picture"], self.words["untrusted"])

    def fault_in(self, function: Callable) -> str | None:
        for name in self.tasks:
            if self.notebook.get(name) is function and (fault := self.blame(name, function)):
                return self.say("first", helper=name, fault=fault)
        return None

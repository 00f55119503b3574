"""Checks a student's functions, and plays their training run. This file is copied into the notebook."""

import html
import json
import traceback
from collections.abc import Callable
from typing import Any

import numpy as np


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


class Tutor:
    FRAMES = 90

    def __init__(self, material: dict[str, Any], page: str) -> None:
        self.cases, self.words, self.data = material["cases"], material["words"], material["data"]
        self.page = page

    def check(self, function: Callable, *leading: Callable) -> None:
        """`leading` are its first arguments, if it takes functions."""
        for case in self.cases[function.__name__]:
            arguments = [np.array(a) if isinstance(a, list) else a for a in case["arguments"]]
            self.compare(self.call(function, *leading, *arguments), case)
        print("✓", self.words["right"].format(name=function.__name__))

    def call(self, function: Callable, *arguments: Any) -> Any:
        try:
            with np.errstate(all="ignore"):
                result = function(*arguments)
        except Exception as error:
            # The last line of the student's own: a notebook's functions all share one namespace.
            own = [
                f for f, _ in traceback.walk_tb(error.__traceback__) if f.f_globals is function.__globals__
            ]
            name = own[-1].f_code.co_name if own[1:] else function.__name__
            if isinstance(error, NotImplementedError):
                raise self.fault("blank", name=name) from None
            about_shapes = any(word in str(error) for word in ("broadcast", "mismatch", "aligned", "scalar"))
            key = "misfit" if about_shapes else "raised"
            raise self.fault(key, name=name, error=f"{type(error).__name__}: {error}") from None
        if result is None:
            raise self.fault("nothing", name=function.__name__)
        return result

    def compare(self, result: Any, case: dict[str, Any]) -> None:
        try:
            found = self.parts(result)
        except (TypeError, ValueError):
            raise self.fault("not_numbers", kind=type(result).__name__) from None
        if self.agree(found, case["expected"]):
            return
        for slip, parts in case["slips"].items():
            if self.agree(found, parts):
                raise self.fault(f"slip.{slip}")
        expected = [np.array(part) for part in case["expected"]]
        shapes = [", ".join(str(part.shape) for part in parts[:9]) for parts in (found, expected)]
        if shapes[0] != shapes[1]:
            raise self.fault("shape", found=shapes[0], expected=shapes[1])
        shown = [", ".join(str(part.round(4).tolist()) for part in parts) for parts in (found, expected)]
        raise self.fault(case["otherwise"], found=shown[0], expected=shown[1], given=case["arguments"])

    @classmethod
    def parts(cls, result: Any) -> list[np.ndarray]:
        """The arrays and numbers in it, however they are nested."""
        if isinstance(result, (tuple, list)):
            return [part for item in result for part in cls.parts(item)]
        return [np.asarray(result, dtype=float)]

    @staticmethod
    def agree(found: list[np.ndarray], expected: list[Any]) -> bool:
        return len(found) == len(expected) and all(
            np.shape(found[i]) == np.shape(part) and np.allclose(found[i], part, rtol=1e-6, atol=1e-8)
            for i, part in enumerate(expected)
        )

    def fault(self, key: str, **values: object) -> NotYet:
        return NotYet(self.words[key].format(**values))

    def load(self, name: str) -> tuple[np.ndarray, np.ndarray]:
        """X, standardised, and the labels: 0 or 1 for two classes, one-hot for more."""
        return np.array(self.data[name]["X"]), np.array(self.data[name]["y"])

    def play(self, name: str, path: list[tuple[Any, Any]], loss: Callable) -> Picture:
        """The student's weights and the student's loss. Nothing is trained here."""
        X, y = self.load(name)
        # `b -= …` passes the check, in which b is a number, and goes wrong once it is an array.
        if len(path) > 1 and isinstance(path[0][1], np.ndarray) and path[0][1] is path[-1][1]:
            raise self.fault("b_in_place")
        spread = np.geomspace(1, len(path), self.FRAMES).round().astype(int) - 1
        steps = np.arange(len(path)) if len(path) <= self.FRAMES else np.unique(spread)
        thetas = np.array([np.vstack([path[i][1], np.reshape(path[i][0], (X.shape[1], -1))]) for i in steps])
        losses = [float(self.call(loss, X, y, *path[i])) for i in steps]
        if not (np.isfinite(thetas).all() and np.isfinite(losses).all()):
            raise self.fault("blew_up")
        run = json.dumps({"data": name, "steps": steps.tolist(), "thetas": thetas.tolist(), "losses": losses})
        return Picture(self.page.replace('"THE RUN"', run), self.words["picture"], self.words["untrusted"])

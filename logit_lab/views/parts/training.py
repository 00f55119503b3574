"""What every film of a training run shows."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from logit_lab.core.arrays import Labels
from logit_lab.core.metrics import accuracy
from logit_lab.engine.diagnosis import Advice, Diagnosis, Ending
from logit_lab.engine.fits import Descent
from logit_lab.engine.lazy import lazy
from logit_lab.stage.film import Clock, Panel, Say, Track, Values
from logit_lab.views.parts.curves import Curve, history
from logit_lab.views.parts.plane import linear

FRAMES = 90


def frame_steps(steps: int, frames: int = FRAMES) -> Labels:
    """The steps to show: each of the early ones, where everything happens, and then ever fewer."""
    if steps < frames:
        return np.arange(steps + 1)
    return np.unique(np.round(np.geomspace(2, steps + 2, frames)).astype(np.int64) - 2)


def closing_words(ending: Ending, advice: Advice | None) -> list[Say]:
    """The advice's number is the value `advised`."""
    return [Say(f"status.{ending}"), *([Say(f"advice.{advice.remedy}")] if advice else [])]


@dataclass(frozen=True)
class Training:
    descent: Descent
    most_frames: int = FRAMES

    @lazy
    def steps(self) -> Labels:
        return frame_steps(self.descent.run.steps, self.most_frames)

    @lazy
    def table(self) -> dict[str, Any]:
        scene = self.descent.scene
        columns: dict[str, Any] = {"step": self.steps}
        for name, rows in (("train", scene.train), ("test", scene.held_out)):
            loss, predicted = self.descent.measure(rows, self.steps)
            columns |= {f"{name}_loss": loss, f"{name}_accuracy": accuracy(rows.y, predicted)}
        return columns

    @property
    def clock(self) -> Clock:
        return Clock("step", len(self.steps))

    def values(self) -> Values:
        return {name: Track(column) for name, column in self.table.items()}

    def reading(self, can_standardise: bool = False) -> Values:
        """How things stand at each frame, and at the last one how the run ended."""
        diagnosis = Diagnosis(self.descent, can_standardise)
        advice = diagnosis.advice
        on_the_way = [Say("status.start"), *[Say("status.running")] * (len(self.steps) - 2)]
        return {
            "reading": Track([*on_the_way, closing_words(diagnosis.ending, advice)]),
            "covered": diagnosis.covered,
            "advised": advice and advice.value,
        }

    def model(self, glide: bool = True) -> Values:
        run = self.descent.run
        return linear(self.descent.design, run.path[self.steps], run.objective.loss.link, glide)

    def panel(self, measure: Literal["loss", "accuracy"]) -> Panel:
        train = Curve(self.table[f"train_{measure}"], name="key.train")
        test = Curve(self.table[f"test_{measure}"], "rival", True, "key.test")
        return history(measure, self.steps, [train, test], percent=measure == "accuracy")

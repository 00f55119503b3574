"""The page that plays a student's training run. own_run.js puts their weights into these films."""

from typing import Any

import numpy as np

from logit_lab.core.objective import make_objective
from logit_lab.engine.cache import ByteCache
from logit_lab.engine.data_options import DataOptions
from logit_lab.engine.film_request import FilmRequest
from logit_lab.engine.fits import Design
from logit_lab.engine.scene import Scene
from logit_lab.engine.settings import Settings
from logit_lab.engine.view import View, ViewResult
from logit_lab.export.page import standalone, zipped
from logit_lab.stage.film import Clock, Film, Say
from logit_lab.stage.layouts import MAIN_AND_ONE
from logit_lab.viewer.delivery import delivery
from logit_lab.views.parts.curves import Curve, history
from logit_lab.views.parts.plane import linear, plane, plane_values

WORDS = "practice/coding_notebook"


def _untrained(scene: Scene, settings: Settings) -> ViewResult:
    objective = make_objective(scene.train.X, scene.train.y)
    model = linear(Design(scene.scaler), objective.zeros(), objective.loss.link)
    panels = [plane(scene), history("loss", np.arange(1), [Curve(np.ones(1))])]
    values = plane_values(scene) | {"model": model, "reading": Say("reading")}
    return ViewResult(Film(MAIN_AND_ONE, panels, values, Clock("step", 1)))


VIEWS = {
    name: View(WORDS, _untrained, DataOptions(name, most_classes=classes, test=None), controls=())
    for name, classes in (("exams", 2), ("penguins", 3))
}


def data(name: str) -> dict[str, Any]:
    scene = FilmRequest(VIEWS[name], {}, "en").scene
    assert scene
    X, y = scene.scaler.apply(scene.train.X), scene.train.y
    return {"X": X.round(6).tolist(), "y": make_objective(X, y).targets.squeeze().tolist()}


def page(language: str) -> str:
    """It lacks only the run, which takes the place of the text "THE RUN"."""
    requests = {name: FilmRequest(view, {}, language) for name, view in VIEWS.items()}
    films = {
        name: delivery(request, (), ByteCache(0)) | {"credit": request.words.plain(f"credit.{name}")}
        for name, request in requests.items()
    }
    title = requests["exams"].words.plain("check.picture")
    return standalone(title, language, "practice/coding_notebook/own_run.js", (), [zipped(films), "THE RUN"])

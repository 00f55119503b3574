"""From the arguments of `figure` to a film, or to a ValueError that lists what would do."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from logit_lab import views
from logit_lab.core.arrays import as_examples
from logit_lab.data import Dataset
from logit_lab.engine.cache import digest
from logit_lab.engine.data_options import UPLOAD
from logit_lab.engine.faults import Fault, faults_against_data, faults_against_film, faults_of_form
from logit_lab.engine.film_request import FilmRequest
from logit_lab.engine.scene import Upload
from logit_lab.engine.settings import as_text
from logit_lab.engine.view import View, ViewResult
from logit_lab.engine.words import DEFAULT_LANGUAGE, Problem, Words, languages, unescape

NUMBERED = ("features", "pair", "classes")
NEEDS = {"needs_two_features": "at least two features", "needs_more_rows": "more than one row of a class"}


def find_view(name: str) -> View:
    if name not in views.IDS:
        raise ValueError(f"There is no view {name!r}. Use one of these: {', '.join(views.IDS)}.")
    return views.find(*name.split("/"))


def compute(view: View, settings: Mapping[str, Any]) -> tuple[FilmRequest, ViewResult]:
    """None stands for a setting's default."""
    given = {key: value for key, value in settings.items() if value is not None}
    language, upload = as_text(given.pop("lang", DEFAULT_LANGUAGE)), None
    if language not in languages():
        raise _error(view, Fault("lang", language, ", ".join(languages())))
    if "data" in given and view.data_options:
        upload = _own_data(view, given["data"])
    query = {key: UPLOAD if upload and key == "data" else as_text(value) for key, value in given.items()}
    # What these can be depends on the data, so the second check has more to say about them.
    for fault in faults_of_form(view, query):
        if fault.value is None or fault.key not in NUMBERED:
            raise _error(view, fault)

    request = FilmRequest(view, query, language, upload)
    if request.unusable_upload:
        raise ValueError(f"{view.id} needs a Dataset with {NEEDS[request.unusable_upload]}.")
    for fault in faults_against_data(request):
        raise _error(view, fault)
    try:
        result = request.result()
    except Problem as problem:
        raise ValueError(unescape(Words(DEFAULT_LANGUAGE)(problem.key, **problem.values))) from None
    for fault in faults_against_film(request, result.film):
        raise _error(view, fault)
    return request, result


def _own_data(view: View, data: Any) -> Upload | None:
    """None for the name of a built-in set."""
    sets = view.data_options.sets if view.data_options else ()
    if isinstance(data, str) and data in sets and data != UPLOAD:
        return None
    if UPLOAD not in sets or not isinstance(data, Dataset):
        choices = ", ".join("or a Dataset from read_dataset" if name == UPLOAD else name for name in sets)
        raise _error(
            view, Fault("data", data if isinstance(data, str) else f"a {type(data).__name__}", choices)
        )
    X, y = as_examples(data.X, data.y)
    features, classes = tuple(map(str, data.feature_names)), tuple(map(str, data.class_names))
    if (len(features), len(classes)) != (X.shape[1], y.max() + 1):
        raise ValueError(f"This Dataset needs {X.shape[1]} feature_names and {y.max() + 1} class_names.")
    X = np.array(X)
    return Upload(Dataset(X, y, features, classes), digest(X.tobytes(), y.tobytes(), features, classes))


def _error(view: View, fault: Fault) -> ValueError:
    if fault.value is None:
        return ValueError(f"{view.id} has no setting {fault.key!r}. Use one of these: {fault.choices}, lang.")
    return ValueError(f"In {view.id}, {fault.key} cannot be {fault.value!r}. It can be: {fault.choices}.")

"""Settings that cannot be honoured. A link falls back on the default; a program or a file is told."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from logit_lab.engine.film_request import FilmRequest
from logit_lab.engine.scene import is_table
from logit_lab.engine.settings import Priors, usable
from logit_lab.engine.view import View
from logit_lab.stage.film import Film


@dataclass(frozen=True)
class Fault:
    key: str
    # None if the key itself is not known. `choices` then lists keys, and otherwise values.
    value: str | None
    choices: str


def faults_of_form(view: View, query: Mapping[str, str]) -> Iterator[Fault]:
    settings = {setting.key: setting for setting in view.settings}
    for key, text in query.items():
        if key not in settings:
            yield Fault(key, None, ", ".join(settings))
        elif not settings[key].accepts(text):
            yield Fault(key, text[:60], settings[key].describe())


def faults_against_data(request: FilmRequest) -> Iterator[Fault]:
    """Well-formed settings that the data does not have: a seventh class, or edits to other points."""
    scene, query, asked = request.scene, request.query, request.settings
    if scene is None:
        return

    def among(names: tuple[str, ...], count: str) -> str:
        listed = ", ".join(f"{i} ({name})" for i, name in enumerate(names))
        return (
            f"{count} of the numbers {listed}" if is_table(scene.name) else "None, as this data is generated"
        )

    if "features" in query and (asked.features or ())[: len(scene.columns)] != scene.columns:
        yield Fault("features", query["features"], among(scene.source.feature_names, str(len(scene.columns))))
    options = request.view.data_options
    most = options.most_classes if options else 2
    for key, count in (("pair", "2"), ("classes", f"2 to {most}")):
        if key in query and asked[key] != scene.classes:
            yield Fault(key, query[key], among(scene.source.class_names, count))
    if query.get("edits") and not scene.edited:
        yield Fault(
            "edits", query["edits"][:60], "edits that were made on this very data, or None to drop them"
        )
    for setting in request.view.settings:
        if isinstance(setting, Priors) and setting.key in query:
            if setting.name == "mix" and not (options and options.has_mix(scene.name)):
                yield Fault(setting.key, query[setting.key], "None, as this data keeps its own class mix")
            elif not usable(asked[setting.name], classes := len(scene.class_names)):
                yield Fault(setting.key, query[setting.key], f"{classes} weights from 0 to 1, not all 0")


def faults_against_film(request: FilmRequest, film: Film) -> Iterator[Fault]:
    for key, known in (("panels", [*(panel.name for panel in film.panels), "all"]), ("hide", film.layers)):
        if key in request.query and not set(request.query[key].split(",")) <= set(known):
            yield Fault(key, request.query[key], f"any of {', '.join(known)}")

"""Which settings of a view the site has films for. All of their combinations would be millions."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import product
from urllib.parse import parse_qsl

import numpy as np

from logit_lab.engine.data_options import UPLOAD
from logit_lab.engine.film_request import FilmRequest
from logit_lab.engine.view import View
from logit_lab.state.changes import Set, changed
from logit_lab.viewer.baking import snaps
from logit_lab.viewer.controls import Control, controls, in_sight

Query = dict[str, str]

# A control with more notches than this is thinned, unless it is a main one on the first data set.
FEW_NOTCHES = 8
FEWEST_NOTCHES = 4
# Of the main controls together: on the first data set, and on each other.
MOST_COMBINATIONS = (48, 8)
ALL = 1000


@dataclass(frozen=True)
class Grid:
    """Every combination of so many notches of each of these controls. Of a list, only the first moves."""

    notches: Mapping[str, int]
    start: Query = field(default_factory=dict)
    on_every_data_set: bool = False


_TRAINING = (
    Grid({"lr": ALL, "steps": 5}),
    Grid({"lr": 5, "steps": ALL}),
    Grid({"lr": ALL}, on_every_data_set=True),
    Grid({"steps": 8}, on_every_data_set=True),
)
# Data that no straight line fits, and a degree that does.
_CURVED = {"xor": "2", "circles": "2", "moons": "3"}
# The views that the main pages open on are the most used, so they get more.
GRIDS = {
    "binary/train": (
        *_TRAINING,
        Grid({"lr": ALL, "degree": 4}),
        # A high degree is told to train for longer.
        Grid({"steps": ALL, "degree": ALL}),
        Grid({"prior": 6}, on_every_data_set=True),
        *(
            Grid({key: ALL}, {"data": data, "degree": degree})
            for data, degree in _CURVED.items()
            for key in ("lr", "steps")
        ),
    ),
    "multiclass/train": _TRAINING,
    "loss_comparison/race": (*_TRAINING, Grid({"start": 6}, on_every_data_set=True)),
    "generative/compare": (
        Grid({"prior": ALL, "covariance": ALL}),
        Grid({"prior": 11, "covariance": ALL}, on_every_data_set=True),
    ),
    # It is explored after the vote and the reveal, and its films are tiny.
    "generative/naive_bayes": (
        Grid({"prior": ALL}, {"reveal": "on"}),
        Grid({"reveal": ALL, "vote": ALL, "prior": 11}),
        *(Grid({"reveal": ALL, "vote": ALL, key: ALL}) for key in ("smoothing", "l2")),
    ),
}


def control_keys(request: FilmRequest) -> list[str]:
    return [setting.key for setting in (*in_sight(request), *request.view.folded)]


def filmed_controls(request: FilmRequest) -> list[Control]:
    """Those that need a film for each notch."""
    live = {setting.key for setting in request.view.settings if setting.live}
    return [control for control in controls(request, control_keys(request)) if control.key not in live]


def combinations(view: View, language: str) -> Iterator[Query]:
    """Each data set's defaults come before its other films. A query may come twice."""
    options, grids = view.data_options, GRIDS.get(view.id, ())
    others = [name for name in options.sets if name not in (options.default, UPLOAD)] if options else []
    starts = [{}, *({"data": name} for name in others)]
    for start in starts:
        yield start
        yield from _around(FilmRequest(view, start, language))
    for grid in grids:
        for start in starts if grid.on_every_data_set else [grid.start]:
            found = [c for c in filmed_controls(FilmRequest(view, start, language)) if c.place == 0]
            yield from _crossed(
                view, start, [(c, grid.notches[c.key]) for c in found if c.key in grid.notches]
            )


def _around(request: FilmRequest) -> Iterator[Query]:
    """Each control alone, the main ones together, and the places that a handle can reach."""
    view, start, every = request.view, dict(request.query), filmed_controls(request)
    main = [control for control in every if control.key not in {setting.key for setting in view.folded}]
    for control in every:
        if start:
            count = ALL if control in main and len(control.notches) <= FEW_NOTCHES else FEWEST_NOTCHES
        else:
            count = ALL if control in main else FEW_NOTCHES
        yield from _crossed(view, start, [(control, count)])
    crossed = [control for control in main if control.kind != "presets"]
    each = int(MOST_COMBINATIONS[bool(start)] ** (1 / max(2, len(crossed))) + 1e-9)
    yield from _crossed(view, start, [(control, each) for control in crossed])
    if not start:
        # A handle may be there for only one choice.
        chosen = (_moved(view, start, c, notch) for c in main if c.kind == "choice" for notch in c.notches)
        for query in (start, *chosen):
            yield from (dict(snap.query) for snap in snaps(FilmRequest(view, query, request.language)))


def _crossed(view: View, start: Query, counts: list[tuple[Control, int]]) -> Iterator[Query]:
    for notches in product(*(_spread(control, count) for control, count in counts)):
        query = start
        for (control, _), notch in zip(counts, notches, strict=True):
            query = _moved(view, query, control, notch)
        yield query


def _spread(control: Control, count: int) -> list[str]:
    """Its own value, and others evenly between its ends."""
    if count >= len(control.notches):
        return [control.value, *control.notches]
    places = np.linspace(0, len(control.notches) - 1, 2 * count - 1)[1::2]
    return [control.value, *(control.notches[round(place)] for place in places)]


def _moved(view: View, query: Query, control: Control, notch: str) -> Query:
    if notch == control.value:
        return query
    if control.kind == "presets":
        return dict(parse_qsl(notch))
    parts = query[control.key].split(",") if control.parts and control.key in query else control.parts
    text = ",".join([*parts[: control.place], notch, *parts[control.place + 1 :]])
    return changed(view, query, Set({control.key: text}))

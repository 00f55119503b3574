"""Is plain descent the best way down?"""

from dataclasses import replace
from math import ceil

import numpy as np

from logit_lab.core.arrays import Floats, Labels
from logit_lab.core.features import Scaler
from logit_lab.core.logistic import fit_stack
from logit_lab.core.optimisers import OPTIMISERS
from logit_lab.core.training import NEGLIGIBLE
from logit_lab.engine.data_options import DataOptions
from logit_lab.engine.exercise import Exercise, Goal
from logit_lab.engine.fits import Descent, Design, best_fit
from logit_lab.engine.scene import Scene
from logit_lab.engine.settings import THE_FILM, Choice, Flag, Number, Settings, ladder
from logit_lab.engine.view import View, ViewResult
from logit_lab.stage.film import Clock, Film, Key, Panel, Relief, Say, Track, Values, table
from logit_lab.stage.layouts import MAIN_AND_TALL
from logit_lab.views.parts.curves import Curve, history, line_key
from logit_lab.views.parts.landscape import landscape
from logit_lab.views.parts.plane import rescue_note
from logit_lab.views.parts.training import frame_steps

COLOURS = {"batch": "ink", "mini_batch": "c0", "momentum": "c2", "adam": "c3", "newton": "rival"}
# These two zigzag, which a thick line would blot out.
WIDTHS = dict.fromkeys(COLOURS, 2.8) | {"batch": 2, "mini_batch": 1.1}
# Newton's few long jumps.
DASHED = "newton"
MOST_STEPS = 300
MOST_MINI_BATCHES = 6000
# Newton reads every example for ∇J, and again for each of the two columns of H.
NEWTON_PASSES = 3
# An optimiser has arrived once no more than this share of the way down is left, and it stays so.
ARRIVED_WITHIN = 0.02
# Gaps smaller than this are drawn on the floor of the loss plot.
LEAST_GAP = 1e-4


def compute(scene: Scene, settings: Settings) -> ViewResult:
    rows, l2 = scene.train, best_fit(scene).l2
    design = Design(Scaler(scene.scaler.centre, scene.scaler.scale / [1, settings.stretch]))
    optimum = fit_stack(design.inputs(rows.X), rows.y, l2=l2).theta
    start = np.vstack([optimum[:1], np.where(optimum[1:] < 0, 1, -1) * [[1.0], [0.3]]])
    if settings.in_valley:
        start = optimum * [[1], [0], [1]]
    costs = _costs(len(rows.y), settings)
    descents = {
        name: Descent(scene, design, start, settings.lr, len(cost) - 1, None, l2, name, True, settings.batch)
        for name, cost in costs.items()
    }
    runs = {name: descent.run for name, descent in descents.items()}
    objective = runs["batch"].objective
    gaps = {name: (run.heights - objective.value(optimum)).clip(min=0) for name, run in runs.items()}
    near = ARRIVED_WITHIN * gaps["batch"][0]

    # The mini-batches tick fastest, so their steps set the frames.
    times = costs["mini_batch"][frame_steps(runs["mini_batch"].steps, 70)]
    reached = {
        name: (np.searchsorted(costs[name], times, "right") - 1).clip(max=runs[name].steps) for name in runs
    }
    arrivals = {name: _arrival(gaps[name], near, costs[name]) for name in runs}

    box = _box(start[1:, 0], optimum[1:, 0], 0.5 if settings.in_valley else 1)
    heads = np.stack([runs[name].path[reached[name], 1:, 0] for name in runs], axis=1)
    in_sight = ((heads >= box[::2]) & (heads <= box[1::2])).all(axis=-1)
    marks = {
        "runners": table(
            x=Track(heads[..., 0]),
            y=Track(heads[..., 1]),
            colour=[*COLOURS.values()],
            size=0.95,
            opacity=Track(in_sight.astype(int)),
        ),
        "places": table(
            x=[start[1, 0], optimum[1, 0]],
            y=[start[2, 0], optimum[2, 0]],
            dy=[2.4 if settings.in_valley else 1.3, 2.4],
            text=[Say("key.start"), Say("minimum")],
        ),
        "start": table(x=start[1, 0], y=start[2, 0], size=0.6),
        "bottom": table(x=optimum[1, 0], y=optimum[2, 0], colour="paper", size=0.6),
    }
    keys = [line_key(f"name.{name}", colour, name == DASHED, name) for name, colour in COLOURS.items()]
    layers = (
        *(f"lines:{name}" for name in runs),
        "dots:start",
        "dots:bottom",
        "dots:runners",
        "labels:places",
    )
    curves = [Curve(gaps[name][reached[name]].clip(min=LEAST_GAP), **_style(name)) for name in runs]
    loss = history("gap", times, curves, log=True, target=max(near, LEAST_GAP))
    ground = landscape("map", objective, optimum[0, 0], box.tolist(), *layers, values=marks, keys=keys)
    panels = [
        _by_ratios(ground, float(objective.value(optimum)), max(near, LEAST_GAP)),
        replace(
            loss,
            values=loss.values | {"xTitle": Say(f"axis.{settings.clock}")},
            keys=[Key(Say("key.arrived"), "muted", "dashed")],
        ),
    ]
    routes = {}
    for name, run in runs.items():
        # Thousands of mini-batches are too many to draw, so the later ones are thinned.
        kept = np.union1d(np.arange(1 + min(run.steps, settings.steps)), reached[name])
        x, y = run.path[kept, 1:, 0].T
        routes[name] = table(x=x, y=y, time=costs[name][kept], **_style(name))
    values: Values = {f"{name}_arrival": time or 0 for name, time in arrivals.items()} | {
        "time": Track(times),
        "now": Say(f"now.{settings.clock}"),
        "routes": routes,
        "bias": optimum[0, 0],
        "covered": 1 - ARRIVED_WITHIN,
        "passes": NEWTON_PASSES,
        "l2": l2,
    }
    values |= _results(arrivals, times, l2, settings.clock, runs["batch"].overshoots)
    film = Film(MAIN_AND_TALL, panels, values, Clock("time", len(times)), follower="binary/optimisers")
    losses = {name: run.heights[reached[name]] for name, run in runs.items()}
    paused = settings.time is not None and settings.time < times[-1]
    return ViewResult(
        film, descents, {"race": {settings.clock: times} | losses}, caveat="paused" if paused else None
    )


def _style(name: str) -> Values:
    return {"colour": COLOURS[name], "width": WIDTHS[name], "dashed": name == DASHED}


def _costs(n: int, settings: Settings) -> dict[str, Labels]:
    """For each optimiser, the clock at the start and after each step that fits in the race."""
    if settings.clock == "steps":
        return dict.fromkeys(COLOURS, np.arange(settings.steps + 1))
    batches = [len(batch) for batch in np.array_split(np.arange(n), ceil(n / settings.batch))]
    passes = min(settings.steps, MOST_MINI_BATCHES // len(batches))
    return dict.fromkeys(COLOURS, n * np.arange(passes + 1)) | {
        "mini_batch": np.cumsum([0, *batches * passes]),
        "newton": n * np.arange(0, passes + 1, NEWTON_PASSES),
    }


def _arrival(gaps: Floats, near: float, costs: Labels) -> int | None:
    """A path that also climbs may just be passing through, so it must stay for a tenth of the race."""
    step = 1 + int(np.flatnonzero(gaps > near).max(initial=-1))
    climbs = np.diff(gaps).max(initial=0) > NEGLIGIBLE
    return int(costs[step]) if step <= (0.9 if climbs else 1) * (len(gaps) - 1) else None


def _results(
    arrivals: dict[str, int | None], times: Labels, l2: float, clock: str, overshoots: bool
) -> Values:
    """At each frame: who has arrived, in order, who was first, and what has become of plain descent."""
    ranked = sorted(
        ((time, name) for name, time in arrivals.items() if time is not None), key=lambda one: one[0]
    )
    first = ranked[0][0] if ranked else np.inf
    winners = [name for time, name in ranked if time == first]
    notes = [*[Say("newton_cost")] * (clock == "examples"), *rescue_note(l2)]
    arrived = [[Say(f"arrived.{name}") for time, name in ranked if time <= now] for now in times]
    outcome = "first" if len(winners) == 1 else "tie"
    plain = Say("plain.overshoots" if overshoots and arrivals["batch"] is None else "plain.behind")
    readings = [
        [Say(f"reading.{outcome}"), *[plain] * bool(now < (arrivals["batch"] or np.inf))]
        if now >= first
        else [Say("reading.none")]
        for now in times
    ]
    return {
        "winner": Say(f"name.{winners[0]}") if winners else "",
        "formula": Track([[Say(f"unit.{clock}"), *(names or [Say("nobody")])] for names in arrived]),
        "reading": Track([[*reading, *notes] for reading in readings]),
    }


def _by_ratios(panel: Panel, lowest: float, near: float) -> Panel:
    """Contours at equal ratios above the minimum. Equal steps would leave the valley's floor blank."""
    assert isinstance(panel.painter, Relief)
    gaps = (panel.painter.heights - lowest).clip(min=0)
    # A contour narrower than the grid's cells would break up into islands, like so many false minima.
    row, column = np.unravel_index(gaps.argmin(), gaps.shape)
    coarseness = gaps[max(0, row - 1) : row + 2, max(0, column - 1) : column + 2].max()
    heights = np.log(gaps + max(near, coarseness))
    return replace(panel, painter=Relief(heights, np.linspace(heights.min(), heights.max(), 10)[1:-1]))


def _box(start: Floats, optimum: Floats, margin: float) -> Floats:
    """About as wide for its height as the panel, so that a round bowl looks round."""
    shape = np.array([1.0, 0.6])
    half = shape * ((np.abs(optimum - start) / 2 + margin * np.array([1.2, 0.7])) / shape).max()
    middle = 0.3 * start + 0.7 * optimum
    half = np.maximum(half, 1.15 * np.abs(start - middle))
    return np.column_stack([middle - half, middle + half]).ravel()


VIEW = View(
    "binary/optimisers",
    compute,
    DataOptions("gaussians", features="two", noise=1.3, test=None),
    controls=(
        Choice("clock", "steps", ("steps", "examples")),
        Number("stretch", 4.0, 1, 10, stops=(1.0, 2.0, 3.0, 4.0, 6.0, 10.0)),
        Number("lr", 0.1, 0.01, 10, stops=ladder(0.01, 10)),
        Number("batch", 10, 1, 100, 1, stops=(1, 2, 5, 10, 20, 50, 100)),
    ),
    folded=(
        Number("steps", 100, 5, MOST_STEPS, 1, stops=(5, 10, 20, 30, 50, 100, 200, MOST_STEPS)),
        Flag("in_valley", False),
    ),
    dragged=(Number("time", None, 0, 1_000_000, 1, live=True, depends_on=(THE_FILM,)),),
    source=tuple(OPTIMISERS.values()),
    exercises=(
        Exercise("clock=examples", controls=("clock",)),
        Exercise(
            "stretch=10&lr=0.5",
            Goal("stretch=1", least={"batch_arrival": 1}),
            controls=("stretch",),
            panels="map",
            hide="mini_batch,momentum,adam,newton,runners,formula,reading",
        ),
        Exercise("data=breast_cancer&features=0,2&stretch=1&lr=1"),
    ),
)

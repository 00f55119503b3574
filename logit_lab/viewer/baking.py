"""Every film that a view's controls can reach, made in advance. web/baked.js reads them."""

import json
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from math import prod
from typing import Any
from urllib.parse import parse_qsl

import numpy as np

from logit_lab.engine.cache import ByteCache
from logit_lab.engine.film_request import FilmRequest
from logit_lab.engine.settings import as_text
from logit_lab.engine.words import Problem
from logit_lab.engine.work_queue import Busy
from logit_lab.state.changes import Set, changed
from logit_lab.viewer.controls import Control, controls
from logit_lab.viewer.delivery import delivery, needing_a_film

MOST_FILMS = 60
# A slow view's film takes about as long as this many others.
SLOW_FILM = 8

Notches = Mapping[tuple[str, int], Sequence[str]]


@dataclass(frozen=True)
class Baked:
    # Ready for JSON.
    contents: dict[str, Any]
    # The keys of the controls that have lost some of their notches.
    thinned: tuple[str, ...]


def bake(starts: Sequence[FilmRequest], keys: Sequence[str], most: int = MOST_FILMS) -> Baked:
    """`starts` are the settings that are shown unasked, and `keys` the controls."""
    view = starts[0].view
    starts = [replace(start, query=needing_a_film(view, start.query)) for start in starts]
    live = {setting.key for setting in view.settings if setting.live}
    needing_films = [key for key in keys if key not in live]
    notches, thinned = _notches(starts, needing_films, most // SLOW_FILM if view.slow else most)
    requests = list(_reachable(starts, needing_films, notches, 4 * most))
    if not needing_films:
        requests += [snap for start in {s.identity: s for s in starts}.values() for snap in snaps(start)]

    # Films have most of their panels and values in common, so each is stored once, and numbered.
    parts: dict[str, int] = {}

    def number(part: object) -> int:
        return parts.setdefault(json.dumps(part, separators=(",", ":")), len(parts))

    films, cache = [], ByteCache(5_000_000)
    for request in requests:
        found = delivery(request, keys, cache)
        if found.get("passing"):
            raise Busy("busy")
        found["controls"] = [number(_keeping(Control(**control), notches)) for control in found["controls"]]
        if film := found.get("film"):
            # Editing points would need training.
            film["panels"] = [number(panel | {"editor": None}) for panel in film["panels"]]
            film["values"] = {name: number(value) for name, value in film["values"].items()}
            found["header"] = found["header"] | {"words": number(found["header"]["words"])}
        films.append(found | {"query": request.query})
    return Baked({"films": films, "parts": list(parts)}, thinned)


def followers(baked: Baked) -> set[str]:
    """The scripts that its films need, for the bundle."""
    names = {found.get("film", {}).get("follower") for found in baked.contents["films"]}
    return {f"views/{name}.js" for name in names if name}


def _notches(
    starts: Sequence[FilmRequest], keys: Sequence[str], most: int
) -> tuple[Notches, tuple[str, ...]]:
    """The longest control loses a notch, again and again, until there are few enough combinations."""
    shown = [control for start in starts for control in controls(start, keys)]
    axes = {(control.key, control.place): control for control in shown}
    counts = {axis: len(control.notches) for axis, control in axes.items()}
    versions = len({str(sorted((k, t) for k, t in s.query.items() if k not in keys)) for s in starts})
    while versions * prod(counts.values()) > most and max(counts.values(), default=1) > 1:
        counts[max(counts, key=counts.__getitem__)] -= 1
    kept = {}
    for axis, control in axes.items():
        needed = {other.value for other in shown if (other.key, other.place) == axis} - {""}
        places = np.linspace(0, len(control.notches) - 1, counts[axis] if counts[axis] > 1 else 0)
        texts = needed | {control.notches[round(place)] for place in places}
        kept[axis] = sorted(
            texts, key=control.notches.index if control.names or control.kind == "switch" else float
        )
    thinned = (key for (key, place), texts in kept.items() if not set(axes[key, place].notches) <= set(texts))
    return kept, tuple(dict.fromkeys(thinned))


def _reachable(
    starts: Sequence[FilmRequest], keys: Sequence[str], notches: Notches, most: int
) -> Iterator[FilmRequest]:
    """Nearest first. Past `most`, the viewer falls back on the closest film that there is."""
    view, waiting, seen = starts[0].view, deque(start.query for start in starts), set[frozenset[object]]()
    while waiting and len(seen) < most:
        query = waiting.popleft()
        if frozenset(query.items()) in seen:
            continue
        seen.add(frozenset(query.items()))
        yield (request := replace(starts[0], query=query))
        for control in controls(request, keys):
            for notch in notches.get((control.key, control.place), ()):
                text = ",".join([*control.parts[: control.place], notch, *control.parts[control.place + 1 :]])
                if control.kind == "presets":
                    waiting.append(needing_a_film(view, dict(parse_qsl(notch))))
                else:
                    waiting.append(changed(view, query, Set({control.key: text})))


def snaps(start: FilmRequest) -> list[FilmRequest]:
    # Results are not cached, and only a handle that needs a new film has anywhere to snap to.
    if all(setting.live for setting in start.view.dragged):
        return []
    try:
        places = start.result().snaps
    except Busy:
        raise
    except Problem:
        return []
    return [replace(start, query={**start.query, **{k: as_text(v) for k, v in p.items()}}) for p in places]


def _keeping(control: Control, notches: Notches) -> dict[str, Any]:
    kept = notches.get((control.key, control.place), control.notches)
    names = [control.names[control.notches.index(notch)] for notch in kept] if control.names else ()
    return vars(replace(control, notches=kept, names=names, disabled=control.disabled or len(kept) < 2))

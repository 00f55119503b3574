"""What a view hands to the stage. `docs/architecture.md` shows how the parts fit."""

import json
from base64 import b64encode
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, is_dataclass
from typing import Any, Literal

import numpy as np

from logit_lab.stage.layouts import LEAD_AND_OTHERS, Layout

Values = dict[str, Any]
Box = Sequence[float]  # left, right, bottom, top
# "shading" is whatever is painted beneath a chart, and "buttons" are those that bring panels in.
STAGE_PARTS = ("shading", "titles", "keys", "handles", "transport", "buttons", "formula", "reading")


@dataclass(frozen=True)
class Track:
    """Anything that changes from frame to frame. Only shapes should glide: numbers belong to real frames."""

    track: Any
    glide: bool = False


@dataclass(frozen=True)
class Table:
    """Named columns. A column may be a Track, or a single value that every row shares."""

    columns: Mapping[str, Any]


def table(**columns: Any) -> Table:
    return Table(columns)


@dataclass(frozen=True)
class Say:
    """A sentence of the view, by its key. The browser fills in its [[placeholders]] from the values."""

    say: str


@dataclass(frozen=True)
class Boundary:
    """Where the model in the value called `model` changes its mind."""

    model: str = "model"
    colour: str = "ink"
    dashed: bool = False
    width: float = 2.5


@dataclass(frozen=True)
class Field:
    """Shade the plane with a model's probabilities, draw boundaries, and ring that model's mistakes."""

    model: str = "model"
    boundaries: Sequence[Boundary] = (Boundary(),)
    shading: Literal["classes", "claims", "sum"] = "classes"
    rings: Literal["all", "test", "none"] = "all"
    kind: str = "field"


@dataclass(frozen=True)
class Relief:
    """A landscape: `heights[row, column]` on an even grid over the panel's box, and its contour levels."""

    heights: Any
    levels: Any
    kind: str = "relief"


@dataclass(frozen=True)
class Tiles:
    """Small square images in rows, from the value called `images`. Signed ones are blue and orange."""

    across: int
    down: int
    signed: bool
    kind: str = "tiles"


@dataclass(frozen=True)
class Handle:
    """Something to drag, at the values called `x` and `y`. A number in place of a name locks that axis.

    A handle on a value that has a Track moves the clock. On release, the values named in `saves` are
    written to the settings of the same names.
    """

    name: str
    x: str | float
    y: str | float
    saves: Sequence[str] = ()
    # It is hidden with this layer.
    layer: str | None = None


@dataclass(frozen=True)
class Key:
    """One entry in a panel's heading: a class's mark, or the style of a line."""

    text: str | Say
    colour: str
    mark: int | Literal["solid", "dashed", "hollow", "ring"]
    # It is hidden with this layer.
    layer: str | None = None


@dataclass(frozen=True)
class Editor:
    """Lets the visitor add, move and remove the panel's points. See engine/edits.py."""

    stamp: str
    edits: Sequence[tuple[int, tuple[int, float, float] | None]]
    limit: int
    first_new_id: int


@dataclass(frozen=True)
class Panel:
    """One chart. It sees the film's values, and on top of them those under its own name.

    Its words are `<name>.title` and `<name>.alt`, and `<name>.x` and `<name>.y` for the axes.
    """

    name: str
    chart: Mapping[str, Any]
    box: Box | Track
    values: Values = field(default_factory=dict)
    painter: Field | Relief | Tiles | None = None
    handles: Sequence[Handle] = ()
    keys: Sequence[Key] = ()
    editor: Editor | None = None
    # The y units that should look as long as one x unit. The box is widened until they do.
    aspect: float | None = None
    # Whether a click anywhere brings the first handle there.
    click_moves: bool = False
    # Whether the box, from (0, 0), is measured in letters. The font then grows or shrinks with the panel.
    in_letters: bool = False


@dataclass(frozen=True)
class Clock:
    """What the frames run over: the value `over`, named by the words `<over>.name` and `<over>.now`.

    If a live setting has that name, the film opens at it and scrubbing saves it.
    """

    over: str
    frames: int


@dataclass(frozen=True)
class Dial:
    """A slider inside the stage, for a live setting that the view's follower reads."""

    name: str
    low: float
    high: float
    step: float = 1
    # If there are any, the slider has these values, evenly spaced, and `step` counts them.
    stops: Sequence[float] = ()


@dataclass(frozen=True)
class Film:
    """The values `formula` and `reading` are the two lines under the picture, each a Say or several.

    While there is a value `timeless`, nothing in sight depends on the clock, and its controls are hidden.
    """

    layout: Layout
    panels: Sequence[Panel]
    values: Values
    clock: Clock | None = None
    dials: Sequence[Dial] = ()
    # A script under logit_lab/views that derives values from whatever is being dragged.
    follower: str | None = None
    # The panels that it opens on, if not all. Each other one gets a button, with the words `<name>.button`.
    opening: Sequence[str] = ()
    # For one panel, two panels and so on, when not all are shown.
    fewer: Sequence[Layout] = LEAD_AND_OTHERS

    @property
    def layers(self) -> list[str]:
        """What a host can hide: each chart's tables, and the parts that every stage has."""
        tables = (name for panel in self.panels for name in panel.chart["usermeta"]["tables"])
        return [*dict.fromkeys(tables), *STAGE_PARTS]


def encode(film: Film) -> bytes:
    return json.dumps(film, default=_plain, separators=(",", ":"), allow_nan=False).encode()


def _plain(thing: Any) -> Any:
    if is_dataclass(thing):
        return vars(thing)
    if isinstance(thing, np.ndarray) and thing.dtype.kind == "f" and thing.ndim:
        # Raw floats are quicker than digits, exact, and can hold the NaN that breaks a line.
        size = 4 if thing.itemsize == 4 else 8
        return {
            "floats": b64encode(thing.astype(f"<f{size}").tobytes()).decode(),
            "size": size,
            "shape": thing.shape,
        }
    if isinstance(thing, np.ndarray | np.generic):
        return thing.tolist()
    raise TypeError(f"A film cannot hold a {type(thing).__name__}.")

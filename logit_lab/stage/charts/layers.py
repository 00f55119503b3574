"""The marks that every picture is made of. Each draws a table with columns x and y, and those listed.

`colour` is a name from stage/web/theme.js. Sizes follow the font, so that a projector enlarges everything.
"""

from collections.abc import Callable
from typing import Any

import altair as alt

expr = alt.ExprRef
Marks = list[alt.Chart]

COLOUR = expr("$colours[datum.colour || 'ink']")
CLASS_COLOUR = "$colours['c' + datum.label]"
PAPER = expr("$colours.paper")
_OPACITY = expr("isValid(datum.opacity) ? datum.opacity : 1")
# Plain `opacity` would make the browser paint every mark on a layer of its own.
OPACITY: dict[str, Any] = {"opacity": 1, "fillOpacity": _OPACITY, "strokeOpacity": _OPACITY}
STROKE = expr("(datum.width || 2.5) * $font / 14")
DASH = expr("datum.dashed ? [$font / 2, $font / 3] : null")
# Small panels and crowded ones get smaller points.
POINT_AREA = (
    "pow($font, 2) * clamp(sqrt(width * height / ($crowd || 100)) / $font / 7, 0.16, $largest || 0.7)"
)


def fitted(text: str, room: str, bold: str = "false") -> str:
    """An expression for the font size at which text fits its room, in pixels. See stage/web/lettering.js."""
    return f"sizeToFit({text}, {room}, $font, {bold})"


def points(base: alt.Chart) -> Marks:
    """Rows of the data: label, test (drawn hollow), opacity."""
    return [
        base.mark_point(
            shape=expr("$marks[datum.label]"),
            size=expr(POINT_AREA),
            fill=expr(f"datum.test ? $colours.paper : {CLASS_COLOUR}"),
            stroke=expr(f"datum.test ? {CLASS_COLOUR} : $colours.paper"),
            strokeWidth=expr("(datum.test ? 1.4 : 0.6) * $font / 14"),
            **OPACITY,
        )
    ]


def rings(base: alt.Chart) -> Marks:
    """colour, opacity."""
    ring = base.mark_point(
        size=expr(f"4.2 * {POINT_AREA}"),
        stroke=COLOUR,
        strokeWidth=expr("$font / 13"),
        **OPACITY,
    )
    return [ring]


def lines(base: alt.Chart) -> Marks:
    """series, colour, width, dashed, opacity. Rows are joined in order; one without a position is a gap."""
    line = base.mark_line(
        clip=True,
        stroke=COLOUR,
        strokeWidth=STROKE,
        strokeDash=DASH,
        strokeJoin="round",
        **OPACITY,
        invalid="break-paths-show-domains",
    )
    return [line.encode(detail="series:N", order="order:Q")]


def trails(base: alt.Chart) -> Marks:
    """Lines that are drawn only as far as x = $until."""
    return lines(base.transform_filter("datum.x <= $until"))


def bands(base: alt.Chart) -> Marks:
    """y2, series, colour."""
    return [base.mark_area(fill=COLOUR, fillOpacity=0.18).encode(y2="y2:Q", detail="series:N")]


def rules(base: alt.Chart) -> Marks:
    """x2, y2, colour, width, dashed, opacity."""
    rule = base.mark_rule(clip=True, stroke=COLOUR, strokeWidth=STROKE, strokeDash=DASH, **OPACITY)
    return [rule.encode(x2="x2:Q", y2="y2:Q")]


def arrows(base: alt.Chart) -> Marks:
    """Rules with a head at (x, y); they come from (x2, y2)."""
    across, down = (f"(scale('{axis}', datum.{axis}) - scale('{axis}', datum.{axis}2))" for axis in "xy")
    head = base.mark_point(
        clip=True,
        shape="M1,0L-1,.8V-.8Z",
        angle=expr(f"atan2({down}, {across}) * 180 / PI"),
        size=expr(f"pow(min(hypot({across}, {down}), (0.3 + 0.18 * datum.width) * $font), 2)"),
        fill=COLOUR,
        strokeWidth=0,
        **OPACITY,
    )
    return [*rules(base), head]


def dots(base: alt.Chart) -> Marks:
    """colour, size (the diameter, in font sizes), opacity."""
    size = expr("pow((datum.size || 0.75) * $font, 2)")
    return [base.mark_point(size=size, fill=COLOUR, stroke=PAPER, strokeWidth=1, **OPACITY)]


def first_dots(base: alt.Chart) -> Marks:
    """Dots for the first $until rows only."""
    return dots(base.transform_filter("datum.order < $until"))


def labels(base: alt.Chart) -> Marks:
    """text, colour, align, bold, dx and dy in font sizes, and room as a share of the width.

    A halo keeps them legible over marks, unless they are `bare`. One that would cross the panel's side is
    moved in.
    """
    room = "(datum.room || 1) * width"
    size = fitted("datum.text", room, "datum.bold")
    wide = f"min({room}, textWidth(datum.text, {size}, datum.bold))"
    before = "(datum.align == 'left' ? 0 : datum.align == 'right' ? 1 : 0.5)"
    x, dx = "scale('x', datum.x)", "(datum.dx || 0) * $font"
    least, most = f"{before} * {wide} - padding.left", f"width + padding.right - (1 - {before}) * {wide}"
    style: dict[str, Any] = {
        "align": expr("datum.align || 'center'"),
        "dx": expr(f"inrange({x}, [0, width]) ? clamp({x} + {dx}, {least}, {most}) - {x} : {dx}"),
        "dy": expr("(datum.dy || 0) * $font"),
        "fontWeight": expr("datum.bold ? 600 : 400"),
        "fontSize": expr(size),
        "limit": expr(room),
    }
    width = expr("datum.bare ? 0 : 4")
    halo = _text(
        base, "datum.text", stroke=PAPER, strokeWidth=width, strokeJoin="round", strokeOpacity=0.85, **style
    )
    return [halo, _text(base, "datum.text", fill=COLOUR, **style)]


def boxes(base: alt.Chart) -> Marks:
    """x2, y2, colour, opacity."""
    box = base.mark_rect(fill=COLOUR, **OPACITY, stroke=PAPER, strokeWidth=1)
    return [box.encode(x2="x2:Q", y2="y2:Q")]


def bars(base: alt.Chart) -> Marks:
    """Upright bars from 0 at x = 0, 1, 2 …: colour, opacity, text (at the tip) and name (beneath)."""
    bar = base.transform_calculate(left="datum.x - 0.36", right="datum.x + 0.36", base="0")
    below = expr("height + 0.8 * $font - scale('y', datum.y)")
    room = "0.97 * width / ($box[1] - $box[0])"
    return [
        bar.mark_rect(fill=COLOUR, **OPACITY).encode(x="left:Q", x2="right:Q", y2="base:Q"),
        _text(
            base,
            "datum.text",
            fill=expr("$colours.ink"),
            fontSize=expr(fitted("datum.text", room)),
            dy=expr("(datum.y < 0 ? 1 : -1) * ($lift || 0.6) * $font"),
        ),
        _text(
            base,
            "datum.name",
            fill=expr("$colours.ink"),
            dy=below,
            fontSize=expr(fitted("datum.name", room)),
            limit=expr(room),
        ),
    ]


def cells(base: alt.Chart) -> Marks:
    """Unit squares of a matrix: text, colour, opacity."""
    cell = base.transform_calculate(
        x0="datum.x - 0.5", x2="datum.x + 0.5", y0="datum.y - 0.5", y2="datum.y + 0.5"
    )
    side = "min(width / ($box[1] - $box[0]), height / ($box[3] - $box[2]))"
    size = expr(f"clamp({side} / 4, $font, 2.2 * $font)")
    return [
        boxes(cell)[0].encode(x="x0:Q", y="y0:Q"),
        _text(base, "datum.text", fill=expr("$colours.ink"), fontSize=size),
    ]


def _text(base: alt.Chart, text: str, **style: Any) -> alt.Chart:
    style.setdefault("fontSize", expr("$font"))
    return base.mark_text(text=expr(text), baseline="middle", **style)


LAYERS: dict[str, Callable[[alt.Chart], Marks]] = {
    layer.__name__: layer
    for family in (
        (points, rings, dots, first_dots),
        (lines, trails, bands, rules, arrows),
        (labels, boxes, bars, cells),
    )
    for layer in family
}

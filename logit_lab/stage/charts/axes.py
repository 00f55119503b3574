"""A chart is a pair of axes and a stack of layers."""

from functools import cache
from typing import Any, Literal

import altair as alt

from logit_lab.stage.charts.layers import LAYERS, fitted

# All but "log" and "symlog" are linear. "ticks" takes its tick values from the film. The last three draw no
# axis: "names" leaves room for bars' names, and "unlabelled" for lining up with a panel that has one.
AxisKind = Literal["linear", "ticks", "log", "symlog", "hidden", "names", "unlabelled"]

# In font sizes. The padding is fixed so that the canvas beneath stays aligned with the plot.
LEFT_PADDING = 3.7
BOTTOM_PADDING = {"hidden": 0.3, "names": 1.5}


@cache
def chart(*layers: str, x: AxisKind = "linear", y: AxisKind = "linear") -> dict[str, Any]:
    """Each layer is a kind from layers.py, drawing the table of that name, or "kind:table".

    Kinds that share a table are hidden together, and each draws the rows whose `mark` names it.
    """
    position: dict[str, Any] = {
        "x": alt.X("x:Q", scale=_scale(x, "$box[0], $box[1]"), axis=_axis("x", x)),
        "y": alt.Y("y:Q", scale=_scale(y, "$box[2], $box[3]"), axis=_axis("y", y)),
    }
    tables = [layer.rpartition(":")[2] for layer in layers]
    marks = []
    for layer, table in zip(layers, tables, strict=True):
        kind, rows = layer.partition(":")[0], alt.Chart(alt.NamedData(table))
        marks += LAYERS[kind](
            rows.transform_filter(f"datum.mark == '{kind}'") if tables.count(table) > 1 else rows
        )
    padding = {
        "left": 0.3 if y == "hidden" else LEFT_PADDING,
        "right": 0.3 if x in BOTTOM_PADDING else 0.9,
        "top": 0.5,
        "bottom": BOTTOM_PADDING.get(x, 3.0),
    }
    stacked = alt.LayerChart(
        layer=marks,
        encoding=alt.SharedEncoding(**position),
        autosize=alt.AutoSizeParams(type="none"),
        usermeta={"name": " ".join([*layers, x, y]), "tables": tables, "padding": padding},
        config=alt.Config(
            view=alt.ViewConfig(stroke=None),
            aria=False,
            background="transparent",
            font="Source Sans, sans-serif",
        ),
    )
    # Validation takes ten times as long as building; the tests validate every spec in use.
    return stacked.to_dict(validate=False)


def _scale(kind: AxisKind, ends: str) -> alt.Scale:
    domain = [alt.ExprRef(end) for end in ends.split(", ")]
    return alt.Scale(
        type=kind if kind in ("log", "symlog") else "linear",
        domain=domain,
        nice=False,
        zero=alt.Undefined if kind == "log" else False,
    )


def _axis(channel: str, kind: AxisKind) -> alt.Axis | None:
    if kind in ("hidden", "names", "unlabelled"):
        return None
    expr = alt.ExprRef
    own: dict[str, Any] = {"values": expr(f"${channel}Ticks")}
    if kind == "linear":
        own = {
            "tickCount": expr("max(3, width / $font / 6)" if channel == "x" else "max(3, height / $font / 4)")
        }
    # A title is centred on the plot, so it may overhang by the lesser of the paddings at its ends.
    if channel == "x":
        own["titleY"], room = expr("1.5 * $font"), "width + 2 * padding.right"
    else:
        own["titleX"], room = expr(f"{1.1 - LEFT_PADDING} * $font"), "height + 2 * padding.top"
    return alt.Axis(
        title=f"${channel}Title",
        labelExpr=f"format(datum.value, ${channel}Format || ({_number_format(channel, kind)}))",
        labelOverlap="greedy",
        labelSeparation=4,
        labelFlush=channel == "x",
        grid=False,
        tickSize=3,
        titleFontWeight="normal",
        labelFontSize=expr("$font"),
        titleFontSize=expr(fitted(f"${channel}Title", room)),
        titleLimit=expr(room),
        labelColor=expr("$colours.muted"),
        titleColor=expr("$colours.ink"),
        domainColor=expr("$colours.muted"),
        tickColor=expr("$colours.muted"),
        **own,
    )


def _number_format(channel: str, kind: AxisKind) -> str:
    """An axis's reach decides, so it never mixes 5000 with 10k. Twelve digits keep close ticks apart."""
    low, high = (0, 1) if channel == "x" else (2, 3)
    size, reach = "abs(datum.value)", f"max(abs($box[{low}]), abs($box[{high}]))"
    tiny = f"{size} < 0.001" if kind == "log" else f"{reach} < 0.001"
    return f"datum.value && {tiny} ? '.12~e' : {reach} >= 1e4 && {size} >= 1 ? '.12~s' : '.12~r'"

"""The report's two charts. Users' names enter only as data, since a field or a title can break on one."""

from functools import lru_cache
from math import ceil, floor, log
from typing import Any

import altair as alt
import streamlit as st

ROW_HEIGHT = 50
# An odds ratio beyond 10 to this power, or below its inverse, is drawn at the edge.
MOST_DECADES = 3
INK = "currentColor"
# The stage's blue, which is that of the positive class.
BLUE = {"light": "#0072b2", "dark": "#4fa8e8"}
PAPER = {"light": "#ffffff", "dark": "#171714"}


def draw_forest(rows: list[dict[str, Any]], title: str) -> None:
    """Each row has a `name` and a `figure` to print, and may have the log odds `centre`, `low` and `high`."""
    powers = [row[key] for row in rows for key in ("centre", "low", "high") if key in row]
    ticks = _ticks(min([*powers, -0.05]), max([*powers, 0.05]))
    low, high = log(ticks[0]), log(ticks[-1])
    values = [
        row
        | {key: min(max(row[key], low), high) for key in ("centre", "low", "high") if key in row}
        | {"row": i, "unsure": row.get("low", 1) <= 0 <= row.get("high", -1)}
        for i, row in enumerate(rows)
    ]
    height = ROW_HEIGHT * len(rows) + 70
    st.vega_lite_chart(values, _forest(ticks, title, _theme()), width="stretch", height=height)


def draw_calibration(bins: list[dict[str, float]], across: str, up: str) -> None:
    """Each bin has `predicted`, `observed`, `low` and `high`."""
    highest = max(max(one["high"], one["predicted"]) for one in bins)
    end = next((end for end in (0.02, 0.05, 0.1, 0.2, 0.5) if highest <= end), 1.0)
    st.vega_lite_chart(bins, _calibration(end, across, up, _theme()), width="stretch", height=320)


def _theme() -> str:
    return st.context.theme.type or "light"


def _ticks(low: float, high: float) -> tuple[float, ...]:
    """Round odds ratios that cover these log odds, as finely as leaves about seven of them."""
    fine, medium = (0.5, 0.67, 0.8, 1, 1.25, 1.5, 2), (0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50)
    for ladder in (fine, medium):
        below, above = [t for t in ladder if log(t) <= low], [t for t in ladder if log(t) >= high]
        if below and above and len(ticks := ladder[len(below) - 1 : len(ladder) - len(above) + 1]) <= 8:
            return ticks
    first, last = max(floor(low / log(10)), -MOST_DECADES), min(ceil(high / log(10)), MOST_DECADES)
    return tuple(10.0**power for power in range(first, last + 1))


@lru_cache(maxsize=64)
def _forest(ticks: tuple[float, ...], title: str, theme: str) -> dict[str, Any]:
    blue = BLUE[theme]
    scale = alt.Scale(domain=[log(ticks[0]), log(ticks[-1])], nice=False, zero=False)
    axis = alt.Axis(
        values=[log(tick) for tick in ticks],
        labelExpr="format(exp(datum.value), ',.3~r')",
        title=title,
        grid=True,
        labelFlush=True,
        labelColor=INK,
        titleColor=INK,
    )

    def x(field: str) -> alt.X:
        return alt.X(field, type="quantitative", scale=scale, axis=axis)

    rows = alt.Chart().encode(y=alt.Y("row:O", axis=None, scale=alt.Scale(padding=0)))
    words: dict[str, Any] = {"color": INK, "dy": -10, "fontSize": 13}
    layers = [
        # Stripes tie each bar to the name above it.
        rows.mark_rect(color=INK).encode(
            opacity=alt.condition("datum.row % 2", alt.value(0), alt.value(0.05))
        ),
        alt.Chart()
        .transform_aggregate(rows="count()")
        .transform_calculate(one="0")
        .mark_rule(color=INK, strokeDash=[4, 3], opacity=0.55)
        .encode(x=x("one")),
        rows.mark_rule(color=blue, strokeWidth=2.5, yOffset=10, y2Offset=10).encode(x=x("low"), x2="high:Q"),
        rows.mark_point(size=110, stroke=blue, strokeWidth=2, opacity=1, yOffset=10).encode(
            x=x("centre"), fill=alt.condition("datum.unsure", alt.value(PAPER[theme]), alt.value(blue))
        ),
        rows.mark_text(align="left", fontWeight=600, limit=alt.expr("width - 115"), **words).encode(
            x=alt.value(6), text="name:N"
        ),
        rows.mark_text(align="right", limit=105, **words).encode(
            x=alt.value(alt.expr("width - 6")), text="figure:N"
        ),
    ]
    return _without_data(alt.layer(*layers))


@lru_cache(maxsize=32)
def _calibration(end: float, across: str, up: str, theme: str) -> dict[str, Any]:
    blue = BLUE[theme]
    scale = alt.Scale(domain=[0, end])

    def axis(title: str) -> alt.Axis:
        return alt.Axis(title=title, format="~%", tickCount=5, grid=True, labelColor=INK, titleColor=INK)

    def y(field: str) -> alt.Y:
        return alt.Y(field, type="quantitative", scale=scale, axis=axis(up))

    bins = alt.Chart().encode(x=alt.X("predicted:Q", scale=scale, axis=axis(across)))
    diagonal = bins.transform_aggregate(bins="count()").transform_calculate(predicted=f"[0, {end}]")
    layers = [
        diagonal.transform_flatten(["predicted"])
        .mark_line(color=INK, strokeDash=[4, 3], strokeWidth=1, opacity=0.55)
        .encode(y=y("predicted")),
        bins.mark_rule(color=blue, strokeWidth=2, opacity=0.5).encode(y=y("low"), y2="high:Q"),
        bins.mark_circle(color=blue, size=90, opacity=1).encode(y=y("observed")),
    ]
    return _without_data(alt.layer(*layers))


def _without_data(chart: Any) -> dict[str, Any]:
    """Altair fills in empty data where a chart has none."""
    spec = chart.to_dict()
    layers = [{key: part for key, part in layer.items() if key != "data"} for layer in spec["layer"]]
    return {"layer": layers, "config": {"mark": {"tooltip": None}}}

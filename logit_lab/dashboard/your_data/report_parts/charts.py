"""The calibration plot. Users' names stay out of it, since a field or a title can break on one."""

from functools import lru_cache
from typing import Any

import altair as alt
import streamlit as st

INK = "currentColor"
# The stage's blue, which is that of the positive class.
BLUE = {"light": "#0072b2", "dark": "#4fa8e8"}


def draw_calibration(bins: list[dict[str, float]], across: str, up: str) -> None:
    """Each bin has `predicted`, `observed`, `low` and `high`."""
    highest = max(max(one["high"], one["predicted"]) for one in bins)
    end = next((end for end in (0.02, 0.05, 0.1, 0.2, 0.5) if highest <= end), 1.0)
    theme = st.context.theme.type or "light"
    st.vega_lite_chart(bins, _calibration(end, across, up, theme), width="stretch", height=320)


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

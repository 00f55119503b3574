"""Tables and names as HTML. Unlike Markdown, escaped HTML shows any text exactly as it is."""

from collections.abc import Iterable, Sequence
from html import escape
from math import floor, isnan, log

import streamlit as st

NOTHING = "–"


def tag(name: str, text: object, attributes: str = "") -> str:
    return f"<{name} {attributes}>{escape(str(text))}</{name}>"


def draw_table(name: str, title: str, head: Sequence[str], rows: Iterable[str]) -> None:
    """`head` holds the cells and `rows` the insides of each row, both made by `tag`."""
    body = "".join(f"<tr>{row}</tr>" for row in rows)
    table = f"<table><thead><tr>{''.join(head)}</tr></thead><tbody>{body}</tbody></table>"
    region = f'role="region" tabindex="0" aria-label="{escape(title)}"'
    st.html(f'<div class="sheet" data-testid="{name}" {region}>{table}</div>')


def row(heading: str, cells: Iterable[str]) -> str:
    return tag("th", heading, 'scope="row"') + "".join(tag("td", cell) for cell in cells)


def number(value: float) -> str:
    """Three decimals, and never fewer than three significant digits."""
    if isnan(value):
        return NOTHING
    text = f"{value:,.3f}" if 0.1 <= abs(value) < 1e6 else f"{value:#.3g}" if value else "0"
    return text.replace("-", "−").replace("e+", "e")


def exponential(power: float) -> str:
    """e to this power. In tiny units a weight can be thousands, and the result is too large for a float."""
    tens = power / log(10)
    if abs(tens) < 300:
        return number(10**tens)
    if abs(tens) < 1e6:
        return f"{10 ** (tens - floor(tens)):.2f}e{floor(tens)}".replace("-", "−")
    return "> 1e999999" if tens > 0 else "< 1e−999999"

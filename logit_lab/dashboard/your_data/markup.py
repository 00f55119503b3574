"""Tables and names as HTML. Unlike Markdown, escaped HTML shows any text exactly as it is."""

from collections.abc import Iterable, Sequence
from html import escape

import streamlit as st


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

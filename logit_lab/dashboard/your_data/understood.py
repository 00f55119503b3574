"""What the reader made of the file: its choices, the first rows, and whatever it left out."""

import streamlit as st

from logit_lab.dashboard.your_data.markup import draw_table, row, tag
from logit_lab.data.messages import Message
from logit_lab.data.reader import NO_HEADER, Reading, Table
from logit_lab.engine.words import Words
from logit_lab.your_data.read_result import PREVIEW_ROWS, ReadResult

PREVIEW_COLUMNS = 40
LONGEST_CELL = 200
NOTES_IN_SIGHT = 8
SEPARATOR_NAMES = {"\t": "tab", ";": "semicolon", ",": "comma", "|": "bar", " ": "spaces", ".": "point"}


def draw(result: ReadResult, words: Words) -> None:
    table, reading = result.table, result.reading
    assert table and reading
    facts = _facts(table, reading, words)
    pairs = (f"<div>{tag('dt', words.plain(f'reading.{key}'))}{tag('dd', text)}</div>" for key, text in facts)
    st.html(f'<dl class="facts" data-testid="facts">{"".join(pairs)}</dl>')
    _preview(table, result.rows, reading, words)
    notes = reading.dataset.notes
    _notes(notes[:NOTES_IN_SIGHT], words)
    if rest := notes[NOTES_IN_SIGHT:]:
        with st.expander(words("reading.more_notes", count=len(rest))):
            _notes(rest, words)


def mark_name(mark: str, words: Words) -> str:
    return words.plain(f"mark.{SEPARATOR_NAMES[mark]}") if mark in SEPARATOR_NAMES else mark


def _facts(table: Table, reading: Reading, words: Words) -> list[tuple[str, str]]:
    counts = zip(reading.dataset.class_names, reading.dataset.counts, strict=True)
    facts = {
        "sheet": table.sheet,
        "encoding": table.encoding,
        "separator": table.separator and mark_name(table.separator, words),
        "decimal": mark_name(table.decimal, words),
        "header_row": words.plain("reading.no_header") if table.header_row == NO_HEADER else table.header_row,
        "label": reading.label,
        "classes": " · ".join(f"{name} ({count:,})" for name, count in counts),
        "positive": reading.positive,
        "features": " · ".join(reading.features),
    }
    return [(key, str(text)) for key, text in facts.items() if text]


def _preview(table: Table, length: int, reading: Reading, words: Words) -> None:
    names = list(table.names[:PREVIEW_COLUMNS])
    if reading.label not in names:
        names[-1] = reading.label
    head = [tag("th", words.plain("reading.row"))]
    for name in names:
        role = "label" if name == reading.label else "unused" if name in reading.left_out_columns else None
        badge = tag("small", words.plain(f"reading.{role}"), f'class="{role}"') if role else ""
        head.append(f"<th>{tag('span', name)}{badge}</th>")
    first = table.cells.head(PREVIEW_ROWS)[names]
    rows = [row(number, (cell[:LONGEST_CELL] for cell in cells)) for number, *cells in first.itertuples()]
    sizes = {"rows": length, "columns": len(table.names)}
    caption = words.plain("reading.preview", shown=len(first), shown_columns=len(names), **sizes)
    draw_table("preview", caption, head, rows)
    st.caption(caption)


def _notes(notes: tuple[Message, ...], words: Words) -> None:
    if notes:
        st.html(f'<ul class="notes">{"".join(tag("li", words.sentence(note)) for note in notes)}</ul>')

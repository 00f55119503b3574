"""What the reader made of the file: its choices, the first rows, and whatever it left out or assumed."""

import streamlit as st

from logit_lab.dashboard.your_data.controls import Controls
from logit_lab.dashboard.your_data.markup import draw_table, row, tag
from logit_lab.data.messages import Message
from logit_lab.data.reader import NO_HEADER, Reading, Table
from logit_lab.engine.words import Words, escape
from logit_lab.your_data.choices import Choose
from logit_lab.your_data.read_result import OUTCOME, PREVIEW_ROWS, ReadResult

PREVIEW_COLUMNS = 40
LONGEST_CELL = 200
CAVEATS_IN_SIGHT = 3
GRAVE = ("rows_of_group", "lone_class")
# The ticks and the table of weights say these already.
EVIDENT = ("one_hot", "column_left_out")
SEPARATOR_NAMES = {"\t": "tab", ";": "semicolon", ",": "comma", "|": "bar", " ": "spaces", ".": "point"}


def draw_caveats(controls: Controls) -> None:
    """Whatever was lost, assumed or dropped, the gravest first. The sentence itself states the outcome."""
    words, reading = controls.words, controls.result.reading
    assert reading
    guesses = {one.reason: one for one in controls.result.guesses if not one.options.keys() & set(OUTCOME)}
    dropped = [group.reason for group in reading.left_out_rows]
    notes = [*guesses, *(note for note in reading.dataset.notes if note.key not in EVIDENT)]
    notes.sort(key=lambda note: (note.key not in GRAVE, note not in guesses, note not in dropped))

    def draw_one(note: Message) -> None:
        with st.container(horizontal=True, wrap=False, gap="xsmall"):
            grave = 'class="lost"' if note.key in GRAVE else ""
            st.html(tag("p", words.sentence(note), grave), width="content")
            if guess := guesses.get(note):
                undo = Choose({}, guess.id)
                controls.button(words("guess.undo"), f"undo_{guess.id}", undo, type="tertiary")

    with st.container(key="caveats", gap=None):
        shown = len(notes) if len(notes) <= CAVEATS_IN_SIGHT else CAVEATS_IN_SIGHT - 1
        for note in notes[:shown]:
            draw_one(note)
        if rest := notes[shown:]:
            label = words("reading.more_notes", count=len(rest))
            if (more := st.popover(label, type="tertiary", key="more_caveats", on_change="rerun")).open:
                with more, st.container(key="other_caveats", gap="xsmall"):
                    for note in rest:
                        draw_one(note)


def said(text: str, words: Words) -> str:
    """Markdown for the table's own words, or for the reader's."""
    return words.message(text) if isinstance(text, Message) else escape(text)


def draw(result: ReadResult, words: Words) -> None:
    table, reading = result.table, result.reading
    assert table and reading
    facts = _facts(table, reading, words)
    pairs = (f"<div>{tag('dt', words.plain(f'reading.{key}'))}{tag('dd', text)}</div>" for key, text in facts)
    st.html(f'<dl class="facts" data-testid="facts">{"".join(pairs)}</dl>')
    draw_preview(result, words)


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
        "classes": " · ".join(f"{name} ({count:,})" for name, count in counts),
        "positive": reading.positive,
    }
    return [(key, str(text)) for key, text in facts.items() if text]


def draw_preview(result: ReadResult, words: Words) -> None:
    table, reading, label = result.table, result.reading, result.options.get("label")
    assert table
    names = list(table.names[:PREVIEW_COLUMNS])
    if label and label not in names:
        names[-1] = label
    roles = dict.fromkeys(reading.left_out_columns, "unused") | {reading.label: "label"} if reading else {}
    head = [tag("th", words.plain("reading.row"))]
    for name in names:
        role = roles.get(name)
        badge = tag("small", words.plain(f"reading.{role}"), f'class="{role}"') if role else ""
        head.append(f"<th>{tag('span', name)}{badge}</th>")
    first = table.cells.head(PREVIEW_ROWS)[names]
    rows = [row(number, (cell[:LONGEST_CELL] for cell in cells)) for number, *cells in first.itertuples()]
    sizes = {"rows": result.rows, "columns": len(table.names)}
    caption = words.plain("reading.preview", shown=len(first), shown_columns=len(names), **sizes)
    draw_table("preview", caption, head, rows)
    st.caption(caption)

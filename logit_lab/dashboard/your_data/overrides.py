"""A widget for each of the reader's choices: how to find the cells, and what each column is for."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import streamlit as st

from logit_lab.dashboard import widgets
from logit_lab.dashboard.your_data.markup import tag
from logit_lab.dashboard.your_data.understood import mark_name
from logit_lab.data.reader import DECIMAL_MARKS, ENCODINGS, SEPARATORS, Term, limits
from logit_lab.engine.words import Words
from logit_lab.your_data.read_result import Format, ReadingChoices, ReadResult
from logit_lab.your_data.roles import ROLES, roles_of, with_role
from logit_lab.your_data.workspace import Workspace

COLUMNS_AT_A_TIME = 15
STEPS = (0.001, 0.01, 0.1, 1.0, 5.0, 10.0, 100.0, 1e3, 1e4, 1e5, 1e6)


@dataclass(frozen=True)
class Overrides:
    """For one reading, good or bad. A refused file and the table in use can both be on the page."""

    space: Workspace
    result: ReadResult
    words: Words
    prefix: str

    def draw(self, expanded: bool = False) -> None:
        label, choices = self.words("reading.change"), self.result.choices
        panel = st.expander(label, expanded, icon=":material/tune:", key=self.prefix, on_change="rerun")
        if not panel.open:
            return
        with panel:
            if self.result.table:
                self._columns()
            self._format()
            args = (self.result, lambda choices: ReadingChoices(choices.source))
            st.button(
                self.words("reading.reset"),
                on_click=self.space.revise,
                args=args,
                key=f"{self.prefix}_again",
                disabled=choices.is_untouched,
            )

    def draw_label(self) -> None:
        """The choice that is most often guessed wrong, for a place in sight."""
        roles = roles_of(self.result)
        label = next(column for column, role in roles.items() if role == "label")
        binding = self._binding("label", label, lambda old, new: with_role(old, roles, new, "label"))
        widgets.box(self.words("reading.predict"), binding, {column: column for column in roles})

    def _binding(
        self, name: str, value: object, change: Callable[[ReadingChoices, Any], ReadingChoices]
    ) -> widgets.Binding:
        revise = partial(self.space.revise, self.result)
        return widgets.Binding(
            f"{self.prefix}_{name}", value, lambda new: revise(lambda old: change(old, new))
        )

    def _columns(self) -> None:
        roles, reading = roles_of(self.result), self.result.reading
        terms = {term.column: term for term in reading.terms} if reading else {}
        first = 0
        if len(roles) > COLUMNS_AT_A_TIME:
            starts = range(0, len(roles), COLUMNS_AT_A_TIME)
            spans = {start: f"{start + 1}–{min(len(roles), start + COLUMNS_AT_A_TIME)}" for start in starts}
            key = f"{self.prefix}_page_{len(roles)}"
            first = (
                st.selectbox(
                    self.words("column.page"), spans, format_func=spans.__getitem__, key=key, width=200
                )
                or 0
            )
        with st.container(gap="xsmall"):
            with st.container(key=f"column_row_{self.prefix}"):
                for heading in ("name", "role", "detail"):
                    st.caption(self.words(f"column.{heading}"))
            for number, column in list(enumerate(roles))[first : first + COLUMNS_AT_A_TIME]:
                with st.container(key=f"column_row_{self.prefix}_{number}"):
                    self._column(number, column, roles, terms.get(column))

    def _column(self, number: int, column: str, roles: dict[str, str | None], term: Term | None) -> None:
        words, reading = self.words, self.result.reading

        def box(kind: str, value: object, names: dict[Any, str], change: Any, disabled: bool = False) -> None:
            binding = replace(self._binding(f"{kind}_{number}", value, change), disabled=disabled)
            style = {"label_visibility": "collapsed", "placeholder": words.plain("reading.detect")}
            widgets.box(words(f"column.{kind}_of", column=column), binding, names, **style)

        def by_column(option: str) -> Callable[[ReadingChoices, Any], ReadingChoices]:
            return lambda old, new: old.choosing(**{option: {**old.chosen.get(option, {}), column: new}})

        st.html(tag("b", column))
        role_names = {role: words.plain(f"role.{role}") for role in ROLES}
        # There is always a class, so it changes by giving that role to another column.
        box(
            "role",
            roles[column],
            role_names,
            lambda old, new: with_role(old, roles, column, new),
            disabled=roles[column] == "label",
        )
        if roles[column] == "label" and reading and reading.positive and reading.grouped != "trials":
            names = {
                name: words.plain("column.positive", name=name)
                for name in sorted(reading.dataset.class_names)
            }
            box("positive", reading.positive, names, lambda old, new: old.choosing(positive=new))
        elif term and term.categories:
            names = {name: words.plain("column.baseline", name=name) for name in sorted(term.categories)}
            box("baseline", term.categories[0], names, by_column("baselines"))
        elif term:
            steps = {
                step: words.plain("column.step", step=step) for step in sorted({*STEPS, float(term.step)})
            }
            box("step", float(term.step), steps, by_column("steps"))

    def _format(self) -> None:
        words, sheets = self.words, self.result.sheets
        found, detect = self.result.table or self.result.choices.format, words.plain("reading.detect")

        def binding(name: str) -> widgets.Binding:
            def change(choices: ReadingChoices, new: Any) -> ReadingChoices:
                # Another sheet has its own layout, and only the decimal mark cannot rename the columns.
                kept = choices if name == "decimal" else ReadingChoices(choices.source)
                layout = Format() if name == "sheet" else choices.format
                return replace(kept, format=replace(layout, **{name: new}))

            return self._binding(name, getattr(found, name), change)

        def choose(name: str, offered: Sequence[str], show: Callable[[str], str] = str) -> None:
            names = {
                choice: show(choice) for choice in (*offered, getattr(found, name)) if choice is not None
            }
            widgets.box(words(f"reading.{name}"), binding(name), names, placeholder=detect)

        with st.grid(4, min_column_width=140):
            if sheets:
                choose("sheet", sheets)
            else:
                choose("encoding", ENCODINGS)
                choose("separator", SEPARATORS, partial(mark_name, words=words))
            choose("decimal", DECIMAL_MARKS, partial(mark_name, words=words))
            widgets.number(
                words("reading.header_hint"), binding("header_row"), limits.MAX_LINES, placeholder=detect
            )

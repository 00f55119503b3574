"""What the page's controls show, and how they report."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Self

import streamlit as st

from logit_lab.dashboard.widgets import Binding
from logit_lab.engine.words import Problem, Words
from logit_lab.your_data.choices import Action, ChangeModel
from logit_lab.your_data.read_result import ReadResult
from logit_lab.your_data.workspace import TOP, Request, Workspace


@dataclass(frozen=True)
class Controls:
    """For the table in use or for the attempt, at one place on the page. Both can be there at once."""

    space: Workspace
    result: ReadResult
    words: Words
    place: str = TOP

    def at(self, place: str) -> Self:
        return replace(self, place=place)

    def key(self, name: str) -> str:
        return f"{self.place if self.result.reading else 'mend'}_{name}"

    def ask(self, action: Action) -> None:
        source, mends = self.result.choices.source, not self.result.reading
        self.space.pending.append(Request(action, source, mends, self.place))

    def change_model(self, **fields: Any) -> None:
        self.ask(ChangeModel(fields))

    def binding(self, name: str, value: object, action: Callable[[Any], Action]) -> Binding:
        return Binding(self.key(name), value, lambda new: self.ask(action(new)))

    def button(self, label: str, name: str, action: Action, **style: Any) -> None:
        st.button(label, self.key(name), on_click=partial(self.ask, action), **style)

    def menu(
        self, label: str, name: str, actions: Mapping[str, Action], show: Callable[[str], str], **style: Any
    ) -> None:
        def choose() -> None:
            self.ask(actions[st.session_state[key]])

        key = self.key(name)
        st.menu_button(label, list(actions), format_func=show, key=key, on_click=choose, **style)

    def draw_refusal(self) -> "Controls | None":
        """Of a change that was made at this place. For another table, it gives that one's controls."""
        attempt, words = self.space.attempt, self.words
        if not attempt or attempt.place != self.place or not (error := attempt.result.error):
            return None
        asked, in_use = attempt.choices.reading, self.result.choices
        cause = words(error.key, **error.values) if isinstance(error, Problem) else words.message(error)
        if asked.source is in_use.source:
            text = f"{words('source.change_failed')} {cause}"
        else:
            kept = words("source.kept") if self.space.own else ""
            text = f"{words('source.failed', name=asked.source.name)} {cause} {kept}"
        with st.container(key="refusal", horizontal=True, wrap=False, vertical_alignment="center", gap=None):
            st.error(text)
            st.button(words("source.dismiss"), "dismiss", on_click=self.dismiss, type="tertiary")
        is_another = asked.source.size and (asked.source, asked.format) != (in_use.source, in_use.format)
        return replace(self, result=attempt.result) if is_another else None

    def dismiss(self) -> None:
        self.space.attempt = None

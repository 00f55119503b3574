"""What sits one click below a view: the derivation, the real source, and exercises."""

import inspect
from textwrap import dedent
from urllib.parse import parse_qsl

import streamlit as st

from ui import address, navigation
from ui.text import Words
from ui.view import View


def draw(view: View, words: Words) -> None:
    lesson = st.expander(words("lesson.title"), icon=":material/school:", key="lesson", on_change="rerun")
    if not lesson.open:
        return
    explanation, exercises = lesson.columns([3, 2], gap="large")
    with explanation:
        st.subheader(words("lesson.why"), anchor=False)
        st.markdown(words("derivation"))
    with exercises:
        st.subheader(words("lesson.try"), anchor=False)
        for i, query in enumerate(view.exercises):
            st.markdown(words(f"exercise.{i}.task"))
            setup = address.with_language({"view": view.name, **dict(parse_qsl(query))})
            st.page_link(
                navigation.script_of(view.page),
                label=words("lesson.set_up"),
                icon=":material/play_arrow:",
                query_params=setup,
            )
            st.expander(words("lesson.answer"), type="compact").markdown(words(f"exercise.{i}.answer"))
    lesson.subheader(words("lesson.code"), anchor=False)
    for function in view.source:
        path = function.__module__.replace(".", "/")
        lesson.code(f"# {path}.py\n{dedent(inspect.getsource(function))}", wrap_lines=True)

"""What sits one click from a view: its units, a note on the picture, exercises and the real source."""

import inspect
from textwrap import dedent
from urllib.parse import parse_qsl

import streamlit as st

from logit_lab.dashboard import address, navigation
from logit_lab.engine.film_request import FilmRequest
from logit_lab.engine.view import View
from logit_lab.engine.words import Words
from logit_lab.practice.path import UNITS, units_showing
from logit_lab.practice.text import unit_text


def task_in_hand(request: FilmRequest) -> list[str]:
    """The exercise that the link has set up, so that it can be read beside the picture."""
    keys = {str(i + 1): f"exercise.{i}.task" for i in range(len(request.view.exercises))}
    return [request.words(key)] if (key := keys.get(request.query.get("exercise", ""))) else []


def draw(view: View, words: Words) -> None:
    lesson = st.container(key="lesson_place").expander(
        words("lesson.title"), icon=":material/school:", key="lesson", on_change="rerun"
    )
    if not lesson.open:
        return
    with lesson:
        _lead_to_the_course(view, words)
        lead_to_the_glossary(words)
        if "about" in words.all:
            st.subheader(words("lesson.about"), anchor=False)
            st.markdown(words("about"))
        if view.exercises:
            _draw_exercises(view, words)
        if view.source:
            st.subheader(words("lesson.code"), anchor=False)
        for function in view.source:
            path = function.__module__.removeprefix("logit_lab.").replace(".", "/")
            st.code(f"# {path}.py\n{dedent(inspect.getsource(function))}", wrap_lines=True)


def _lead_to_the_course(view: View, words: Words) -> None:
    st.subheader(words("lesson.why"), anchor=False)
    course = navigation.script_of("practice")
    for unit in units_showing(view.id):
        title = unit_text(unit, words.language).title
        label = words("lesson.unit", number=list(UNITS).index(unit) + 1, title=title)
        st.page_link(
            course,
            label=label,
            icon=":material/menu_book:",
            query_params=address.with_language({"unit": unit}),
        )


def lead_to_the_glossary(words: Words) -> None:
    st.page_link(
        navigation.script_of("practice"),
        label=words("lesson.glossary"),
        icon=":material/function:",
        query_params=address.with_language({"glossary": "on"}),
    )


def _draw_exercises(view: View, words: Words) -> None:
    st.subheader(words("lesson.try"), anchor=False)
    for i, exercise in enumerate(view.exercises):
        st.markdown(words(f"exercise.{i}.task"))
        setup = {"view": view.name, **dict(parse_qsl(exercise.query)), "exercise": str(i + 1)}
        row = st.container(horizontal=True)
        for page, label, icon, query in (
            (view.page, "lesson.set_up", ":material/play_arrow:", setup),
            ("practice", "lesson.check", ":material/check:", {"exercise": f"{view.id}/{i + 1}"}),
        ):
            script = navigation.script_of(page)
            row.page_link(script, label=words(label), icon=icon, query_params=address.with_language(query))
        st.expander(words("lesson.answer"), type="compact").markdown(words(f"exercise.{i}.answer"))

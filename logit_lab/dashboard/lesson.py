"""What sits one click from a view: the derivation, the real source, and exercises."""

import inspect
from textwrap import dedent
from urllib.parse import parse_qsl

import streamlit as st

from logit_lab.dashboard import address, navigation
from logit_lab.engine.derivations import Derivation, derivation
from logit_lab.engine.film_request import FilmRequest
from logit_lab.engine.markup import inline, mathml
from logit_lab.engine.view import View
from logit_lab.engine.words import Words


def task_in_hand(request: FilmRequest) -> list[str]:
    """The exercise that the link has set up, so that it can be read beside the picture."""
    keys = {str(i + 1): f"exercise.{i}.task" for i in range(len(request.view.exercises))}
    return [request.words(key)] if (key := keys.get(request.query.get("exercise", ""))) else []


def draw(view: View, words: Words) -> None:
    explains = "derivation" in words.all
    if not (explains or view.derivations or view.exercises or view.source):
        return
    lesson = st.container(key="lesson_place").expander(
        words("lesson.title"), icon=":material/school:", key="lesson", on_change="rerun"
    )
    if not lesson.open:
        return
    with lesson:
        if explains:
            st.subheader(words("lesson.why"), anchor=False)
            st.markdown(words("derivation"))
        for name in view.derivations:
            _draw_derivation(derivation(name, words.language))
        if view.exercises:
            _draw_exercises(view, words)
        if view.source:
            st.subheader(words("lesson.code"), anchor=False)
        for function in view.source:
            path = function.__module__.removeprefix("logit_lab.").replace(".", "/")
            st.code(f"# {path}.py\n{dedent(inspect.getsource(function))}", wrap_lines=True)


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


def _draw_derivation(shown: Derivation) -> None:
    st.subheader(shown.title, anchor=False)
    steps = "".join(
        f'<li>{inline(step.reason)}<div class="step">{mathml(step.latex, large=True)}</div></li>'
        for step in shown.steps
    )
    # st.html would strip the MathML.
    st.markdown(f'<ol class="derivation">{steps}</ol>', unsafe_allow_html=True)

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
    lesson = st.container(key="lesson_place").expander(
        words("lesson.title"), icon=":material/school:", key="lesson", on_change="rerun"
    )
    if not lesson.open:
        return
    with lesson:
        st.subheader(words("lesson.why"), anchor=False)
        st.markdown(words("derivation"))
        for name in view.derivations:
            _draw_derivation(derivation(name, words.language))
        st.subheader(words("lesson.try"), anchor=False)
        for i, query in enumerate(view.exercises):
            st.markdown(words(f"exercise.{i}.task"))
            setup = address.with_language(
                {"view": view.name, **dict(parse_qsl(query)), "exercise": str(i + 1)}
            )
            with st.container(horizontal=True):
                st.page_link(
                    navigation.script_of(view.page),
                    label=words("lesson.set_up"),
                    icon=":material/play_arrow:",
                    query_params=setup,
                )
                st.page_link(
                    navigation.script_of("practice"),
                    label=words("lesson.check"),
                    icon=":material/check:",
                    query_params=address.with_language({"exercise": f"{view.id}/{i + 1}"}),
                )
            st.expander(words("lesson.answer"), type="compact").markdown(words(f"exercise.{i}.answer"))
        st.subheader(words("lesson.code"), anchor=False)
    for function in view.source:
        path = function.__module__.removeprefix("logit_lab.").replace(".", "/")
        lesson.code(f"# {path}.py\n{dedent(inspect.getsource(function))}", wrap_lines=True)


def _draw_derivation(shown: Derivation) -> None:
    st.subheader(shown.title, anchor=False)
    steps = "".join(
        f'<li>{inline(step.reason)}<div class="step">{mathml(step.latex, large=True)}</div></li>'
        for step in shown.steps
    )
    # st.html would strip the MathML.
    st.markdown(f'<ol class="derivation">{steps}</ol>', unsafe_allow_html=True)

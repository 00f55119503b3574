"""The page from top to bottom: the ways in, the question, the model, and how the table was read."""

import streamlit as st

from logit_lab.dashboard import address, export_menu, navigation
from logit_lab.dashboard.your_data import (
    browser_copy,
    overrides,
    report,
    sentence,
    session,
    sources,
    terms,
    understood,
)
from logit_lab.dashboard.your_data.controls import Controls
from logit_lab.dashboard.your_data.markup import tag
from logit_lab.data.reader import Guess
from logit_lab.engine.data_options import UPLOAD
from logit_lab.engine.words import Words
from logit_lab.your_data.choices import Choices, Choose
from logit_lab.your_data.loaded_table import LoadedTable

ANSWERS_IN_SIGHT = 6


def show() -> None:
    words, space = Words(address.language(), ("your_data", "statistics")), session.workspace()
    navigation.style("your_data/your_data.css")
    if not space.choices or space.choices.example_in not in ("", words.language):
        space.show_example(*sources.example(words.language, words))
    choices, loaded, attempt = space.choices, space.loaded, space.attempt
    assert choices and loaded
    asking = attempt.result if attempt and attempt.result.question else None
    with st.container(key="ways_in", horizontal=True, wrap=False, vertical_alignment="center", gap="xsmall"):
        name = (asking or loaded.result).choices.source.name
        invitation = "" if space.own or asking else tag("span", words.plain("source.bring"))
        st.html(f'<p class="summary">{tag("b", name, "data-testid=summary")}{invitation}</p>')
        sources.draw(space, words)
        if not asking and (menu := export_menu.popover(words)).open:
            with menu:
                report.draw_exports(loaded, choices.model, words)
    if asking and asking.question:
        _ask(Controls(space, asking, words), asking.question)
    else:
        _answer(Controls(space, loaded.result, words), loaded, choices)


def _ask(controls: Controls, question: Guess) -> None:
    words = controls.words
    with st.container(key="asking"):
        st.html(tag("h1", words.sentence(question.reason), 'data-testid="asked"'))
        with st.container(key="answers"):
            places = [st.container(horizontal=True, gap="xsmall")]
            if len(question.alternatives) > ANSWERS_IN_SIGHT:
                places.append(st.expander(words("guess.others")).container(horizontal=True, gap="xsmall"))
        for number, (name, options) in enumerate(question.alternatives):
            with places[number >= ANSWERS_IN_SIGHT]:
                action = Choose(options, question.id)
                controls.button(understood.said(name, words), f"answer_{question.id}_{number}", action)
        if controls.result.table:
            understood.draw_preview(controls.result, words)
        with st.container(horizontal=True, gap="xsmall"):
            overrides.draw_mending(controls)
            st.button(
                words("source.cancel"), "cancel", on_click=controls.dismiss, type="tertiary", size="small"
            )


def _answer(controls: Controls, loaded: LoadedTable, choices: Choices) -> None:
    space, words, model, change = controls.space, controls.words, choices.model, controls.change_model
    with st.container(key="fitting"), st.spinner(words("working")):
        analysis = loaded.analysis(model)
        loaded.picture(model)
    with st.container(key="opening", gap=None):
        sentence.draw(controls, analysis.products if analysis else ())
        understood.draw_caveats(controls)
        overrides.draw_refusal(controls)
    with st.container(key="screen"):
        with st.container(key="picture"):
            report.draw_picture(loaded, model, words, lambda: (space.choices, len(space.pending)))
        with st.container(key="controls"):
            terms.draw(controls.at("terms"), choices, analysis)
            terms.draw_picture_menu(controls, loaded, choices)
            report.draw_penalty(model, change, words)
            report.draw_add_button(loaded, model, words)
            if space.own:
                _link_onward(loaded, choices, words)
            else:
                sources.state_limits(words)
    with st.container():
        report.draw_comparison(loaded, model, choices.pinned, words)
    report.draw_lead(loaded, model, change, words)
    report.draw(loaded, model, change, words)
    with st.container(key="reading"):
        st.subheader(words("reading.title"), anchor="reading")
        understood.draw(loaded.result, words)
        overrides.draw(controls.at("read"))
        if space.own:
            sources.state_limits(words)
            if browser_copy.is_kept():
                st.caption(words("source.in_browser"))
            st.button(words("source.forget"), on_click=browser_copy.forget, icon=":material/delete:")


def _link_onward(loaded: LoadedTable, choices: Choices, words: Words) -> None:
    view, model = session.training_view(), choices.model
    settings = dict(address.state().memory.get(view.id, {}))
    settings = settings if settings.get("data") == UPLOAD else {"data": UPLOAD}
    if (model.along or model.split) and (picture := loaded.picture(model)) and picture.split:
        places = {term.column: term.indices[0] for term in loaded.reading.terms}
        settings["features"] = f"{places[picture.along]},{places[picture.split]}"
    st.page_link(
        navigation.script_of(view.page),
        label=words("source.onward"),
        icon=":material/play_arrow:",
        width="stretch",
        query_params=address.with_language({"view": view.name, **settings}),
    )
    if browser_copy.is_kept() is False:
        st.caption(words("source.not_in_browser"))

"""What the reader guessed, each with its reason and a way to undo it, and what it has to ask."""

from dataclasses import replace
from functools import partial

import streamlit as st

from logit_lab.data.reader import Guess, merged
from logit_lab.engine.words import Words, escape
from logit_lab.your_data.read_result import ReadingChoices, ReadResult
from logit_lab.your_data.workspace import Workspace


def draw(space: Workspace, result: ReadResult, words: Words) -> None:
    if result.guesses:
        with st.container(key="guesses"):
            for guess in result.guesses:
                (_question if guess.alternatives else _guess)(space, result, guess, words)


def _guess(space: Workspace, result: ReadResult, guess: Guess, words: Words) -> None:
    with st.container(horizontal=True, wrap=False, gap="xsmall"):
        st.markdown(words.message(guess.reason))
        undo = partial(space.revise, result, partial(_overruled, guess, None))
        st.button(words("guess.undo"), key=f"undo_{guess.id}", type="tertiary", size="small", on_click=undo)


def _question(space: Workspace, result: ReadResult, guess: Guess, words: Words) -> None:
    st.markdown(f"**{words.message(guess.reason)}**")
    with st.container(horizontal=True, gap="xsmall"):
        for number, (name, options) in enumerate(guess.alternatives):
            in_use = ":material/check:" if options == guess.options else None
            key = f"answer_{guess.id}_{number}"
            answer = partial(space.revise, result, partial(_overruled, guess, options))
            st.button(escape(name), key=key, icon=in_use, size="small", on_click=answer)


def _overruled(guess: Guess, options: dict[str, object] | None, choices: ReadingChoices) -> ReadingChoices:
    """With the options of an answer, if there is one, in place of the guess's."""
    chosen = choices.chosen if options is None else merged([replace(guess, options=options)], choices.chosen)
    return replace(choices, chosen=chosen, declined=(*choices.declined, guess.id))

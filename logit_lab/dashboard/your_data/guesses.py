"""What the reader guessed, each with its reason and a way to undo it, and what it has to ask."""

from dataclasses import replace

import streamlit as st

from logit_lab.analysis.attempt import Attempt, Request
from logit_lab.analysis.workspace import Workspace
from logit_lab.data.reader import Guess, merged
from logit_lab.engine.words import Words, escape


def draw(space: Workspace, attempt: Attempt, words: Words) -> None:
    if attempt.guesses:
        with st.container(key="guesses"):
            for guess in attempt.guesses:
                (_question if guess.alternatives else _guess)(space, attempt, guess, words)


def _guess(space: Workspace, attempt: Attempt, guess: Guess, words: Words) -> None:
    def decline(request: Request) -> Request:
        return replace(request, declined=(*request.declined, guess.id))

    with st.container(horizontal=True, wrap=False, gap="xsmall"):
        st.markdown(words.message(guess.reason))
        args = (attempt, decline)
        st.button(
            words("guess.undo"),
            key=f"undo_{guess.id}",
            type="tertiary",
            size="small",
            on_click=space.revise,
            args=args,
        )


def _question(space: Workspace, attempt: Attempt, guess: Guess, words: Words) -> None:
    def answer(options: dict[str, object]) -> None:
        def choose(request: Request) -> Request:
            chosen = merged([replace(guess, options=options)], request.chosen)
            return replace(request, chosen=chosen, declined=(*request.declined, guess.id))

        space.revise(attempt, choose)

    st.markdown(f"**{words.message(guess.reason)}**")
    with st.container(horizontal=True, gap="xsmall"):
        for number, (name, options) in enumerate(guess.alternatives):
            in_use = ":material/check:" if options == guess.options else None
            key = f"answer_{guess.id}_{number}"
            st.button(escape(name), key=key, icon=in_use, size="small", on_click=answer, args=(options,))

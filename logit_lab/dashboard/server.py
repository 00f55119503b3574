"""Starts Streamlit on the installed app."""

from collections.abc import Sequence

from streamlit.web import cli

from logit_lab.engine.words import CONTENT


def run(flags: Sequence[str]) -> None:
    cli.main(["run", str(CONTENT.with_name("app.py")), *flags], prog_name="streamlit")

"""Ways to pass a screen on: a link, its QR code, and a moment to paste into a lecture."""

from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

import segno
import streamlit as st

from logit_lab.dashboard import address
from logit_lab.engine.film_request import FilmRequest
from logit_lab.engine.words import Words
from logit_lab.lecture.file import moment_text


def draw(request: FilmRequest) -> None:
    view, words, query = request.view, request.words, request.own_query
    with st.expander(words("share.title"), icon=":material/qr_code_2:", width=340):
        link_and_code(address.link(view.page, {"view": view.name, **query}), words, request.is_private)
    with st.expander(words("share.moment"), icon=":material/co_present:", width=340):
        st.code(moment_text(view, query, words.plain("question")), language="toml", wrap_lines=True)


def link_and_code(link: str, words: Words, private: bool) -> None:
    if scope := reach(link):
        st.warning(words(f"share.{scope}"))
    if private:
        st.warning(words("share.upload"))
    st.image(
        segno.make(link, error="l").svg_data_uri(scale=8, light="white"), alt=words("share.code"), width=300
    )
    st.code(link, language=None, wrap_lines=True)


def reach(link: str) -> str | None:
    """Whether only this computer or only its network can open the link, or None if anyone may."""
    host = urlsplit(link).hostname or ""
    with suppress(ValueError):
        number = ip_address(host)
        if number.is_loopback or number.is_unspecified:
            return "this_computer"
        return None if number.is_global else "this_network"
    if host.rpartition(".")[2] == "localhost":
        return "this_computer"
    return "this_network" if "." not in host or host.endswith(".local") else None

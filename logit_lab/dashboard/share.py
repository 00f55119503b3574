"""Ways to pass a screen on: a link, and its QR code."""

from collections.abc import Mapping
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

import segno
import streamlit as st

from logit_lab.dashboard import address
from logit_lab.engine.film_request import FilmRequest
from logit_lab.engine.words import Words


def draw(request: FilmRequest) -> None:
    view, words = request.view, request.words
    link = lasting_link(view.page, {"view": view.name, **request.own_query})
    with st.expander(words("share.title"), icon=":material/qr_code_2:", width=340):
        for warning in warnings(link, words, request.is_private):
            st.warning(warning)
        st.image(qr_code(link), alt=words("share.code"), width=300)
        st.code(link, language=None, wrap_lines=True)


def lasting_link(page: str, query: Mapping[str, str]) -> str:
    """Community Cloud serves the app under /~/+/, but only the address without that wakes one that sleeps."""
    return address.link(page, query).replace("/~/+/", "/", 1)


def qr_code(link: str) -> str:
    return segno.make(link, error="l").svg_data_uri(scale=8, light="white")


def warnings(link: str, words: Words, private: bool) -> list[str]:
    return [words(f"share.{reason}") for reason in (reach(link), private and "upload") if reason]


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

"""The dashboard's side of a room: the box for its code, and its invitations."""

from typing import Any

import streamlit as st

from logit_lab.dashboard import address, server, share
from logit_lab.dashboard.stage_host import browser_part
from logit_lab.engine.words import Words
from logit_lab.room.addresses import on_the_network

LONGEST_URL = 500
# Streamlit gives None for localhost, except in this spelling.
THIS_COMPUTER = (None, "::ffff:127.0.0.1")

_join_box = browser_part("join_box", "room")


def words(prefix: str) -> dict[str, str]:
    return Words(address.language(), ("room",)).under(prefix)


def draw_join_box() -> None:
    if server.serving_rooms.is_set():
        _join_box(key="join_box", data={"words": words("join."), "query": address.with_language({})})


def invitations(url: str) -> dict[str, Any]:
    """`url` is the room's, as the lecturer's browser reaches it. The likeliest to work comes first."""
    urls = [url[:LONGEST_URL]]
    # The machine's addresses are told only to whoever sits at it.
    if share.reach(urls[0]) == "this_computer" and st.context.ip_address in THIS_COMPUTER:
        urls = on_the_network(urls[0], st.get_option("server.address")) or urls
    return {"links": [{"url": url, "picture": share.qr_code(url), "reach": share.reach(url)} for url in urls]}

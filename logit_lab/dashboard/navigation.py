"""The pages, the bar that leads to them, and what every page has: styles, scripts and the language."""

from functools import cache
from pathlib import Path

import streamlit as st
from streamlit.navigation.page import Page

from logit_lab.dashboard import address
from logit_lab.dashboard.stage_host import send_scripts
from logit_lab.engine.words import Words, languages

PAGES = ("home", "binary", "multiclass", "loss_comparison", "generative", "your_data", "lecture")


@cache
def asset(name: str) -> str:
    return (Path(__file__).parent / name).read_text(encoding="utf-8")


def style(name: str) -> None:
    st.html(f"<style>{asset(name)}</style>")


def script_of(name: str) -> str:
    return f"pages/{name}.py"


def run() -> None:
    st.set_page_config(page_icon=asset("icon.svg"), layout="wide", initial_sidebar_state="collapsed")
    st.session_state["app_has_run"] = True
    query = address.query()
    # The bar's links drop the query, and the language with it.
    language = address.language() if "lang" in st.query_params else st.session_state.get("language", "en")
    pages = _pages(Words(language))
    page = st.navigation(list(pages.values()), position="top")
    name = next(name for name, candidate in pages.items() if candidate is page)
    st.session_state["arrived"] = st.session_state.get("page", name) != name
    st.session_state["page"] = name
    if language != address.language():
        address.write({**query, "lang": language})
    st.session_state["language"] = language
    style("app.css")
    with st.container(key="chrome"):
        send_scripts()
        _language_menu(language)
    page.run()


def require_app() -> None:
    """On a freshly started server, Streamlit runs a deep link's file in pages/ and skips app.py.

    Declaring the pages turns that behaviour off, and the rerun then starts from app.py.
    """
    if "app_has_run" not in st.session_state:
        st.navigation(list(_pages(Words(address.language())).values()), position="top")
        st.rerun()


def _pages(words: Words) -> dict[str, Page]:
    return {
        name: st.Page(script_of(name), title=words(f"page.{name}"), default=name == "home") for name in PAGES
    }


def _language_menu(language: str) -> None:
    def choose() -> None:
        address.change({"lang": st.session_state["language_menu"]})

    st.menu_button(
        languages()[language],
        list(languages()),
        format_func=languages().__getitem__,
        key="language_menu",
        on_click=choose,
        type="tertiary",
        icon=":material/language:",
    )

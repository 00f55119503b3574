"""The pages, the bar that leads to them, and what every page has: styles, scripts and the language."""

import gc
from functools import cache
from pathlib import Path

import streamlit as st

from logit_lab import views
from logit_lab.dashboard import address, kept_visit, widgets
from logit_lab.dashboard.stage_host import browser_part, send_scripts
from logit_lab.dashboard.your_data import browser_copy, session
from logit_lab.engine.words import Words, languages
from logit_lab.state.visit import SetKeys

PAGES = ("home", "practice", *views.PAGES, "your_data", "lecture")

# By default a class sets off a full collection every few seconds, and each stops everyone for 0.3 s.
gc.set_threshold(5000)

_chrome = browser_part("private")


@cache
def asset(name: str) -> str:
    return (Path(__file__).parent / name).read_text(encoding="utf-8")


def style(name: str) -> None:
    st.html(f"<style>{asset(name)}</style>")


def script_of(name: str) -> str:
    return f"pages/{name}.py"


def run() -> None:
    st.set_page_config(page_icon=asset("../web/icon.svg"), layout="wide", initial_sidebar_state="collapsed")
    st.session_state["app_has_run"] = True
    query, language = address.browser_query(), address.likely_language()
    pages = _pages(Words(language))
    page = st.navigation(list(pages.values()), position="top")
    address.arrive(next(name for name, candidate in pages.items() if candidate is page), query)
    if language != address.language():
        address.rerun()
    style("app.css")
    chrome = st.container(key="chrome")
    with chrome:
        send_scripts()
        # Its trigger runs the app again, which a new server process needs.
        _chrome(
            key="chrome_script", data=Words(language)("note.offline"), on_reconnected_change=widgets.renew
        )
        _language_menu(language)
    session.catch_up(Words(language))
    st.session_state["arrived"] = True
    page.run()
    with chrome:
        browser_copy.draw()
        kept_visit.draw()
    address.publish()


def require_app(page: str) -> None:
    """On a freshly started server, Streamlit runs a deep link's file in pages/ and skips the main script.

    Declaring the pages turns that behaviour off, and the rerun then starts from the main script.
    """
    if "app_has_run" not in st.session_state:
        st.navigation(list(_pages(Words(address.likely_language())).values()), position="top")
        st.rerun()
    if not st.session_state.pop("arrived", False):  # AppTest skips the main script after the first page.
        address.arrive(page, address.browser_query())
        session.catch_up(Words(address.language()))


def _pages(words: Words) -> dict[str, st.Page]:
    return {
        name: st.Page(script_of(name), title=words(f"page.{name}"), default=name == "home") for name in PAGES
    }


def _language_menu(language: str) -> None:
    def choose() -> None:
        address.dispatch(SetKeys({"lang": st.session_state["language_menu"]}))

    st.menu_button(
        languages()[language],
        list(languages()),
        format_func=languages().__getitem__,
        key="language_menu",
        on_click=choose,
        type="tertiary",
        icon=":material/language:",
    )

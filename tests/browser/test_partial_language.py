"""A language of which a part of one file is translated works everywhere."""

import gzip
import shutil
from urllib.request import Request, urlopen

import pytest

from benchmarks.servers import ROOT, serve
from logit_lab.engine.words import templates
from logit_lab.room import page as phone_page
from tests.browser.room import button, choose, click_to, expect, join, open_room, own_lecture_at
from tests.browser.stage import open_stage, query
from tests.films import film_request

ROOM = 'phase.vote = "Decida e toque."\njoin.button = "Entrar"\n'


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("partial")
    for name in (".streamlit", "content", "core", "data", "logit_lab", "pages"):
        shutil.copytree(ROOT / name, folder / name)
    for name in ("app.py", "dashboard_only.py"):
        shutil.copy(ROOT / name, folder)
    (folder / "content/pt-BR").mkdir()
    (folder / "content/pt-BR/room.toml").write_text(ROOM)
    with serve(folder=folder) as running:
        yield running.url


def test_the_dashboard_practice_and_a_lecture_are_in_english(page):
    open_stage(page, "/binary?view=function")
    page.get_by_role("button", name="English").click()
    page.get_by_text("pt-BR").click()
    expect(page.locator("html")).to_have_attribute("lang", "pt-BR")
    page.wait_for_url(lambda _: query(page).get("lang") == "pt-BR", wait_until="commit")
    expect(page.get_by_role("heading", level=1)).to_have_text(
        film_request("binary/function").words.plain("question")
    )
    page.goto("/practice?lang=pt-BR")
    expect(page.get_by_test_id("practice")).to_contain_text("0 of")
    page.goto("/lecture?lang=pt-BR")
    expect(page.get_by_test_id("question")).not_to_be_empty()
    expect(button(page, "Open a room")).to_be_visible()
    assert query(page)["lang"] == "pt-BR"


def test_a_phone_votes_in_both_languages_at_once(open_page):
    projector = own_lecture_at(open_page(), "rate")
    phone = join(open_page, open_room(projector).partition("?")[0], locale="pt-BR")
    click_to(projector, projector, "vote")
    expect(phone.locator("#instruction")).to_have_text("Decida e toque.")
    phone.wait_for_selector("[data-testid=stage][data-revision]")
    choose(phone, 0)
    expect(phone.get_by_test_id("receipt")).to_have_text(templates("en", "room")["counted"])


@pytest.mark.parametrize(
    ("locale", "search", "language"),
    [
        ("en-US", "?lang=pt-BR", "pt-BR"),
        ("en-US", "?lang=pt-br", "pt-BR"),
        ("pt", "", "pt-BR"),
        ("pt-PT", "", "pt-BR"),
        ("zh-CN", "", "zh"),
        ("de-DE", "?lang=constructor", "en"),
    ],
)
def test_a_phone_finds_its_language(open_page, locale, search, language):
    phone = open_page(locale=locale)
    phone.goto(f"/room/{search}")
    expect(phone.locator("#language")).to_have_value(language)
    expect(phone.locator("#code-label")).not_to_be_empty()


def test_a_language_picked_in_the_phones_menu_is_kept(page):
    page.goto("/room/")
    page.locator("#language").select_option("pt-BR")
    expect(page.locator("#enter")).to_have_text("Entrar")
    page.reload()
    expect(page.locator("#enter")).to_have_text("Entrar")
    expect(page.locator("#code-label")).to_have_text(templates("en", "room")["join.label"])


def test_the_phones_page_grows_by_the_translation_alone(server):
    with urlopen(Request(f"{server}/room/", headers={"Accept-Encoding": "gzip"})) as answer:
        grown = len(gzip.decompress(answer.read())) - len(gzip.decompress(phone_page.page()))
    assert 0 < grown < len(ROOM) + 50

"""Helpers that open a room as a lecturer does, and use it as a student does."""

import json
from contextlib import ExitStack, contextmanager

import pytest

from benchmarks.servers import free_port, serve
from tests.rooms import LECTURE

expect = pytest.importorskip("playwright.sync_api", reason="needs the development extras: .[dev]").expect

PHONE = {"width": 390, "height": 844, "has_touch": True}


class Mortal:
    """A server that can be killed, and started again at the same address."""

    def __init__(self, running, folder):
        self.running, self.folder, self.port = running, folder, free_port()
        self.start()

    def start(self, disk="first", **options):
        environment = {"LOGIT_LAB_DATABASE": f"sqlite:///{self.folder / disk}"}
        self.url = self.running.enter_context(serve(port=self.port, environment=environment, **options)).url

    def kill(self):
        self.running.close()


@contextmanager
def mortal_in(folder):
    with ExitStack() as running:
        yield Mortal(running, folder)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def click_to(window, projector, phase):
    window.keyboard.press("PageDown")
    expect(projector.locator(".projector .slide")).to_have_attribute("data-phase", phase)


def presenter_of(projector):
    with projector.expect_popup() as opened:
        projector.keyboard.press("s")
    return opened.value


def own_lecture_at(page, moment, source=LECTURE):
    kept = json.dumps({"version": 1, "source": source, "inUse": True})
    page.add_init_script(f"if (opener === null) localStorage['logit-lab:lecture'] ??= {json.dumps(kept)}")
    page.goto(f"/lecture?lecture=own&moment={moment}")
    page.get_by_test_id("question").wait_for()
    return page


def open_room(projector):
    """Gives the room's address."""
    button(projector, "Open a room").click()
    agree, link = button(projector, "Open the room"), projector.get_by_test_id("join-link")
    agree.or_(link).wait_for()
    if agree.count():
        agree.click()
    return link.get_attribute("href")


def join(open_page, link, **options):
    phone = open_page(**PHONE, **options)
    phone.goto(link)
    expect(phone.get_by_test_id("question")).not_to_be_empty()
    return phone


def counted(phone):
    expect(phone.get_by_test_id("receipt")).to_contain_text("✓")


def choose(phone, choice):
    phone.get_by_test_id("choice").nth(choice).tap()
    counted(phone)


def chosen(phone):
    return phone.locator("[data-testid=choice][aria-pressed=true] .letter")

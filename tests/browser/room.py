"""Helpers that open a room as a lecturer does, and use it as a student does."""

import json

import pytest

from tests.rooms import LECTURE

expect = pytest.importorskip("playwright.sync_api", reason="needs the development extras: .[dev]").expect

PHONE = {"width": 390, "height": 844, "has_touch": True}


def own_lecture_at(page, moment):
    kept = json.dumps({"version": 1, "source": LECTURE, "inUse": True})
    page.add_init_script(
        f"if (opener === null) localStorage.setItem('logit-lab:lecture', {json.dumps(kept)})"
    )
    page.goto(f"/lecture?lecture=own&moment={moment}")
    page.get_by_test_id("question").wait_for()
    return page


def open_room(projector):
    """Gives the room's address."""
    projector.get_by_role("button", name="Open a room").click()
    return projector.get_by_test_id("join-link").get_attribute("href")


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

"""A live room on one process: phones join, follow and answer, and the projector draws 500 lines."""

import asyncio
import os
import secrets
import tempfile
import time
from argparse import ArgumentParser
from base64 import b64encode
from collections.abc import Coroutine
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
import psutil
from playwright.sync_api import Browser, Request

from benchmarks.browser import STAGE, chromium, new_visitor
from benchmarks.phones import PATIENCE_SECONDS, Audience, Connection
from benchmarks.report import milliseconds, print_table
from benchmarks.servers import STREAMLIT, Server, serve
from logit_lab.lecture.built_in import NAMES, built_in
from logit_lab.lecture.container import lecture_of_pages
from logit_lab.lecture.deck import slide
from logit_lab.room.limits import make_room_for_connections

CLASS = 500
MOVES = 4
LECTURE = built_in(NAMES[0], "en")
PICTURED = [index for index, moment in enumerate(LECTURE.moments) if moment.view]
ASKED = next(index for index in PICTURED if LECTURE.moments[index].choices)
DRAWN = next(moment for moment in LECTURE.moments if moment.is_drawn)

MEASURES = {
    "join": "500 phones join within 10 s, each until it has its film",
    "500": "From a click to the last of 500 having the film",
    "1000": "The same, of 1,000",
    "slide": "From a click to the last of 500 having a page of slides, of 100 kB",
    "answers": "500 answers within 2 s",
    "memory": "Memory added by 1,000 phones",
    "load": "A phone's first load: until it can vote, and in all",
    "frames": "The projector with 500 lines",
}


def place(index: int) -> dict[str, str]:
    return {"edition": LECTURE.edition, "moment": LECTURE.moments[index].id}


async def lesson(server: Server) -> dict[str, str]:
    key, lecturer, process = secrets.token_hex(16), Connection(server.url), psutil.Process(server.pid)
    code = (await lecturer.post("open", key=key, lecture=NAMES[0], **place(PICTURED[0])))["code"]
    audience, unseen = Audience(server.url, code), iter(i for i in PICTURED[1:] if i != ASKED)

    async def move(index: int, step: int = 0) -> float:
        audience.expect_a_move()
        started = time.monotonic()
        await lecturer.post(f"{code}/move", key=key, step=step, **place(index))
        return await audience.last_to_show() - started

    async def moves() -> str:
        """Each is to a film that the server has yet to make."""
        times, before = [], sum(process.cpu_times()[:2])
        for _, index in zip(range(MOVES), unseen, strict=False):
            await asyncio.sleep(1)
            times.append(await move(index))
        figures = float(np.median(times)), max(times), (sum(process.cpu_times()[:2]) - before) / len(times)
        return "Median {}, worst {}; {} of the server's processor".format(*map(milliseconds, figures))

    async def shown() -> tuple[int, float]:
        """As the projector follows the tally."""
        version, count, deadline = 0, 0, time.monotonic() + PATIENCE_SECONDS
        while count < CLASS and time.monotonic() < deadline:
            await asyncio.sleep(0.1)
            tally = await lecturer.post(f"{code}/tally", key=key, since=version, hold=5)
            version, count = tally["version"], sum(tally["rounds"][0])
        return count, time.monotonic()

    await audience.grow(1, 0)
    at_first = process.memory_info().rss
    waits = await audience.grow(CLASS - 1, 10)
    found = {"join": f"{audience.errors.total()} errors, p95 {milliseconds(float(np.percentile(waits, 95)))}"}
    found["500"] = await moves()
    await move(ASKED, [step["phase"] for step in slide(LECTURE.moments[ASKED], "en")["steps"]].index("vote"))
    sent, (count, seen) = await asyncio.gather(audience.answer([i % 2 for i in range(CLASS)], 2), shown())
    found["answers"] = f"{count} counted, shown {milliseconds(seen - sent)} after the last"
    await audience.grow(CLASS, 5)
    found["1000"] = await moves()
    found["memory"] = f"{(process.memory_info().rss - at_first) / 1e6:.0f} MB"
    audience.leave()
    if audience.errors:
        print(f"Errors: {dict(audience.errors)}")
    return found | {"slide": await on_slides(server)}


async def on_slides(server: Server) -> str:
    """The server never looks into a page, so noise of a photograph's size stands for one."""
    lecture, key, lecturer = (
        lecture_of_pages("a.pdf", 1 + MOVES),
        secrets.token_hex(16),
        Connection(server.url),
    )
    places = [{"edition": lecture.edition, "moment": moment.id, "key": key} for moment in lecture.moments]
    code = (await lecturer.post("open", source=lecture.source.decode(), **places[0]))["code"]
    audience, times = Audience(server.url, code), []
    for at in places:
        page = b64encode(b"\xff\xd8\xff" + os.urandom(100_000)).decode()
        await asyncio.sleep(1)
        audience.expect_a_move()
        started = time.monotonic()
        await lecturer.post(f"{code}/move", page=page, pageText="A line of text. " * 20, **at)
        if audience.phones:
            times.append(await audience.last_to_show() - started)
        else:
            await audience.grow(CLASS, 5)
    audience.leave()
    figures = map(milliseconds, (float(np.median(times)), max(times)))
    return "Median {}, worst {}; {} errors".format(*figures, audience.errors.total())


async def draw_lines(server: Server, code: str, box: list[float]) -> None:
    audience = Audience(server.url, code)
    await audience.grow(CLASS, 2)
    corner, size = np.array(box[::2]), np.subtract(box[1::2], box[::2])
    ends = corner + size * np.random.default_rng(0).normal([[0.2, 0.8], [0.8, 0.2]], 0.15, (CLASS, 2, 2))
    await audience.answer(ends.reshape(CLASS, 4).tolist(), 1)
    audience.leave()


def in_browsers(browser: Browser, server: Server) -> tuple[dict[str, str], dict[str, str]]:
    """The figures, and their baselines."""
    with new_visitor(browser) as projector:
        projector.goto(f"{server.url}/lecture?moment={DRAWN.id}")
        projector.get_by_role("button", name="Open a room").click()
        link = projector.get_by_test_id("join-link").get_attribute("href") or ""
        while not projector.get_by_test_id("answered").count():
            projector.keyboard.press("PageDown")
        light, whole = first_load(browser, link)

        box = DRAWN.request(DRAWN.asked, "en").result().film.values["plane_box"]
        apart(draw_lines(server, link.rpartition("/")[2], list(box)))
        projector.locator(f"[data-testid=answered]:text-is('{CLASS}')").wait_for()
        projector.keyboard.press("PageDown")
        projector.locator(f"[data-testid=reading]:has-text('{CLASS} lines')").wait_for()
        idle = projector.evaluate("stopwatch.idleRate(1)")
        projector.keyboard.press("PageDown")
        playing = projector.evaluate("stopwatch.playingRate(2)")
    dashboard = first_load(browser, f"{server.url}/lecture?moment={DRAWN.id}")[1]
    return (
        {"load": f"{light:.0f} kB, and {whole:.0f} kB", "frames": f"{playing:.0f} frames/s"},
        {"load": f"The dashboard's files: {dashboard:,.0f} kB", "frames": f"At rest: {idle:.0f} frames/s"},
    )


def first_load(browser: Browser, url: str) -> tuple[float, float]:
    """Kilobytes with headers: without the picture's scripts and film, and with them."""
    with new_visitor(browser) as page:
        finished: list[Request] = []
        page.on("requestfinished", lambda request: finished.append(request))
        page.goto(url)
        page.wait_for_selector(STAGE)
        sizes = [(r.url, r.sizes()["responseBodySize"] + r.sizes()["responseHeadersSize"]) for r in finished]
    light = sum(size for url, size in sizes if "/scripts?" not in url and "/film?" not in url)
    return light / 1000, sum(size for _, size in sizes) / 1000


def apart(work: Coroutine[Any, Any, None]) -> None:
    """Playwright has this thread's event loop."""
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, work).result()


def main() -> None:
    ArgumentParser(description=__doc__).parse_args()
    make_room_for_connections()
    print(
        f"Load average at the start: {psutil.getloadavg()[0]:.1f}, on {os.cpu_count()} cores.\n", flush=True
    )
    with serve((*STREAMLIT, "benchmarks/room_floor.py")) as empty:
        floor = asyncio.run(lesson(empty))
    with (
        tempfile.TemporaryDirectory() as folder,
        serve(environment={"LOGIT_LAB_DATABASE": f"sqlite:///{folder}/rooms.sqlite"}) as server,
    ):
        found = asyncio.run(lesson(server))
        with chromium() as browser:
            drawn, baselines = in_browsers(browser, server)
    rows = ((text, (found | drawn)[name], (floor | baselines)[name]) for name, text in MEASURES.items())
    print_table(("Measure", "Measured", "Baseline"), rows)


if __name__ == "__main__":
    main()

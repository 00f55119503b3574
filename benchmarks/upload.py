"""Homework night: many visitors upload at once, while a bystander moves a slider."""

import asyncio
import io
import time
from argparse import ArgumentParser
from collections import Counter
from contextlib import AsyncExitStack
from itertools import count
from random import Random

import numpy as np
import psutil

from benchmarks.report import milliseconds, print_row, print_table
from benchmarks.servers import Server, serve
from benchmarks.tab import Tab, new_tab

# Visitors, rows, features, and the seconds over which they arrive.
CROWDS = {"ordinary": (60, 14_500, 20, 30), "largest": (8, 200_000, 24, 2)}
PATIENCE_SECONDS = 300


def invented_csv(rows: int, features: int, seed: int) -> bytes:
    """Four digits, or whole numbers where only those fit into the limit on a file's size."""
    random, is_large = np.random.default_rng(seed), rows * features > 2e6
    X = random.integers(0, 1000, (rows, features)) if is_large else random.normal(size=(rows, features))
    y = (X - X.mean()) / X.std() @ random.normal(size=features) / features**0.5 + random.logistic(
        size=rows
    ) > 0
    header, file = ",".join([*(f"x{j}" for j in range(features)), "y"]), io.BytesIO()
    np.savetxt(file, np.column_stack([X, y]), "%.4g", ",", header=header, comments="")
    return file.getvalue()


async def watch_memory(server: Server, megabytes: list[float]) -> None:
    process = psutil.Process(server.pid)
    while True:
        megabytes.append(process.memory_info().rss / 1e6)
        await asyncio.sleep(0.005)


async def bystand(url: str, times: list[float], moves: int | None = None) -> None:
    random = Random(len(times))
    async with new_tab(url, PATIENCE_SECONDS) as tab:
        await tab.open(f"/binary?seed={random.randrange(9999) if moves else 0}")
        for _ in range(moves) if moves else count():
            slider, started = random.choice(tab.sliders), time.perf_counter()
            nearby = [s for s in (slider.stop - 1, slider.stop + 1) if 0 <= s < len(slider.values)]
            await tab.move(slider, random.choice(nearby))
            times.append(time.perf_counter() - started)
            await asyncio.sleep(0.5)


async def upload(tab: Tab, content: bytes, delay: float) -> tuple[str, float]:
    await asyncio.sleep(delay)
    await tab.open("/your_data")
    started = time.perf_counter()
    await tab.upload("homework.csv", content)
    outcome = "served" if "page_link" in tab.drawn else "told" if "alert" in tab.drawn else "ignored"
    return outcome, time.perf_counter() - started


async def night(server: Server, crowd: str, linger: float) -> tuple[object, ...]:
    visitors, rows, features, arrival = CROWDS[crowd]
    files = [invented_csv(rows, features, seed) for seed in range(visitors)]
    alone: list[float] = []
    crowded: list[float] = []
    memory: list[float] = []
    await bystand(server.url, alone, moves=15)
    watcher = asyncio.create_task(watch_memory(server, memory))
    bystander = asyncio.create_task(bystand(server.url, crowded))
    async with AsyncExitStack() as present:
        tabs = [await present.enter_async_context(new_tab(server.url, PATIENCE_SECONDS)) for _ in files]
        results = await asyncio.gather(*map(upload, tabs, files, np.linspace(0, arrival, visitors)))
        if bystander.done():
            bystander.result()
        bystander.cancel()
    await asyncio.sleep(linger)
    watcher.cancel()
    outcomes = ", ".join(f"{n} {name}" for name, n in Counter(outcome for outcome, _ in results).items())
    return (
        f"{visitors} × {len(files[0]) / 1e6:.1f} MB",
        outcomes,
        f"{max(seconds for _, seconds in results):.0f} s",
        *(milliseconds(float(np.percentile(times, 95))) for times in (alone, crowded)),
        milliseconds(max(crowded)),
        *(f"{megabytes:.0f} MB" for megabytes in (memory[0], max(memory), memory[-1])),
    )


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--crowds", nargs="+", choices=CROWDS, default=list(CROWDS))
    parser.add_argument("--linger", type=float, default=125, help="seconds to watch after all have left")
    arguments = parser.parse_args()
    headings = ("Uploads", "Outcome", "Longest wait", "Bystander's p95 alone", "and meanwhile")
    print_table((*headings, "Its worst", "Memory at rest", "Peak", "Afterwards"))
    for crowd in arguments.crowds:
        with serve() as server:
            print_row(*asyncio.run(night(server, crowd, arguments.linger)))


if __name__ == "__main__":
    main()

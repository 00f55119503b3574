"""How reading and fitting a visitor's table grow with its size, and what that costs a real server.

Run it with `python -m benchmarks.upload`. It needs Linux, Chromium and the development extras.
"""

import io
import re
import shutil
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from playwright.sync_api import Page, sync_playwright

from benchmarks.servers import serve
from logit_lab.analysis.statistics import analyse
from logit_lab.data import read_dataset

SMALL, LARGE, FEATURES = 10_000, 100_000, 20
# Rows, features and classes. After the first two come the corners of what the page will read and fit.
UPLOADS = ((SMALL, FEATURES, 2), (LARGE, FEATURES, 2), (200_000, 24, 2), (24_000, 200, 2), (100_000, 2, 7))
REPEATS = 3
PATIENCE_MS = 120_000


def invented_csv(rows: int, features: int, classes: int) -> bytes:
    """Whole numbers, so that the most cells fit into the limit on a file's size."""
    random = np.random.default_rng(0)
    X = random.integers(0, 1000 if rows * features < 3e6 else 100, (rows, features))
    scores = (X - X.mean()) / X.std() @ random.normal(size=(features, classes)) / features**0.5
    y = (scores + random.gumbel(size=scores.shape)).argmax(axis=1)
    header, file = ",".join([*(f"x{j}" for j in range(features)), "y"]), io.BytesIO()
    np.savetxt(file, np.column_stack([X, y]), "%d", ",", header=header, comments="")
    return file.getvalue()


def cost(job: Callable[[], object]) -> tuple[float, float]:
    """The best time in seconds, and the peak of Python's and NumPy's memory in MB."""
    times = []
    for _ in range(REPEATS):
        started = time.perf_counter()
        job()
        times.append(time.perf_counter() - started)
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return min(times), peak / 1e6


def growth() -> None:
    files = [invented_csv(rows, FEATURES, 2) for rows in (SMALL, LARGE)]
    jobs: dict[str, list[Callable[[], object]]] = {
        "read": [partial(read_dataset, file) for file in files],
        "fit": [partial(analyse, read_dataset(file)) for file in files],
    }
    print(f"From {SMALL:,} to {LARGE:,} rows of {FEATURES} features; linear growth is ×{LARGE // SMALL}")
    for name, pair in jobs.items():
        (time_1, memory_1), (time_2, memory_2) = map(cost, pair)
        print(
            f"  {name:4}  {time_1:.2f} s to {time_2:.2f} s (×{time_2 / time_1:.1f}),"
            f"  {memory_1:.0f} MB to {memory_2:.0f} MB (×{memory_2 / memory_1:.1f})"
        )


def peak_megabytes(pid: int) -> float:
    """The kernel's own high-water mark, which cannot miss a short peak as sampling could."""
    return int(re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) * 1024 / 1e6


def upload(page: Page, path: Path, rows: int) -> float:
    started = time.perf_counter()
    page.set_input_files("input[type=file]", path)
    page.get_by_text(f"The fit on all {rows:,} rows").wait_for(timeout=PATIENCE_MS)
    return time.perf_counter() - started


def server_memory() -> None:
    with sync_playwright() as playwright, TemporaryDirectory() as folder, serve() as server:
        chromium = shutil.which("chromium")
        page = playwright.chromium.launch(
            executable_path=chromium, args=["--disable-background-networking"]
        ).new_page()
        page.goto(f"{server.url}/your_data")
        page.wait_for_selector("[data-revision]", timeout=PATIENCE_MS)
        print(f"One visitor's uploads in turn. The server starts at {peak_megabytes(server.pid):.0f} MB")
        for rows, features, classes in UPLOADS:
            path = Path(folder) / f"{rows}x{features}.csv"
            size = path.write_bytes(invented_csv(rows, features, classes))
            seconds = upload(page, path, rows)
            print(
                f"  {rows:7,} rows, {features:3} features, {classes} classes ({size / 1e6:4.1f} MB):"
                f" {seconds:4.1f} s, peak so far {peak_megabytes(server.pid):.0f} MB"
            )


if __name__ == "__main__":
    growth()
    server_memory()

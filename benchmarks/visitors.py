"""A class on one server: simulated visitors arrive within ten seconds, and each keeps moving a slider."""

import asyncio
import time
from argparse import ArgumentParser, Namespace
from collections import Counter

import numpy as np
import psutil

from benchmarks.audience import ARRIVAL_SECONDS, Audience, Record
from benchmarks.floor import serve_floor
from benchmarks.report import DEFAULT_VIEWS, milliseconds, parser_with_views, path_of, print_row, print_table
from benchmarks.servers import Server, serve
from benchmarks.tab import STAGE

UPLOADING_SHARE = 0.1


def megabytes(server: Server) -> float:
    """Resident memory."""
    return psutil.Process(server.pid).memory_info().rss / 1e6


def processor_seconds(server: Server) -> float:
    return sum(psutil.Process(server.pid).cpu_times()[:2])


def percentiles(times: list[float]) -> list[str]:
    """The median and p95."""
    return [milliseconds(seconds) for seconds in np.percentile(times, (50, 95))] if times else ["", ""]


async def lesson(name: str, server: Server, audience: Audience, arguments: Namespace) -> Counter[str]:
    await audience.warm_up()
    started, used, peak = time.monotonic(), processor_seconds(server), 0.0
    attending = asyncio.create_task(audience.attend(arguments.visitors, ARRIVAL_SECONDS + arguments.seconds))
    while not attending.done():
        await asyncio.wait([attending], timeout=0.25)
        peak = max(peak, megabytes(server))
    await attending
    record, used = audience.record, processor_seconds(server) - used
    print_row(
        name,
        record.errors.total(),
        f"{len(record.moves):,} ({record.new_settings:,})",
        *percentiles(record.moves),
        percentiles(record.arrivals)[1],
        f"{used / (time.monotonic() - started):.0%}",
        milliseconds(used / max(1, len(record.moves))),
        f"{record.previews['films']:,} in {record.previews['answered']:,} calls",
        f"{record.previews['refused']:,}",
        f"{peak:.0f} MB",
    )
    return record.errors


async def compare(app: Server, empty: Server, arguments: Namespace) -> Counter[str]:
    floor, audience = audiences(app, empty, arguments)
    audience.sweeps = arguments.sweep
    times = ("Median", "p95", "Arrival p95", "Of one core", "For each move")
    print_table(("Server", "Errors", "Moves (new)", *times, "Previews", "Calls refused", "Peak memory"))
    return await lesson("floor", empty, floor, arguments) + await lesson(
        "Logit Lab", app, audience, arguments
    )


async def soak(app: Server, empty: Server, arguments: Namespace) -> Counter[str]:
    """The floor has as many visitors at the same time, to show what Streamlit itself keeps."""
    floor, audience = audiences(app, empty, arguments)
    floor.stay = audience.stay = arguments.stay
    audience.uploading = UPLOADING_SHARE
    await asyncio.gather(floor.warm_up(), audience.warm_up())
    print_table(
        ("Minute", "Memory", "Floor's memory", "Arrivals", "Uploads", "Moves", "Median", "p95", "Errors")
    )
    attending = asyncio.gather(
        *(a.attend(arguments.visitors, 60 * arguments.soak) for a in (floor, audience))
    )
    errors: Counter[str] = Counter()
    for minute in range(1, arguments.soak + 1):
        await (asyncio.sleep(60) if minute < arguments.soak else attending)
        record, audience.record = audience.record, Record()
        errors += record.errors
        memory = (f"{megabytes(server):.0f} MB" for server in (app, empty))
        counts = map(len, (record.arrivals, record.uploads, record.moves))
        print_row(minute, *memory, *counts, *percentiles(record.moves), record.errors.total())
    return errors + floor.record.errors


def audiences(app: Server, empty: Server, arguments: Namespace) -> tuple[Audience, Audience]:
    return (
        Audience(empty.url, ["/"], "text", arguments.every),
        Audience(app.url, [path_of(view) for view in arguments.views], STAGE, arguments.every),
    )


def command_line() -> ArgumentParser:
    parser = parser_with_views(__doc__, DEFAULT_VIEWS)
    parser.add_argument("--visitors", type=int, default=100)
    parser.add_argument("--sweep", action="store_true", help="hold the slider for a second first")
    parser.add_argument("--every", type=float, default=5, help="seconds between one visitor's moves")
    parser.add_argument("--seconds", type=float, default=50, help="for each server, once all have arrived")
    parser.add_argument(
        "--soak", type=int, nargs="?", const=20, metavar="MINUTES", help="visitors come, go and upload"
    )
    parser.add_argument("--stay", type=float, default=120, help="mean seconds of one visit in a soak")
    return parser


def main() -> None:
    arguments = command_line().parse_args()
    with serve() as app, serve_floor() as empty:
        errors = asyncio.run((soak if arguments.soak else compare)(app, empty, arguments))
    if errors:
        raise SystemExit("\n".join(f"{count} × {error}" for error, count in errors.most_common(10)))


if __name__ == "__main__":
    main()

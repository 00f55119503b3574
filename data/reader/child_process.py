"""Runs a native parser in a process of its own, within limits of time and memory.

Such parsers abort or crash on a file that is too large or damaged, which must not end the server.
"""

import json
import subprocess
import sys
import threading
import time
from collections.abc import Generator
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

from ..messages import DataError, Message
from .limits import MAX_TEXT_MB, MAX_WORKBOOK_MEMORY_MB, MAX_WORKBOOK_SECONDS, MEGABYTE

Lines = Generator[Any, None, None]

_WATCH_SECONDS = 0.01
_TOO_LARGE = Message("workbook_too_large", limit=MAX_WORKBOOK_MEMORY_MB)


def run_worker(script: str, request: object, content: bytes, if_broken: Message) -> Lines:
    """Send one line of JSON and the file, and yield the lines of JSON that come back, as they come.

    Closing the generator ends the process.
    """
    command = [sys.executable, "-P", str(Path(__file__).with_name(script))]
    pipe, passed_limits = subprocess.PIPE, list[Message]()
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe) as worker:
        assert worker.stdin and worker.stdout and worker.stderr
        try:
            _limit_allocations(worker.pid)
            threading.Thread(target=_watch, args=(worker, passed_limits), daemon=True).start()
            with suppress(OSError), worker.stdin:  # if it has died already, its exit code tells why
                worker.stdin.writelines([json.dumps(request).encode(), b"\n", content])
            room = MAX_TEXT_MB * MEGABYTE
            while (line := worker.stdout.readline(room)).endswith(b"\n"):
                room -= len(line)
                yield json.loads(line)
            if len(line) == room:
                raise DataError(Message("too_much_text", limit=MAX_TEXT_MB))
            errors = worker.stderr.read()
            if worker.wait() == 0:
                return
        finally:
            worker.kill()
    if b"MemoryError" in errors or b"memory allocation" in errors:
        passed_limits.append(_TOO_LARGE)
    raise DataError(passed_limits[0] if passed_limits else if_broken)


def _limit_allocations(pid: int) -> None:
    if sys.platform == "linux":
        # A growing array reserves up to twice what it uses. What is really used is watched.
        worker, reserved = psutil.Process(pid), 2 * MAX_WORKBOOK_MEMORY_MB * MEGABYTE
        worker.rlimit(psutil.RLIMIT_DATA, (reserved, reserved))
        worker.rlimit(psutil.RLIMIT_CORE, (0, 0))  # a core dump would put the data on disk


def _watch(worker: "subprocess.Popen[bytes]", passed_limits: list[Message]) -> None:
    deadline = time.monotonic() + MAX_WORKBOOK_SECONDS
    with suppress(psutil.NoSuchProcess):
        while worker.poll() is None and not passed_limits:
            if time.monotonic() > deadline:
                passed_limits.append(Message("workbook_too_slow", limit=MAX_WORKBOOK_SECONDS))
            elif psutil.Process(worker.pid).memory_info().rss > MAX_WORKBOOK_MEMORY_MB * MEGABYTE:
                passed_limits.append(_TOO_LARGE)
            else:
                time.sleep(_WATCH_SECONDS)
    worker.kill()

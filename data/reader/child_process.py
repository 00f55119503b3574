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


def run_worker(
    script: str, request: object, content: bytes, if_broken: Message, memory_mb: int = 0, seconds: int = 0
) -> Lines:
    """Send one line of JSON and the file, and yield the lines of JSON that come back, as they come.

    Closing the generator ends the process. Without limits of its own it has a workbook's.
    """
    memory_mb, seconds = memory_mb or MAX_WORKBOOK_MEMORY_MB, seconds or MAX_WORKBOOK_SECONDS
    command = [sys.executable, "-P", str(Path(__file__).parent / script)]
    pipe, passed_limits = subprocess.PIPE, list[Message]()
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe) as worker:
        assert worker.stdin and worker.stdout and worker.stderr
        try:
            _limit_allocations(worker.pid, memory_mb)
            threading.Thread(
                target=_watch, args=(worker, memory_mb, seconds, passed_limits), daemon=True
            ).start()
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
        passed_limits.append(Message("workbook_too_large", limit=memory_mb))
    raise DataError(passed_limits[0] if passed_limits else if_broken)


def _limit_allocations(pid: int, memory_mb: int) -> None:
    if sys.platform == "linux":
        # A growing array reserves up to twice what it uses. What is really used is watched.
        worker, reserved = psutil.Process(pid), 2 * memory_mb * MEGABYTE
        worker.rlimit(psutil.RLIMIT_DATA, (reserved, reserved))
        worker.rlimit(psutil.RLIMIT_CORE, (0, 0))  # a core dump would put the data on disk


def _watch(
    worker: "subprocess.Popen[bytes]", memory_mb: int, seconds: int, passed_limits: list[Message]
) -> None:
    deadline = time.monotonic() + seconds
    with suppress(psutil.NoSuchProcess):
        while worker.poll() is None and not passed_limits:
            if time.monotonic() > deadline:
                passed_limits.append(Message("workbook_too_slow", limit=seconds))
            elif psutil.Process(worker.pid).memory_info().rss > memory_mb * MEGABYTE:
                passed_limits.append(Message("workbook_too_large", limit=memory_mb))
            else:
                time.sleep(_WATCH_SECONDS)
    worker.kill()

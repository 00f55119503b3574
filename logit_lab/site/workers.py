"""Runs tasks in other processes, which end with their caller and say nothing at Ctrl-C."""

import operator
import os
import signal
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from multiprocessing import TimeoutError as NotYet
from multiprocessing import active_children, get_context
from typing import TypeVar

from logit_lab.engine import work_queue
from logit_lab.export.output import CannotWrite

Result = TypeVar("Result")

# Each has its own copy of the app and its caches.
MOST_WORKERS = 6


def on_every_core(tasks: Sequence[Callable[[], Result]]) -> Iterator[Result]:
    """The results as they come. It reports its progress to `work_queue.watcher`."""
    # The workers' own threads would only crowd each other.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    others, deaf = set(active_children()), (signal.SIGINT, signal.SIG_IGN)
    # A terminal sends Ctrl-C to the workers too. They inherit this, so it holds even while they start.
    before = signal.signal(*deaf)
    try:
        pool = get_context("spawn").Pool(min(MOST_WORKERS, os.cpu_count() or 1), signal.signal, deaf)
    finally:
        signal.signal(signal.SIGINT, before)
    with pool:
        workers, results, done = set(active_children()) - others, pool.imap_unordered(operator.call, tasks), 0
        while done < len(tasks):
            # A pool would wait for ever for the task of a worker that was killed.
            if not all(worker.is_alive() for worker in workers):
                raise CannotWrite("A worker was ended, perhaps for lack of memory. Free some, and try again.")
            with suppress(NotYet):
                yield results.next(timeout=1)
                done += 1
            work_queue.watcher.get()(done / len(tasks))

"""A visitor's long job, in its own thread so that their page goes on answering. web/job.js follows it."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import nullcontext
from threading import Thread
from time import monotonic
from typing import Any

import streamlit as st

from logit_lab.dashboard import private
from logit_lab.engine import work_queue

Reply = dict[str, Any]

# A job that is this short is answered by the call that starts it.
FIRST_WAIT_SECONDS = 0.3
# A page that has stopped asking has been left. A hidden tab's timers may fire only once a minute.
UNASKED_SECONDS = 75
# An export holds all its films until it ends, so only a few run side by side. The others wait.
EXPORTS = work_queue.Line(places=4)


class Abandoned(Exception):
    """Nobody waits for the job any more."""


class Job:
    def __init__(self, work: Callable[[], Reply], line: work_queue.Line | None) -> None:
        self.session, self.asked_at, self.is_cancelled = private.session_id(), monotonic(), False
        # None until its turn has come.
        self.share: float | None = None
        self.outcome = Future[Reply]()
        Thread(target=self._run, args=(work, line), name="long-job", daemon=True).start()

    def _run(self, work: Callable[[], Reply], line: work_queue.Line | None) -> None:
        try:
            with nullcontext() if line is None else line.place(self._end_if_abandoned):
                self._advance(0)
                with work_queue.long_job(self._advance):
                    self.outcome.set_result(work())
        except Abandoned:
            # A page that was only cut off for a while then asks for the work again.
            self.outcome.set_result({"lost": True})
        except BaseException as error:
            self.outcome.set_exception(error)

    def _advance(self, share: float) -> None:
        self.share = share
        self._end_if_abandoned()

    def _end_if_abandoned(self) -> None:
        is_unasked = monotonic() - self.asked_at > UNASKED_SECONDS
        if self.is_cancelled or is_unasked or not private.is_connected(self.session):
            raise Abandoned


def start(work: Callable[[], Reply], line: work_queue.Line | None = None) -> Reply:
    """In place of this visitor's last job. `work` must not use Streamlit. It first waits in `line`."""
    cancel_job()
    st.session_state["job"] = job = Job(work, line)
    wait([job.outcome], FIRST_WAIT_SECONDS)
    return job_progress()


def job_progress() -> Reply:
    """What the work has returned or raised, or else how far it is."""
    if not (job := st.session_state.get("job")):
        return {"lost": True}
    if job.outcome.done():
        return st.session_state.pop("job").outcome.result()
    job.asked_at = monotonic()
    return {"working": True, "share": job.share}


def cancel_job() -> Reply:
    if job := st.session_state.pop("job", None):
        job.is_cancelled = True
    return {}

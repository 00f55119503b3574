"""Takes a file from lecture/web/slides.js in pieces, and gives back its lecture and pages as they are made.

Both wait in nameless temporary files, so only the one PDF that is being drawn is in memory.
"""

import json
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterator
from concurrent.futures import wait
from contextlib import closing, contextmanager
from tempfile import TemporaryFile
from threading import Lock
from time import monotonic
from typing import Any

import streamlit as st

from logit_lab.dashboard import address
from logit_lab.dashboard.job import Job
from logit_lab.engine import work_queue
from logit_lab.engine.cache import digest
from logit_lab.engine.words import Problem
from logit_lab.lecture import container, document, slides
from logit_lab.lecture.check import faults_of_pictures
from logit_lab.lecture.faults import BadLecture, fault, sentences
from logit_lab.your_data.memory.budget import Account
from logit_lab.your_data.workspace import BUDGET

Reply = dict[str, Any]

PIECE_BYTES = 1_000_000
# The player's calls wait behind each of these.
WAIT_SECONDS = 0.2

_drawing = work_queue.Line()


class Transfer:
    def __init__(self, key: str, name: str, size: int) -> None:
        self.key, self.size = key, size
        self.name, self.language = container.name_for_slides(name), address.language()
        # They are closed when the last reference goes, which may be the job's or the session's.
        self.received, self.made = TemporaryFile(), TemporaryFile()  # noqa: SIM115
        self.sent, self.lock = 0, Lock()
        self.job: Job | None = None

    def receive(self, piece: bytes) -> Reply:
        if not self.job:
            self.received.write(piece)
            if piece and self.received.tell() < self.size:
                return {"working": True}
            self.job = Job(self._open, None)
        self.job.asked_at = monotonic()
        is_done = not wait([self.job.outcome], WAIT_SECONDS).not_done
        with self.lock:
            self.made.seek(self.sent)
            parts = [json.loads(line) for line in self.made.readlines(PIECE_BYTES)]
            self.sent = self.made.tell()
        if parts or not is_done:
            return {"working": True, "parts": parts, "share": self.job.share}
        end_file(self.key)
        return self.job.outcome.result()

    def _give(self, part: Reply) -> None:
        with self.lock:
            self.made.seek(0, 2)
            self.made.write(f"{json.dumps(part)}\n".encode())

    def _open(self) -> Reply:
        found = container.contents(self.received, for_editing=True)
        lecture, reply, problems = found.lecture, dict[str, Any](), list[Problem]()
        if found.pdf:
            reply["id"], count = self._draw(found.pdf, is_zipped=bool(lecture))
            lecture = lecture or container.lecture_of_pages(self.name, count)
            problems += slides.absent_pages(lecture, count)
        assert lecture
        problems += faults_of_pictures(lecture, self.language)
        if lecture.slides and not found.pdf:
            problems.insert(0, fault("slides.absent", name=lecture.slides))
        remarks = sentences(problems, self.language)
        return reply | {"name": lecture.slides, "source": lecture.source.decode(), "remarks": remarks}

    def _draw(self, read: Callable[[], bytes], is_zipped: bool) -> tuple[str, int]:
        """The PDF's digest, and how many pages it has."""

        def end_if_abandoned() -> None:
            work_queue.watcher.get()(0)

        with _drawing.place(end_if_abandoned), _memory(self.size + slides.MEMORY_MB * 2**20):
            with closing(slides.pages(pdf := read())) as pages:
                for page in pages:
                    self._give(vars(page))
                    end_if_abandoned()
            # The browser has only the zip that it came in.
            for start in range(0, len(pdf) if is_zipped else 0, PIECE_BYTES):
                self._give({"pdf": b64encode(pdf[start : start + PIECE_BYTES]).decode()})
            return digest(pdf), page.count


@contextmanager
def _memory(size: int) -> Iterator[None]:
    if not BUDGET.grant(account := Account(), size, 0):
        raise BadLecture(fault("slides.no_memory"))
    try:
        yield
    finally:
        BUDGET.remove(account)


def begin_file(transfer: str, name: str, size: int) -> Reply:
    """In place of this visitor's last one."""
    if last := st.session_state.get("transfer"):
        end_file(last.key)
    container.check_size(size)
    st.session_state["transfer"] = Transfer(transfer, name, size)
    return {"working": True}


def continue_file(transfer: str, piece: str) -> Reply:
    """Past the file's end the pieces are empty."""
    if not (held := st.session_state.get("transfer")):
        return {"lost": True}
    return held.receive(b64decode(piece)) if held.key == transfer else {"faults": []}


def end_file(transfer: str) -> Reply:
    if (held := st.session_state.get("transfer")) and held.key == transfer:
        del st.session_state["transfer"]
        if held.job:
            held.job.is_cancelled = True
    return {}


def slides_name(source: str) -> Reply:
    return {"name": document.parse(source.encode()).get("slides")}


CALLS: tuple[Callable[..., Reply], ...] = (begin_file, continue_file, end_file, slides_name)

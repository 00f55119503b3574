"""A PDF's pages, as pictures with their text."""

from collections.abc import Generator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from logit_lab.data.messages import DataError, Message
from logit_lab.data.reader.child_process import run_worker
from logit_lab.engine.words import Problem
from logit_lab.lecture.faults import BadLecture, fault
from logit_lab.lecture.model import MOST_PAGES, Lecture

LARGEST_PDF_MB = 50
LONGEST_TEXT = 2000
MEMORY_MB, SECONDS = 250, 240


@dataclass(frozen=True)
class Page:
    # WebP, and a tiny grey copy by which to find the page again. Both are in base 64.
    image: str
    look: str
    text: str
    # Of the PDF's pages.
    count: int


def pages(pdf: bytes, lecture: Lecture | None = None) -> Generator[Page]:
    """As they are drawn. A PDF that is too long, or too short for the lecture, is refused before any is."""
    script, broken, number = (
        str(Path(__file__).with_name("pdf_worker.py")),
        Message("broken_file", format="PDF"),
        0,
    )
    try:
        with closing(run_worker(script, LONGEST_TEXT, pdf, broken, MEMORY_MB, SECONDS)) as lines:
            _check_count(count := next(lines), lecture)
            for number in range(1, count + 1):  # noqa: B007
                yield Page(**next(lines), count=count)
    except DataError as error:
        kind = "damaged" if error.message is broken or not number else "too_heavy"
        raise BadLecture(fault(f"slides.{kind}", page=number)) from None


def _check_count(count: int | str, lecture: Lecture | None) -> None:
    if isinstance(count, str):
        raise BadLecture(fault("slides.locked"))
    if not count:
        raise BadLecture(fault("slides.damaged"))
    if count > MOST_PAGES:
        raise BadLecture(fault("slides.too_many", count=count, limit=MOST_PAGES))
    if lecture and (absent := absent_pages(lecture, count)):
        raise BadLecture(*absent)


def absent_pages(lecture: Lecture, count: int) -> list[Problem]:
    return [
        fault("slides.no_page", number=number, page=moment.page, count=count)
        for number, moment in enumerate(lecture.moments, start=1)
        if moment.page and moment.page > count
    ]

"""Finds the lecture and the slides in whatever file is given. A file is judged by its content."""

import re
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from logit_lab.lecture import document
from logit_lab.lecture.faults import BadLecture, fault
from logit_lab.lecture.file import FORMAT, NOT_IN_A_NAME, read_lecture
from logit_lab.lecture.model import Lecture
from logit_lab.lecture.slides import LARGEST_PDF_MB

LARGEST_PDF = LARGEST_PDF_MB * 2**20
LARGEST_ZIP = LARGEST_PDF + 2 * document.LARGEST_FILE
# A zip's list of files is read whole, and takes ten times its size in memory.
MOST_ZIPPED_FILES = 5000

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
# A part's name in a .docx and in a .doc, and the type at the start of an .odt.
_OF_A_WORD_PROCESSOR = re.compile(
    rb"word/document\.xml|W\0o\0r\0d\0D\0o\0c\0|\A.{30}mimetype[\w/.]+opendocument\.text", re.DOTALL
)
# What PowerPoint, Keynote and Impress put in their zips.
_OF_A_PRESENTATION = re.compile(r"^ppt/|\.(iwa|apxl|pptx?|key|odp)$|^content\.xml$")


@dataclass(frozen=True)
class Contents:
    # None for a PDF alone.
    lecture: Lecture | None
    # Reads the PDF, if there is one. That waits until there is memory for it.
    pdf: Callable[[], bytes] | None = None


def check_size(size: int, limit: int = LARGEST_ZIP) -> None:
    if size > limit:
        raise BadLecture(fault("slides.too_large", limit=LARGEST_PDF_MB))


def contents(file: IO[bytes], for_editing: bool = False) -> Contents:
    """The file must stay open until the PDF has been read."""
    check_size(size := file.seek(0, 2))
    head = _start_of(file, 1024)
    if head.startswith((_OLD_OFFICE, b"PK")) and _OF_A_WORD_PROCESSOR.search(_start_of(file, 2**20)):
        raise BadLecture(fault("word_processor"))
    if head.startswith(_OLD_OFFICE):
        raise BadLecture(fault("slides.presentation"))
    if head.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return _unzipped(file, for_editing)
    if head.lstrip().startswith(b"%PDF-"):
        check_size(size, LARGEST_PDF)
        return Contents(None, lambda: _start_of(file, size))
    return Contents(read_lecture(_start_of(file, document.LARGEST_FILE + 1), for_editing))


def pdf_beside(path: Path, name: str) -> bytes:
    """Not through a link that leaves the folder: a stranger's lecture must not export a private file."""
    pdf = path.with_name(name).resolve()
    if pdf.parent != path.parent.resolve() or not pdf.is_file():
        raise BadLecture(fault("slides.absent", name=name))
    check_size(pdf.stat().st_size, LARGEST_PDF)
    return pdf.read_bytes()


def name_for_slides(file_name: str) -> str:
    return f"{re.sub(NOT_IN_A_NAME, '-', file_name).removesuffix('.pdf').removesuffix('.PDF')[:60]}.pdf"


def lecture_of_pages(name: str, count: int) -> Lecture:
    moments = [{"id": f"page-{page}", "page": page} for page in range(1, count + 1)]
    top = {"format": FORMAT, "title": name.removesuffix(".pdf"), "slides": name, "moment": moments}
    return read_lecture(document.write(top))


def _start_of(file: IO[bytes], size: int) -> bytes:
    file.seek(0)
    return file.read(size)


def _unzipped(file: IO[bytes], for_editing: bool) -> Contents:
    file.seek(0)
    if sum(piece.count(b"PK\x01\x02") for piece in iter(lambda: file.read(2**20), b"")) > MOST_ZIPPED_FILES:
        raise BadLecture(fault("slides.not_a_lecture"))
    try:
        archive = ZipFile(file)
    except (BadZipFile, NotImplementedError, ValueError):
        raise BadLecture(fault("slides.bad_zip")) from None
    # macOS adds a ._ file for each.
    entries = {PurePosixPath(e.filename): e for e in archive.infolist() if "/._" not in f"/{e.filename}"}
    sources = [path for path in entries if path.suffix.lower() == ".toml"]
    if len(sources) != 1:
        is_presentation = not sources and any(map(_OF_A_PRESENTATION.search, archive.namelist()))
        raise BadLecture(fault("slides.presentation" if is_presentation else "slides.not_a_lecture"))
    lecture = read_lecture(_unpacked(archive, entries[sources[0]], document.LARGEST_FILE + 1), for_editing)
    if not lecture.slides:
        return Contents(lecture)
    pdf = entries.get(sources[0].parent / lecture.slides)
    pdfs = [entry for path, entry in entries.items() if path.suffix.lower() == ".pdf"]
    # Zip programs spell other letters in encodings of their own.
    if not pdf and not lecture.slides.isascii() and len(pdfs) == 1:
        pdf = pdfs[0]
    if not pdf:
        raise BadLecture(fault("slides.absent", name=lecture.slides))
    check_size(pdf.file_size, LARGEST_PDF)
    return Contents(lecture, lambda: _unpacked(archive, pdf, pdf.file_size))


def _unpacked(archive: ZipFile, entry: ZipInfo, most: int) -> bytes:
    """With the other methods, zipfile cannot stop after so many bytes."""
    try:
        if entry.compress_type in (ZIP_STORED, ZIP_DEFLATED):
            with archive.open(entry) as packed:
                return packed.read(most)
    except (BadZipFile, RuntimeError, EOFError, OSError, ValueError, zlib.error):
        pass
    raise BadLecture(fault("slides.bad_zip"))

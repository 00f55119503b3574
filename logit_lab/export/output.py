"""Writes a file whole or not at all, and never over anything but an earlier export of its kind."""

import os
import re
import shutil
import stat
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from secrets import token_hex


class CannotWrite(OSError):
    """Its text names the path, the cause and the remedy."""


@dataclass(frozen=True)
class Kind:
    name: str
    start: bytes  # a pattern
    suffixes: Sequence[str] = ()  # a file with one of these is of the kind, whatever it holds

    def recognises(self, path: Path) -> bool:
        if path.suffix.lower() in self.suffixes:
            return True
        with path.open("rb") as file:
            return bool(re.match(self.start, file.read(4000), re.DOTALL))


PAGE = Kind("a page that Logit Lab exported", rb"<!doctype html>.*default-src 'none'; script-src")
GIFT = Kind("a GIFT bank that Logit Lab wrote", rb"\$CATEGORY: Logit Lab/")
# A zip has the name of each member before it.
QTI = Kind("a QTI bank", rb"PK.{28}imsmanifest\.xml.*text2qti_assessment")
HOMEWORK = Kind("a homework package that Logit Lab wrote", rb"PK.{28}imsmanifest\.xml.*logit-lab-homework")


@dataclass(frozen=True)
class Output:
    """Make it before the work: it raises CannotWrite at once if the path will not do."""

    path: Path
    kind: Kind
    inputs: Sequence[Path] = ()

    def __post_init__(self) -> None:
        with self._draft() as (draft, _):
            draft.touch(exist_ok=False)

    def write(self, contents: bytes) -> None:
        with self._draft() as (draft, target):
            with draft.open("xb") as file:
                if target.exists():
                    shutil.copymode(target, draft)
                file.write(contents)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)

    @contextmanager
    def _draft(self) -> Iterator[tuple[Path, Path]]:
        """A free name beside the target, and the target. A link stays, and what it leads to is written."""
        target = Path(os.path.realpath(self.path))
        draft = target.parent / f".logit-lab-{token_hex(8)}.tmp"
        try:
            if not (objection := self._objection()):
                try:
                    yield draft, target
                finally:
                    draft.unlink(missing_ok=True)
        except OSError as error:
            raise CannotWrite(
                f"Could not write {self.path}: {error.strerror}. Check the path, and the space on its disk."
            ) from None
        if objection:
            raise CannotWrite(f"{self.path} {objection}, so it was left as it is. Choose another name.")

    def _objection(self) -> str | None:
        try:
            found = self.path.stat()
        except FileNotFoundError:
            return None
        if any(os.path.samestat(found, source.stat()) for source in self.inputs if source.exists()):
            return "is the file that is being read"
        if not stat.S_ISREG(found.st_mode):
            return "is a folder or a device"
        if found.st_size and not self.kind.recognises(self.path):
            return f"exists and is not {self.kind.name}"
        return None if os.access(self.path, os.W_OK) else "is read-only"

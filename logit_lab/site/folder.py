"""Writes a site's folder whole or not at all, and never over anything but an earlier site."""

import os
import shutil
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from secrets import token_hex

from logit_lab.export.output import CannotWrite
from logit_lab.site.files import Files

# It has this first line, and then the path of every file that was written.
LIST = ".logit-lab-site"
HEADING = "Logit Lab site, version 1"
# A file manager leaves these in any folder that it has shown.
LITTER = (".DS_Store", "Thumbs.db", "desktop.ini")


@dataclass(frozen=True)
class Folder:
    """Make it before the work: it raises CannotWrite at once if the path will not do."""

    path: Path

    def __post_init__(self) -> None:
        self._refuse_if_taken()

    def write(self, parts: Iterable[Files]) -> int:
        """Returns the size in bytes."""
        target = Path(os.path.realpath(self.path))
        draft, old = (target.with_name(f".logit-lab-{token_hex(8)}.tmp") for _ in range(2))
        sizes: dict[str, int] = {}
        try:
            draft.mkdir()
            for files in parts:
                for name, contents in files.items():
                    (draft / name).parent.mkdir(parents=True, exist_ok=True)
                    sizes[name] = (draft / name).write_bytes(contents)
            (draft / LIST).write_text("\n".join([HEADING, *sizes]), "utf-8")
            # The work takes minutes, in which something may have been put there.
            self._refuse_if_taken()
            if target.exists():
                target.rename(old)
            draft.rename(target)
            shutil.rmtree(old, ignore_errors=True)
        except CannotWrite:
            raise
        except OSError as error:
            raise CannotWrite(
                f"Could not write {self.path}: {error.strerror}. Check the path, and the space on its disk."
            ) from None
        finally:
            shutil.rmtree(draft, ignore_errors=True)
        return sum(sizes.values())

    def _refuse_if_taken(self) -> None:
        if Path.cwd().is_relative_to(self.path.resolve()):
            raise CannotWrite(
                f"{self.path} is the folder that you are in, or above it. Name a new one, such as site."
            )
        if self.path.exists() and not self.path.is_dir():
            raise CannotWrite(f"{self.path} is a file, so it was left as it is. Name a new or empty folder.")
        listed = (self.path / LIST).read_text("utf-8").splitlines() if (self.path / LIST).is_file() else []
        ours = {LIST, *listed[1:]} if listed[:1] == [HEADING] else set()
        for path in self.path.rglob("*"):
            name = path.relative_to(self.path).as_posix()
            if (path.is_symlink() or not path.is_dir()) and name not in ours and path.name not in LITTER:
                raise CannotWrite(
                    f"{self.path} holds {name}, which is not part of a Logit Lab site, so the folder was "
                    "left as it is. Name a new or empty folder."
                )

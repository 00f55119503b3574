"""Packages of five units, each made by a new process. The target is under 5 MB and 30 s."""

import subprocess
import sys
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.report import print_table
from logit_lab.practice.path import UNITS

SIZE = 5
COMMAND = (sys.executable, "-c", "from logit_lab.launcher import main; main()")


def measured(*arguments: str) -> tuple[str, str]:
    with TemporaryDirectory() as folder:
        file, started = Path(folder) / "made", perf_counter()
        subprocess.run([*COMMAND, *arguments, "-o", file], check=True, capture_output=True)
        return f"{file.stat().st_size / 1e6:.1f} MB", f"{perf_counter() - started:.1f} s"


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument(
        "--units", nargs="+", choices=UNITS, metavar="UNIT", help="default: all, five at a time"
    )
    ids = list(UNITS)
    in_fives = [ids[:end][-SIZE:] for end in range(SIZE, len(ids) + SIZE, SIZE)]
    chosen = parser.parse_args().units
    commands: dict[str, tuple[str, ...]] = {
        "Baseline: the first lecture as an HTML file": ("export", "steps")
    }
    commands |= {", ".join(units): ("homework", *units) for units in ([chosen] if chosen else in_fives)}
    print_table(("Units", "File", "Time"), ((name, *measured(*given)) for name, given in commands.items()))


if __name__ == "__main__":
    main()

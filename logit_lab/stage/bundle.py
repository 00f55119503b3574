"""The scripts that the browser needs, packed as one message: Vega, the stage and the views' followers."""

import gzip
import json
import os
import subprocess
import sys
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

UI = Path(__file__).parents[1]
WRITE_VEGA = "import sys, vl_convert; sys.stdout.buffer.write(vl_convert.javascript_bundle().encode())"


def scripts() -> bytes:
    """One line of JSON and then Vega, zipped, because Streamlit's messages are not."""
    paths = [*UI.glob("stage/web/*.*"), *UI.glob("dashboard/web/*.js"), *UI.glob("views/**/*.js")]
    sources = {path.relative_to(UI).as_posix(): path.read_text(encoding="utf-8") for path in sorted(paths)}
    return gzip.compress(f"{json.dumps(sources)}\n{vega()}".encode(), mtime=0)


def vega() -> str:
    """Vega and Vega-Lite, out of vl-convert, so that no network is needed."""
    saved = Path.home() / ".cache" / "logit-lab" / f"vega-{version('vl-convert-python')}.js"
    with suppress(OSError):
        return saved.read_text(encoding="utf-8")
    # The call takes seconds and never gives back its memory, so a child process makes it, once.
    source = subprocess.run([sys.executable, "-c", WRITE_VEGA], capture_output=True, check=True).stdout
    with suppress(OSError):
        saved.parent.mkdir(parents=True, exist_ok=True)
        unfinished = saved.with_suffix(f".{os.getpid()}")
        unfinished.write_bytes(source)
        unfinished.replace(saved)
    return source.decode()

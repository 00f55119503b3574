"""Vega and Vega-Lite, out of vl-convert, so that no network is needed."""

import os
import re
import subprocess
import sys
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

LICENCES = Path(__file__).with_name("vega_licences.txt").read_text("utf-8")
WRITE_VEGA = "import sys, vl_convert; sys.stdout.buffer.write(vl_convert.javascript_bundle().encode())"
# The bundle ends by setting three globals. A file that does not end so has been cut short.
ENDING = re.compile(rb"window\.vegaEmbed=([\w$]+);window\.vega=[\w$]+;window\.vegaLite=[\w$]+;\s*\Z")


def function_body() -> str:
    """JavaScript that returns vegaEmbed, and leaves the page's own Vega alone."""
    source = ENDING.sub(rb"return \1;", _bundle()).decode()
    return f"/*! {LICENCES} */\n{source}"


def _bundle() -> bytes:
    saved = Path.home() / ".cache" / "logit-lab" / f"vega-{version('vl-convert-python')}.js"
    with suppress(OSError):
        if ENDING.search(source := saved.read_bytes()):
            return source
    # The call takes seconds and never gives back its memory, so a child process makes it, once.
    source = subprocess.run([sys.executable, "-c", WRITE_VEGA], capture_output=True, check=True).stdout
    if not ENDING.search(source):
        raise RuntimeError("This vl-convert-python is not supported. Install the one in requirements.txt.")
    with suppress(OSError):
        saved.parent.mkdir(parents=True, exist_ok=True)
        unfinished = saved.with_suffix(f".{os.getpid()}")
        unfinished.write_bytes(source)
        unfinished.replace(saved)
    return source

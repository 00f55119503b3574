"""The baseline of the server's benchmarks: an empty Streamlit app, with post-run garbage collection off."""

from contextlib import AbstractContextManager

from benchmarks.servers import STREAMLIT, Server, serve

FLOOR_TEXT = "[data-testid=stText]"


def serve_floor() -> AbstractContextManager[Server]:
    return serve((*STREAMLIT, "benchmarks/floor_app.py", "--runner.postScriptGC", "false"))

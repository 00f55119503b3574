"""The stage as a Streamlit component."""

import json
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, Literal

import streamlit as st

from logit_lab.dashboard import address
from logit_lab.stage import bundle

# In a lecture: "ask" keeps the reading back, "hold" also waits at frame 0, and "answer" releases both.
Cue = Literal["ask", "hold", "answer"]

MOUNT = """
export default async function (component) {
  if (!window.logitLab) await new Promise((go) => addEventListener("logit-lab-loaded", go, { once: true }));
  return window.logitLab.load("%s.js").mount(component);
}
"""


def browser_part(name: str) -> Callable[..., Any]:
    """A component that runs `mount` from the script web/<name>.js."""
    return st.components.v2.component(
        f"logit_lab_{name}", js=MOUNT % (("stage" if name == "stage" else "dashboard") + f"/web/{name}")
    )


_loader = st.components.v2.component(
    "logit_lab_loader", js=Path(bundle.__file__).with_name("loader.js").read_text(encoding="utf-8")
)
_stage = browser_part("stage")
_scripts = st.cache_resource(show_spinner=False)(bundle.scripts)


def send_scripts() -> None:
    """Call outside any fragment: this element never changes, so it crosses the network once."""
    _loader(key="scripts", data=_scripts())


def play(
    film: bytes,
    identity: str,
    visit: int,
    words: Mapping[str, str],
    live: Mapping[str, Any],
    save: Callable[[dict[str, str]], None],
    cue: Cue | None = None,
) -> None:
    """ViewResult an encoded film. It starts afresh, and is scrolled into sight, when `visit` changes.

    `save` receives the settings that the visitor changed in the picture.
    """

    def on_saved() -> None:
        st.session_state["stage_echo"] = True
        saved = st.session_state["stage"].get("saved")
        if isinstance(saved, dict):
            save({str(key): str(value) for key, value in saved.items()})

    echo = st.session_state.pop("stage_echo", False)
    header = {
        "identity": identity,
        "visit": visit,
        "words": words,
        "live": live,
        "echo": echo,
        "cue": cue,
        "language": address.language(),
    }
    _stage(key="stage", data=json.dumps(header).encode() + b"\n" + film, on_saved_change=on_saved)

"""The stage as a Streamlit component."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import Any

import streamlit as st

from logit_lab.dashboard import address
from logit_lab.stage import bundle
from logit_lab.stage.message import Header, message

START = """
let started = false;
export default async function ({ data }) {
  if (started) return;
  started = true;
  window.logitLab = await link(data);
  const formulas = document.head.appendChild(document.createElement("style"));
  formulas.append(logitLab.sources["web/maths_font.css"], logitLab.sources["web/formulas.css"]);
  dispatchEvent(new Event("logit-lab-loaded"));
}
"""
MOUNT = """
export default async function (component) {
  if (!window.logitLab) await new Promise((go) => addEventListener("logit-lab-loaded", go, { once: true }));
  return logitLab.load("%s/web/%s.js").mount(component, logitLab);
}
"""


@cache
def browser_part(name: str, package: str = "dashboard") -> Callable[..., Any]:
    """A component that runs `mount` from the script <package>/web/<name>.js."""
    return st.components.v2.component(f"logit_lab_{name}", js=MOUNT % (package, name), isolate_styles=False)


_loader = st.components.v2.component("logit_lab_loader", js=bundle.LOADER + START)
_stage = browser_part("stage_host")
# A class that arrives at once waits for one bundle, instead of each visitor making their own.
_scripts = st.cache_resource(show_spinner=False)(
    lambda: bundle.scripts(
        "dashboard/web/*.js",
        "export/web/picture_menu.js",
        "room/web/join_box.js",
        "your_data/web/browser_copy.js",
        bundle.EVERY_FOLLOWER,
        *bundle.FORMULAS,
    )
)


def send_scripts() -> None:
    """Call outside any fragment: this element never changes, so it crosses the network once."""
    _loader(key="scripts", data=_scripts())


def play(header: Header, film: bytes, save: Callable[[str, dict[str, str]], None]) -> None:
    """Show an encoded film. `save` receives the scene_id and the settings of a change made in the picture."""

    def on_report() -> None:
        match st.session_state["stage"].get("report"):
            case {"id": str(report), "scene_id": str(scene_id), "settings": dict(settings)}:
                if report != st.session_state.get("answered_report"):
                    st.session_state["answered_report"] = report
                    save(
                        scene_id,
                        {name: str(value)[: address.LONGEST_VALUE] for name, value in settings.items()},
                    )

    header = replace(header, visit=address.state().visit, answers=st.session_state.get("answered_report"))
    _stage(key="stage", data=message(header, film), on_report_change=on_report)

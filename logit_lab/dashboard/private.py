"""All that the Python takes from Streamlit's private interfaces. tests/app/test_private.py holds each."""

from streamlit.delta_generator import DeltaGenerator
from streamlit.runtime import get_instance
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.web import cli

Container = DeltaGenerator
command = cli.main


def session_id() -> str | None:
    return context.session_id if (context := get_script_run_ctx()) else None


def is_connected(session: str | None) -> bool:
    return session is not None and get_instance().is_active_session(session)


def close_session(session: str) -> None:
    get_instance().close_session(session)


def went_back() -> bool:
    """Whether the browser's Back or Forward button began this run."""
    return bool((context := get_script_run_ctx()) and context.is_history_navigation)


def forget_upload(file_id: str) -> None:
    if context := get_script_run_ctx():
        context.uploaded_file_mgr.remove_file(context.session_id, file_id)  # type: ignore[attr-defined]

"""Streamlit's private interfaces: only two files use them, and those of the Python are still there."""

import ast
import re
from unittest.mock import create_autospec

import click
from streamlit.runtime import Runtime
from streamlit.testing.v1 import AppTest

from logit_lab.dashboard import private
from logit_lab.stage.bundle import PACKAGE

PUBLIC = re.compile(r"streamlit(\.typing\.\w+)?")
IN_A_SCRIPT = re.compile(r"""\bst[A-Z]\w+|data-test-|#root|ById\(.root|pushState""")


def test_no_other_module_uses_one():
    def uses(path):
        for node in ast.walk(ast.parse(path.read_bytes())):
            match node:
                case ast.Import(names):
                    yield from (alias.name for alias in names)
                case ast.ImportFrom(module, names):
                    yield from (f"{module}.{alias.name}" for alias in names)
                case ast.Attribute(ast.Name("st"), name) if name.startswith(("_", "runtime", "web")):
                    yield f"streamlit.{name}"

    users = {
        path
        for path in [*PACKAGE.rglob("*.py"), *PACKAGE.parent.glob("*.py")]
        if any(name.startswith("streamlit") and not PUBLIC.fullmatch(name) for name in uses(path))
    }
    assert users == {PACKAGE / "dashboard/private.py"}


def test_no_other_script_uses_one():
    """Python files may hold scripts too. The static site has no Streamlit, and its history is its own."""
    paths = {*PACKAGE.rglob("*.js"), *PACKAGE.rglob("*.py")} - {*PACKAGE.glob("site/web/*.js")}
    users = {path for path in paths if IN_A_SCRIPT.search(path.read_text("utf-8"))}
    assert users == {PACKAGE / "dashboard/web/private.js"}


def test_a_run_knows_its_session_its_cause_and_its_uploads():
    def script():
        import streamlit as st
        from streamlit.runtime.uploaded_file_manager import UploadedFileRec

        from logit_lab.dashboard import private

        files, session = private.get_script_run_ctx().uploaded_file_mgr, private.session_id()
        for name in ("taken", "waiting"):
            files.add_file(session, UploadedFileRec(name, "table.csv", "text/csv", b"x"))
        private.forget_upload("taken")
        left = [file.file_id for file in files.get_files(session, ["taken", "waiting"])]
        st.session_state["found"] = (type(session), private.went_back(), left, type(st.container()))

    app = AppTest.from_function(script, default_timeout=60).run()
    assert not app.exception
    assert app.session_state["found"] == (str, False, ["waiting"], private.Container)


def test_the_runtime_tells_of_a_session_and_closes_it(monkeypatch):
    """The stand-in has the methods and the signatures of the installed Streamlit, and no others."""
    runtime = create_autospec(Runtime, instance=True)
    runtime.is_active_session.side_effect = "here".__eq__
    monkeypatch.setattr(Runtime, "_instance", runtime)
    assert [private.is_connected(session) for session in ("here", "gone", None)] == [True, False, False]
    private.close_session("gone")
    runtime.close_session.assert_called_once_with("gone")


def test_the_command_runs_a_script_with_flags():
    run = private.command.get_command(click.Context(private.command), "run")
    assert "--server.port" in {flag for parameter in run.params for flag in parameter.opts}

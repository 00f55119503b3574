import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


@pytest.hookimpl(trylast=True)
def pytest_sessionfinish(session):
    """In CI everything is installed, so a skipped test means that a check has silently stopped running."""
    skipped = session.config.pluginmanager.get_plugin("terminalreporter").stats.get("skipped")
    if skipped and os.environ.get("LOGIT_LAB_NO_SKIPS"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(scope="session")
def installed(tmp_path_factory):
    """A copy of the project, and the folder that its wheel was installed into."""
    pytest.importorskip("build", reason="needs the development extras: .[dev]")
    work = tmp_path_factory.mktemp("wheel")
    source = shutil.copytree(
        ROOT,
        work / "source",
        ignore=shutil.ignore_patterns(
            ".git", ".ci", ".venv", "node_modules", ".*_cache", "__pycache__", "build", "*.egg-info"
        ),
    )
    subprocess.run(
        [sys.executable, "-m", "build", "--wheel", "--no-isolation", "-o", work, source],
        check=True,
        capture_output=True,
    )
    with zipfile.ZipFile(next(work.glob("*.whl"))) as wheel:
        wheel.extractall(work / "site")
    return source, work / "site"

import os

import pytest


@pytest.hookimpl(trylast=True)
def pytest_sessionfinish(session):
    """In CI everything is installed, so a skipped test means that a check has silently stopped running."""
    skipped = session.config.pluginmanager.get_plugin("terminalreporter").stats.get("skipped")
    if skipped and os.environ.get("LOGIT_LAB_NO_SKIPS"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED

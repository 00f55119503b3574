from types import SimpleNamespace

import pytest

from logit_lab.dashboard import job, private, screen


@pytest.fixture(autouse=True)
def no_browser_to_wait_for(monkeypatch):
    monkeypatch.setattr(screen, "FIRST_HEAD_START_SECONDS", 0)


@pytest.fixture(autouse=True)
def visitors_stay_connected(monkeypatch):
    """AppTest has a runtime only during a run, but a job goes on asking after its visitor between runs."""
    stand_in = SimpleNamespace(session_id=private.session_id, is_connected=lambda session: True)
    monkeypatch.setattr(job, "private", stand_in)

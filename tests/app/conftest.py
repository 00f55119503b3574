from types import SimpleNamespace

import pytest

from logit_lab.dashboard import job, private


@pytest.fixture(autouse=True)
def visitors_stay_connected(monkeypatch):
    """AppTest has a runtime only during a run, but a job goes on asking after its visitor between runs."""
    stand_in = SimpleNamespace(session_id=private.session_id, is_connected=lambda session: True)
    monkeypatch.setattr(job, "private", stand_in)

"""In a checkout, `core` and `data` are the same objects under both spellings. Tests start a new Python."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


def run(code, folder=ROOT):
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    subprocess.run(
        [sys.executable, "-W", "error::ImportWarning", "-c", code], cwd=folder, env=environment, check=True
    )


@pytest.mark.parametrize("prefixes", [("", "logit_lab."), ("logit_lab.", "")])
def test_both_spellings_give_one_module(prefixes):
    run(f"""
import pickle
from importlib import import_module
for name in ("core.model", "core", "data.reader.child_process", "data.messages", "data"):
    first, second = (import_module(prefix + name) for prefix in {prefixes})
    assert first is second, name
    assert first.__name__ == first.__spec__.name == name
import core, data, logit_lab.core, logit_lab.data
assert data.DataError is logit_lab.data.DataError
assert logit_lab.core.model is core.model
model = logit_lab.core.fit_logistic([[0], [1], [2], [3]], [0, 1, 0, 1])
assert type(pickle.loads(pickle.dumps(model))) is core.LinearModel
""")


@pytest.mark.parametrize("imports", ["data, logit_lab.data", "logit_lab.data, data"])
def test_a_programs_own_data_module_stays_its_own(imports, tmp_path):
    (tmp_path / "data.py").write_text("MINE = True")
    code = f"""
import {imports}, core, logit_lab.core
assert data.MINE and not hasattr(data, "DataError")
assert logit_lab.data.DataError.__module__ == "logit_lab.data.messages"
assert core is logit_lab.core
"""
    run(code, tmp_path)

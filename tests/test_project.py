"""The import rules, the two lists of dependencies, and the installed package."""

import ast
import shutil
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path
from urllib.request import urlopen

import pytest
from packaging.requirements import Requirement

from benchmarks.servers import serve

ROOT = Path(__file__).parents[1]
SHIPPED = ("app.py", "launcher.py", ".streamlit", "content", "core", "data", "pages", "ui")


def imported_by(folder):
    nodes = [
        node for path in (ROOT / folder).rglob("*.py") for node in ast.walk(ast.parse(path.read_bytes()))
    ]
    names = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    names += [node.module for node in nodes if isinstance(node, ast.ImportFrom) and not node.level]
    return {name.partition(".")[0] for name in names} - sys.stdlib_module_names


def test_imports_run_one_way():
    assert imported_by("core") == {"numpy"}
    assert imported_by("data") <= {"numpy", "pandas", "charset_normalizer", "python_calamine"}
    assert "pages" not in imported_by("ui")
    assert imported_by("pages") == {"ui"}
    assert "streamlit" not in imported_by("ui/views") | imported_by("ui/parts") | imported_by("ui/charts")


def test_the_pins_lie_within_the_ranges():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    ranges = map(Requirement, project["dependencies"] + project["optional-dependencies"]["test"])
    allowed = {requirement.name: requirement.specifier for requirement in ranges}
    pins = dict(line.split("==") for line in (ROOT / "requirements.txt").read_text("utf-8").split())
    assert pins.keys() == allowed.keys()
    assert all(version in allowed[name] for name, version in pins.items())


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """A copy of the project, and the folder that its wheel was installed into."""
    pytest.importorskip("build", reason="needs the development extras: .[dev]")
    work = tmp_path_factory.mktemp("wheel")
    source = shutil.copytree(
        ROOT,
        work / "source",
        ignore=shutil.ignore_patterns(".git", ".venv", ".*_cache", "__pycache__", "build", "*.egg-info"),
    )
    subprocess.run(
        [sys.executable, "-m", "build", "--wheel", "--no-isolation", "-o", work, source],
        check=True,
        capture_output=True,
    )
    with zipfile.ZipFile(next(work.glob("*.whl"))) as wheel:
        wheel.extractall(work / "site")
    return source, work / "site"


def test_the_wheel_holds_the_whole_app_under_one_name(installed):
    source, site = installed

    def files(folder):
        return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file()}

    assert files(site / "logit_lab") == {path for path in files(source) if path.parts[0] in SHIPPED}
    assert [path.name for path in site.iterdir() if path.suffix != ".dist-info"] == ["logit_lab"]


def test_installed_core_and_data_import_without_streamlit(installed):
    code = "import sys, logit_lab.core, logit_lab.data; print('streamlit' in sys.modules)"
    assert (
        subprocess.check_output([sys.executable, "-B", "-c", code], cwd=installed[1], text=True).strip()
        == "False"
    )


def test_the_command_starts_the_app_and_passes_flags_on(installed, tmp_path):
    code = (
        f"import sys; sys.path.insert(0, {str(installed[1])!r}); from logit_lab.launcher import main; main()"
    )
    command = [sys.executable, "-B", "-c", code, "--server.scriptHealthCheckEnabled", "true"]
    with serve(command, tmp_path) as server, urlopen(f"{server.url}/_stcore/script-health-check") as answer:
        assert answer.read() == b"ok"

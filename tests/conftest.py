"""The two tiers of tests, and the fixtures that several folders share.

`pytest` runs the quick tests, which need only `.[test]`. `pytest -m slow` runs all the others. Given a path,
pytest runs whatever is there, in one process.

A test is quick unless it is in SLOW_PATHS, uses one of SLOW_FIXTURES, or has `@pytest.mark.slow`. Mark one
that takes more than about two seconds, starts a server, or needs a package from `.[dev]`.
"""

import itertools
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import pytest

from benchmarks.servers import free_port

ROOT = Path(__file__).parents[1]
# They need a browser, a server or `.[dev]`, so the quick run does not even import them.
SLOW_PATHS = ("browser", "room", "app/test_derivations.py", "practice/test_coding_notebook.py")
SLOW_FIXTURES = {"installed", "node", "postgresql"}

# One thread of linear algebra each, so that workers do not crowd each other. NumPy reads it on import.
os.environ.setdefault("OMP_NUM_THREADS", "1")


def is_given_paths(config):
    return config.args_source != pytest.Config.ArgsSource.TESTPATHS


def is_in_slow_paths(path):
    return any(path.is_relative_to(ROOT / "tests" / slow) for slow in SLOW_PATHS)


def pytest_xdist_auto_num_workers(config):
    return 0 if is_given_paths(config) else 2


def pytest_configure(config):
    if not is_given_paths(config) and not config.option.markexpr:
        config.option.markexpr = "not slow"


def pytest_ignore_collect(collection_path, config):
    if config.option.markexpr == "not slow" and is_in_slow_paths(collection_path):
        return True
    return None  # False would overrule pytest's own reasons to ignore it.


def pytest_itemcollected(item):
    if is_in_slow_paths(item.path) or SLOW_FIXTURES.intersection(item.fixturenames):
        item.add_marker("slow")


@pytest.hookimpl(trylast=True)
def pytest_sessionfinish(session):
    """In CI everything is installed, so a skipped test means that a check has silently stopped running."""
    if hasattr(session.config, "workerinput"):  # A parallel worker's results are counted by its controller.
        return
    skipped = session.config.pluginmanager.get_plugin("terminalreporter").stats.get("skipped")
    if skipped and os.environ.get("LOGIT_LAB_NO_SKIPS"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(scope="session")
def node():
    """For tests that run `node`."""
    if not shutil.which("node"):
        pytest.skip("needs Node")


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


@pytest.fixture(scope="session", autouse=True)
def rooms_stay_out_of_the_users_folder(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LOGIT_LAB_DATABASE", f"sqlite:///{tmp_path_factory.mktemp('rooms') / 'rooms.sqlite'}")
        yield


@pytest.fixture(scope="session")
def postgresql():
    """Gives the URL of a new, empty database at each call. The server is its own, on loopback."""
    psycopg = pytest.importorskip("psycopg", reason="needs the development extras: .[dev]")
    initdb = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    if not initdb:
        pytest.skip("needs PostgreSQL")
    # PostgreSQL refuses to run as root, and another user cannot enter pytest's folders.
    user = "nobody" if sys.platform != "win32" and os.geteuid() == 0 else None
    port, numbers = free_port(), itertools.count()
    root = f"postgresql://postgres@127.0.0.1:{port}"

    def new_database():
        name = f"rooms_{next(numbers)}"
        with psycopg.connect(root, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{root}/{name}"

    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)

        def run(program, *arguments):
            command = [Path(initdb).with_name(program), "-D", "data", *arguments]
            subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        run("initdb", "--no-sync", "--auth=trust", "--username=postgres", "--encoding=UTF8", "--locale=C")
        run(
            "pg_ctl",
            "start",
            "--wait",
            "--log=log",
            "-o",
            f"-h 127.0.0.1 -p {port} -c unix_socket_directories=",
        )
        try:
            yield new_database
        finally:
            run("pg_ctl", "stop", "--mode=immediate")

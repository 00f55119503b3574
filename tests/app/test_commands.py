"""The commands lose no file, say how far they are, and end quietly at Ctrl-C."""

import errno
import os
import re
import signal
import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest

from logit_lab import __version__
from logit_lab.launcher import commands
from logit_lab.practice.path import UNITS

LECTURE = "format = 2\n[[moment]]\nquestion = 'Why?'\n"
EXPORT, QUIZ = ("export", "w.toml"), ("quiz", "--variants", "1")
HOMEWORK = ("homework", "classify")
ROOT = Path(__file__).parents[2]
on_posix = pytest.mark.skipif(os.name != "posix", reason="needs links, modes and signals")


@pytest.fixture(autouse=True)
def folder(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    Path("w.toml").write_text(LECTURE)


def run(*arguments):
    commands.run(arguments)


def files():
    return {path.name: path.read_bytes() for path in Path().iterdir() if path.is_file()}


def refusal(*arguments):
    """Its message. No file may have changed."""
    before = files()
    with pytest.raises(SystemExit) as caught:
        run(*arguments)
    assert files() == before
    return caught.value.code


def test_a_lecture_is_not_written_over():
    assert "w.toml is the file that is being read" in refusal(*EXPORT, "-o", "w.toml")
    assert "is not a GIFT bank" in refusal(*QUIZ, "-o", "w.toml")
    assert "is not a QTI bank" in refusal(*QUIZ, "--format", "qti", "-o", "w.toml")
    assert "is not a page" in refusal("export", "odds", "-o", "w.toml")
    assert "is not a homework package" in refusal(*HOMEWORK, "-o", "w.toml")


def test_an_unknown_unit_names_the_right_ones(capsys):
    refusal("homework", "classify", "sigmoid", "-o", "a.zip")
    assert re.search(f"'sigmoid'.*{'.*'.join(UNITS)}", capsys.readouterr().err)


def test_homework_is_a_scorm_package_and_replaces_no_other():
    run(*HOMEWORK, "-o", "a.zip")
    run(*HOMEWORK, "-o", "a.zip", "--lang", "zh")
    with ZipFile("a.zip") as package, ZipFile("other.zip", "w") as other:
        text = package.read("imsmanifest.xml")
        other.writestr("imsmanifest.xml", text.replace(b"logit-lab-homework", b"chemistry"))
        manifest = ElementTree.fromstring(text)
        [item], [resource] = manifest.findall(".//{*}item"), manifest.findall(".//{*}resource")
        assert manifest.findtext(".//{*}schemaversion") == "1.2"
        assert item.get("identifierref") == resource.get("identifier")
        assert resource.get("{http://www.adlnet.org/xsd/adlcp_rootv1p2}scormtype") == "sco"
        assert b'<html lang="zh">' in package.read(resource.get("href"))
    assert "is not a homework package" in refusal(*HOMEWORK, "-o", "other.zip")
    assert "is not a QTI bank" in refusal(*QUIZ, "--format", "qti", "-o", "a.zip")


@on_posix
@pytest.mark.parametrize("link", [Path.symlink_to, Path.hardlink_to])
def test_nor_is_it_through_a_link(link):
    link(Path("w.html"), "w.toml")
    assert "is being read" in refusal(*EXPORT, "-o", "w.html")
    assert "is being read" in refusal("export", "w.html", "-o", "w.toml")


@pytest.mark.slow
def test_only_an_export_of_the_same_kind_is_replaced():
    writers = {"a.html": EXPORT, "a.txt": (*QUIZ, "--format", "gift"), "a.zip": (*QUIZ, "--format", "qti")}
    Path("home.html").write_text("<!doctype html><title>My course</title>")
    with ZipFile("marks.zip", "w") as archive:
        archive.writestr("marks.csv", "1")
    for name, command in writers.items():
        Path(name).touch()
        run(*command, "-o", name)
        first = Path(name).read_bytes()
        run(*command, "-o", name, "--lang", "vi")
        assert b"" != first != Path(name).read_bytes()
    for name, command in writers.items():
        for other in files().keys() - {name}:
            assert "Choose another name" in refusal(*command, "-o", other)


@pytest.mark.parametrize("path", ["nowhere/a.html", "w.toml/a.html", ".", "a" * 300, "w.toml"], ids=len)
def test_the_path_is_checked_before_the_work(monkeypatch, path):
    monkeypatch.setattr(commands, "_read", work := Mock())
    monkeypatch.setattr(commands.quiz, "bank", work)
    assert path in refusal(*EXPORT, "-o", path) and path in refusal(*QUIZ, "-o", path)
    assert not work.called


@pytest.mark.parametrize("command", [EXPORT, QUIZ])
def test_a_write_that_fails_or_is_interrupted_leaves_the_old_file(monkeypatch, command):
    run(*command, "-o", "out")
    full = OSError(errno.ENOSPC, "No space left on device")
    monkeypatch.setattr(os, "fsync", Mock(side_effect=[full, KeyboardInterrupt]))
    assert "out: No space left" in refusal(*command, "-o", "out", "--lang", "zh")
    assert refusal(*command, "-o", "out", "--lang", "zh") == 130


@on_posix
def test_a_replaced_file_keeps_its_links_and_its_mode():
    run(*QUIZ, "-o", "bank.txt")
    assert Path("bank.txt").stat().st_mode == Path("w.toml").stat().st_mode
    Path("bank.txt").chmod(0o600)
    Path("latest").symlink_to("bank.txt")
    first = Path("bank.txt").read_bytes()
    run(*QUIZ, "-o", "latest", "--seed", "1")
    assert Path("latest").is_symlink() and Path("bank.txt").read_bytes() != first
    assert Path("bank.txt").stat().st_mode & 0o777 == 0o600


def test_progress_goes_to_stderr_and_sparingly(monkeypatch, capsys):
    monkeypatch.setattr(commands, "monotonic", Mock(side_effect=range(1000)))
    Path("w.toml").write_text(LECTURE + LECTURE.partition("\n")[2] * 19)
    run("check", "w.toml")
    printed = capsys.readouterr()
    assert printed.out.startswith("No faults")
    assert printed.err.splitlines() == ["Checking: 5%", "Checking: 55%"]


INTERRUPTED = """
import os, signal, sys
moment = sys.argv.pop(1)
def press(event, details):
    if event in ("import", "open") and moment in str(details[0]):
        os.kill(os.getpid(), signal.SIGINT)
sys.addaudithook(press)
from logit_lab.launcher import main
main()
"""


@pytest.mark.slow
@on_posix
@pytest.mark.parametrize(
    ("moment", "arguments"),
    [
        ("numpy", (*EXPORT, "-o", "a.html")),
        ("w.toml", ("check", "w.toml")),
        ("text2qti", (*QUIZ, "-o", "a.zip")),
        ("streamlit", ("--server.address", "127.0.0.1", "--server.headless", "true")),
    ],
)
def test_ctrl_c_gives_no_traceback(moment, arguments):
    ended = subprocess.run(
        [sys.executable, "-c", INTERRUPTED, moment, *arguments],
        env=os.environ | {"PYTHONPATH": str(ROOT)},
        capture_output=True,
        timeout=120,
    )
    assert (ended.returncode, ended.stderr, list(files())) == (-signal.SIGINT, b"", ["w.toml"])


def test_the_version_needs_nothing_installed():
    """-S leaves site-packages out, and with it NumPy, Streamlit and the package's own metadata."""
    command = [sys.executable, "-S", "-c", "from logit_lab.launcher import main; main()", "--version"]
    assert subprocess.check_output(command, cwd=ROOT, text=True) == f"logit-lab {__version__}\n"


def test_a_folders_name_is_not_taken_for_a_files(capsys):
    assert refusal(*QUIZ, "-o", "new/") == 2
    assert "is a folder" in capsys.readouterr().err

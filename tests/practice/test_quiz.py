"""The banks, read back by the rules of each format."""

import io
import re
import sys
import zipfile
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest

from logit_lab import launcher
from logit_lab.engine.words import languages
from logit_lab.practice.calculations import KINDS, TOLERANCE
from logit_lab.practice.quiz import MOST_VARIANTS, as_gift, as_qti, bank

# Anything but GIFT's control characters, unless a backslash escapes them.
TEXT = r"(?:[^\\~=#{}:\n]|\\[\\~=#{}:])+"
RANGE = r"(-?\d+\.\d+):(0\.\d+)"
NUMERICAL = re.compile(
    rf"::{TEXT}::\[html\](?P<task>{TEXT})\{{#\n=(?P<right>{RANGE})\n(?P<slips>(?:=%0%{RANGE}#{TEXT}\n)+)"
    rf"~#{TEXT}\n####(?P<solution>{TEXT})\n\}}"
)


@pytest.mark.parametrize("language", languages())
def test_gift_has_the_answers_slips_and_solutions(language):
    kinds = bank(3, 0)
    blocks = iter(as_gift(kinds, language).decode().strip().split("\n\n"))
    for variants in kinds:
        assert re.fullmatch(r"\$CATEGORY: Logit Lab/[^/\n]+", next(blocks))
        for asked in variants:
            question = NUMERICAL.fullmatch(next(blocks))
            assert numbers(question["right"]) == pytest.approx([asked.answer, TOLERANCE], abs=1e-4)
            slips = [float(value) for value, _ in re.findall(f"=%0%{RANGE}", question["slips"])]
            assert slips == pytest.approx(list(asked.slips.values()), abs=1e-4)
            assert str(TOLERANCE) in question["task"]
            assert rf"\({asked.working[-1]}\)" in re.sub(r"\\(.)", r"\1", question["solution"])
            assert "$" not in question[0]
    assert next(blocks, None) is None


def numbers(text):
    return [float(part) for part in text.split(":")]


@pytest.mark.slow
@pytest.mark.parametrize("language", languages())
def test_qti_draws_one_question_from_each_group(language):
    pytest.importorskip("text2qti", reason="needs the extra: .[qti]")
    kinds = bank(2, 0)
    with zipfile.ZipFile(io.BytesIO(as_qti(kinds, language))) as archive:
        manifest = ElementTree.fromstring(archive.read("imsmanifest.xml"))
        quiz = ElementTree.fromstring(archive.read(manifest.find(".//{*}file").get("href")))
    for variants, group in zip(kinds, quiz.findall(".//{*}section/{*}section"), strict=True):
        assert group.findtext(".//{*}selection_number") == "1"
        for asked, item in zip(variants, group.findall("{*}item"), strict=True):
            assert item.findtext(".//{*}fieldentry") == "numerical_question"
            ends = [float(item.findtext(f".//{{*}}{end}")) for end in ("vargte", "varlte")]
            assert ends == pytest.approx([asked.answer - TOLERANCE, asked.answer + TOLERANCE], abs=1e-4)
            solution = item.findtext("{*}itemfeedback[@ident='general_fb']//{*}mattext")
            assert solution.count("<p>") == len(asked.working)
            assert all(line in unquote(solution) for line in asked.working)
            assert not re.search(r"\$|\*\*", "".join(item.itertext()))


def test_the_largest_bank_repeats_no_question():
    assert [len({asked.task("en") for asked in kind}) for kind in bank(MOST_VARIANTS, 0)] == [200] * len(
        KINDS
    )


def test_the_seed_decides_the_bank():
    assert as_gift(bank(2, 7), "en") == as_gift(bank(2, 7), "en") != as_gift(bank(2, 8), "en")


def command(monkeypatch, *arguments):
    monkeypatch.setattr(sys, "argv", ["logit-lab", "quiz", *map(str, arguments)])
    launcher.main()


def test_the_command_passes_its_flags_on(monkeypatch, tmp_path):
    command(monkeypatch, "-o", tmp_path / "bank.txt", "--variants", 2, "--seed", 3, "--lang", "vi")
    assert (tmp_path / "bank.txt").read_bytes() == as_gift(bank(2, 3), "vi")


@pytest.mark.parametrize(
    ("name", "flags", "message"),
    [
        ("bank.txt", ["--variants", 0], "1 to 200"),
        ("bank.txt", ["--variants", 10**9], "1 to 200"),
        ("nowhere/bank.txt", [], "Check the path"),
        ("bank.zip", [], "pip install text2qti"),
        ("bank", ["--format", "qti"], "pip install text2qti"),
    ],
)
def test_the_command_says_what_is_wrong(monkeypatch, tmp_path, name, flags, message):
    monkeypatch.setitem(sys.modules, "text2qti.config", None)
    with pytest.raises(SystemExit, match=message):
        command(monkeypatch, "-o", tmp_path / name, *flags)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("language", "point"), [("en", "decimal point"), ("zh", "小数点"), ("vi", "dấu chấm")]
)
def test_every_question_asks_for_a_decimal_point(language, point):
    """Moodle takes a point for the decimal mark in every language. In English it reads 0,43 as 43."""
    questions = list(NUMERICAL.finditer(as_gift(bank(1, 0), language).decode()))
    assert len(questions) == len(KINDS)
    assert all(point in question["task"] and "12.5" in question["task"] for question in questions)

"""The calculations as a question bank: GIFT for Moodle, or QTI for Canvas."""

import re
from collections.abc import Callable, Sequence
from itertools import count

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from logit_lab.practice.calculations import KINDS, TOLERANCE, Calculation, calculation, words

MOST_VARIANTS = 200

Bank = Sequence[Sequence[Calculation]]

# Moodle's MathJax filter looks for \( and \).
_markdown = (
    MarkdownIt("zero").enable("emphasis").use(dollarmath_plugin, renderer=lambda tex, _: rf"\({tex}\)")
)


def bank(variants: int, seed: int) -> Bank:
    """For each kind of calculation, this many that differ."""
    return [_variants(name, variants, seed) for name in KINDS]


def _variants(name: str, wanted: int, seed: int) -> list[Calculation]:
    # Two seeds' banks draw on seeds far apart, so that they are not one bank shifted by a question.
    seeds, by_task = count(seed * 1_000_000), dict[str, Calculation]()
    while len(by_task) < wanted:
        drawn = calculation(name, next(seeds))
        by_task[drawn.task("en")] = drawn
    return list(by_task.values())


def _question(asked: Calculation, language: str) -> str:
    return f"{asked.task(language)} {words(language).plain('quiz.tolerance', tolerance=TOLERANCE)}"


def as_gift(kinds: Bank, language: str) -> bytes:
    """A category for each kind, so that a quiz can draw one question from each."""
    blocks = []
    for variants in kinds:
        title = variants[0].say(language, "title")
        blocks.append(f"$CATEGORY: Logit Lab/{title}")
        blocks += [_gift_question(f"{title} {i}", asked, language) for i, asked in enumerate(variants, 1)]
    return "\n\n".join([*blocks, ""]).encode()


def _gift_question(title: str, asked: Calculation, language: str) -> str:
    def text(*paragraphs: str) -> str:
        html = _markdown.render("\n\n".join(paragraphs)).replace("\n", "")
        return re.sub(r"[\\~=#{}:]", r"\\\g<0>", html)

    slips = [
        f"=%0%{value:.4f}:{TOLERANCE}#{text(asked.say(language, f'slip.{slip}'))}"
        for slip, value in asked.slips.items()
    ]
    return "\n".join(
        [
            f"::{title}::[html]{text(_question(asked, language))}{{#",
            f"={asked.answer:.4f}:{TOLERANCE}",
            *slips,
            f"~#{text(asked.say(language, 'hint'))}",
            f"####{text(*asked.solution(language))}",
            "}",
        ]
    )


def as_qti(kinds: Bank, language: str) -> bytes:
    """One quiz, which draws one question of each kind. It needs the optional text2qti."""
    from text2qti.config import Config
    from text2qti.qti import QTI
    from text2qti.quiz import Quiz

    lines = [f"Quiz title: {words(language).plain('quiz.title')}"]
    for variants in kinds:
        lines += ["GROUP", "pick: 1"]
        for i, asked in enumerate(variants, 1):
            lines += [
                f"Title: {asked.say(language, 'title')} {i}",
                f"{i}. {_question(asked, language)}",
                "... " + "\n\n    ".join(asked.solution(language)),
                f"- {asked.say(language, 'hint')}",
                f"= {asked.answer:.4f} +- {TOLERANCE}",
            ]
        lines.append("END_GROUP")
    return QTI(Quiz("\n".join(lines), config=Config())).zip_bytes()


FORMATS: dict[str, Callable[[Bank, str], bytes]] = {"gift": as_gift, "qti": as_qti}

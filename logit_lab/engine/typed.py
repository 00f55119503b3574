"""From text as people type it to Markdown: which $ is money, which * is times, what cannot be shown."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache, partial

from markdown_it.rules_inline import StateInline, emphasis
from math_core import LatexError, LatexToMathML

# What is not shown as it was meant: the kind of fault, and the words at fault.
Flaw = tuple[str, str]

# Stands for a | that does not end a table's cell. Unicode keeps this code free for such uses.
BAR = "\ufdd0"

_PIECE = re.compile(
    r"""
      (?P<fence> ^[ ]{0,3} (?P<rail>`{3,}+(?!.*`)|~{3,}+) (?s:.*?) (?:^[ ]{0,3}(?P=rail)|\Z) )
    | (?P<code> (?P<ticks>`++) (?:.|\n(?!\n))*? (?<!`)(?P=ticks)(?!`) ) | `++
    | \$\$ (?P<display> (?:\\(?s:.)|[^$\\]|\$(?!\$))++ ) \$\$
    | \$ (?P<dollars> (?:\\(?s:.)|[^$\\\n]|\n(?![\n|]))++ ) \$
    | \\\( (?P<round> (?:\\[^()]|[^\\])++ ) \\\)
    | \\\[ (?![^\W_]{2,}\\\]|[\d, ]+\\\]) (?P<square> (?:\\[^][]|[^\\])++ ) \\\]
    | (?P<command> \\[a-zA-Z]{2,} ) | \\. | \$
    | (?P<image> !\[[^][\\]*+\]\([^()]*+\) | <img\b[^<>]*+> )
    | (?P<html> </[a-z]+> | <br[ ]?/?> )
    | (?:\]\(|<) (?i:https?://|mailto:) [^\s<>)|]*+
    | \]\( (?P<link> [a-zA-Z./][\w./-]*?[.:](?!\d)[^\s()]{2,}+ )
    | (?P<address> https?:// (?:[^\s<>()\[\]|*"`\\\u2018-\u201f\u3000-\uffff]|\(\w*+\))++ )
      (?![^][]{0,200}+\]\()
    """,
    re.VERBOSE | re.MULTILINE,
)
_SWALLOWED = re.compile(r"([\b\f\t\r\n])([a-zA-Z]+)(?=(.?))")
_LETTER_OF = dict(zip("\b\f\t\r\n", "bftrn", strict=True))


def as_markdown(text: str) -> tuple[str, list[Flaw]]:
    """In the result a formula is $tight$ or $$displayed$$, and every other $ is escaped."""
    markdown, flaws = "", []
    for kind, typed, inside in _pieces(text):
        if kind in ("image", "html", "link") or (kind == "command" and _is_command(typed)):
            flaws.append((kind, inside[:60]))
        markdown += _rewritten(kind, typed, inside)
    return markdown, flaws


def _rewritten(kind: str | None, typed: str, inside: str) -> str:
    match kind:
        case "display" | "square":
            return f"$${_protected(inside)}$$"
        case "dollars" | "round":
            return "$" + re.sub(r"(?<!\\)\\$", "", _protected(inside).strip()) + "$"
        case "code":
            return re.sub(r"(?<!\\)\|", BAR, typed)
        case "money":
            return r"\$"
        case "image":
            return re.sub(r"[]_*$]", r"\\\g<0>", typed)
        case "address":
            address = typed.rstrip(".,;:!?'_")
            return f"<{address}>{typed[len(address) :]}"
    return typed


def _protected(latex: str) -> str:
    r"""50% begins no comment. Two \| are a norm, while one is how Markdown's tables write a bar."""
    bars = r"(?<!\\)\|" if latex.count(r"\|") % 2 else r"\|"
    return re.sub(bars, BAR, re.sub(r"(?<=\d) ?%", r"\\%", latex))


def _pieces(text: str) -> Iterator[tuple[str | None, str, str]]:
    """The whole text in order: each piece's kind, its characters, and those between its marks."""
    place = 0
    while found := _PIECE.search(text, place):
        yield None, text[place : found.start()], ""
        if found[0] == "$" or (found.lastgroup == "dollars" and not _is_formula(found)):
            yield "money", "$", ""
            place = found.start() + 1
        else:
            yield found.lastgroup, found[0], found[found.lastgroup or 0]
            place = found.end()
    yield None, text[place:], ""


def _is_formula(found: re.Match[str]) -> bool:
    """Or else its first $ is money, as in $5-$10, $5 and $x$, 5$ or 6$, and price ($) or cost ($)."""
    inside, before, after = found["dollars"], found.string[: found.start()][-1:], found.string[found.end() :]
    is_loose, is_amount = inside != inside.strip(), inside.lstrip()[:1].isdigit()
    if not inside.strip(" \t\n|") or inside[0] in ")）/":
        return False
    if (is_loose and re.match(r"[a-zA-Z\d]", after)) or (is_amount and after[:1].isdigit()):
        return False
    if re.search(r"[\\^_=\b\f]|\t[a-z]", inside):
        return True
    has_words = bool(re.search(r"[^\W\d]{3}|\b(or|to|in|và)\b|[\u3000-\u9fff，]|\s\|\s*$|^\s*\|\s", inside))
    if is_loose:
        return not (
            has_words or before.isdigit() or (is_amount and not re.search(r"\b[a-z]\b|\d[a-z]", inside))
        )
    return not ((is_amount and has_words) or (before.isdigit() and inside[-1].isdigit()))


def with_backslashes(text: str) -> str:
    r"""Between double quotes, TOML reads the start of \beta or \theta as a control character."""

    def restored(kind: str | None, found: re.Match[str]) -> str:
        control, rest, after = found.groups()
        command = f"\\{_LETTER_OF[control]}{rest}"
        # A formula's line may well begin with e or u, and a sentence's with "less" or "exists".
        begins_line = control == "\n" and len(rest) == 1 and (kind == "display" or after == "^")
        is_no_word = rest == "abla" if control == "\n" else len(rest) > 3
        is_likely = is_no_word or (kind in ("dollars", "display") and not begins_line)
        return command if control in "\b\f" or (is_likely and _is_command(command)) else found[0]

    return "".join(_SWALLOWED.sub(partial(restored, kind), typed) for kind, typed, _ in _pieces(text))


@lru_cache(1000)
def _is_command(command: str) -> bool:
    try:
        LatexToMathML(fancy_error=False).convert_with_local_state(command, displaystyle=False)
    except LatexError as error:
        return "unknown command" not in str(error).lower()
    return True


def stars(state: StateInline, silent: bool) -> bool:
    """Markdown's emphasis, but w1*x1 and {y}_i begin none, and Chinese needs no spaces around it."""
    start, count = state.pos, len(state.delimiters)
    if not emphasis.tokenize(state, silent):
        return False
    before, after = state.src[:start][-1:] or " ", state.src[state.pos : state.pos + 1] or " "
    is_star, run = state.src[start] == "*", state.delimiters[count:]
    opens, closes = run[0].open, run[0].close
    if is_star and any(unicodedata.east_asian_width(letter) in "WF" for letter in (before, after)):
        opens, closes = not after.isspace(), not before.isspace()
    elif (before.isalnum() or before in ")]}^") and (after.isalnum() or after in "({-"):
        last = next((mark for mark in reversed(state.delimiters[:count]) if mark.open), None)
        opens, closes = False, closes and last is not None and last.length == len(run)
    elif is_star and before == ":" and len(run) == 2:
        closes = True
    for mark in run:
        mark.open, mark.close = opens, closes
    return True

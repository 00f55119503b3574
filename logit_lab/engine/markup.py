"""A small Markdown with $maths$, as HTML that can run no script and fetch nothing."""

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from itertools import accumulate

from markdown_it import MarkdownIt
from math_core import LatexError, LatexToMathML
from mdit_py_plugins.dollarmath import dollarmath_plugin

# There is no rule for links, images or HTML, so those stay as they were typed.
RULES = ("emphasis", "backticks", "escape", "newline", "list", "table")
# A text may become this much HTML, and this much more for each of its characters.
LEAST_ROOM = 6000
ROOM_PER_CHARACTER = 20
DEEPEST_ELEMENT = 60
# math-core's time doubles with each bracket that is never closed.
MOST_OPEN_BRACKETS = 14

_TABLE_RULE = re.compile(r"^[-|: \t]+$", re.MULTILINE)
_MARKS = re.compile(r"[\\*_`$|]|(?:^|(?<=[\r\n]))[ \t]*[-+]|(?<=\d)[.)](?!\S)")
_TAG = re.compile(r"<(/?)(?!br)\w[^>]*(?<!/)>")
_TOKEN = re.compile(r"\\[a-zA-Z]+|\\.|\S")
_SIDES = r"(angle|[vV]ert|floor|ceil|group|moustache|[bB]race|brack|paren|bracket|parenthesis)"
_OPENING = re.compile(rf"\\(\{{|ll?{_SIDES})")
_CLOSING = re.compile(rf"\\(\}}|rr?{_SIDES})")
# A bracket that follows one of these stands alone.
_TAKES_BRACKET = re.compile(r"[_^]|\\(left|middle|right|[bB]igg?[lmr]?)")

_converter = LatexToMathML(fancy_error=False, max_expansions=0)


class BadFormula(ValueError):
    pass


class TooIntricate(ValueError):
    """It would take far more room or time than its length suggests."""


def mathml(latex: str, large: bool = False) -> str:
    if _open_brackets(latex) > MOST_OPEN_BRACKETS:
        raise BadFormula(f"{latex.strip()[:60]} (more than {MOST_OPEN_BRACKETS} brackets are open at once)")
    try:
        markup = _converter.convert_with_local_state(latex, displaystyle=large)
    except LatexError as error:
        raise BadFormula(f"{latex.strip()[:60]} ({error})") from None
    # \eqref makes a link.
    if re.search(r"<[^>]* href=", markup):
        raise BadFormula(latex.strip()[:60])
    return markup


def _open_brackets(latex: str) -> int:
    """The most that are open at once. A bracket closes only one of its own group, and ends with that."""
    groups, most, before = [0], 0, ""
    for token in _TOKEN.findall(latex):
        if token == "{":
            groups.append(0)
        elif token == "}":
            groups = groups[:-1] or groups
        elif not _TAKES_BRACKET.fullmatch(before):
            kind = unicodedata.category(token[0])
            groups[-1] += kind == "Ps" or bool(_OPENING.fullmatch(token))
            groups[-1] -= groups[-1] > 0 and (kind == "Pe" or bool(_CLOSING.fullmatch(token)))
        most, before = max(most, sum(groups)), token
    return most


def _formula(latex: str, options: Mapping[str, bool]) -> str:
    return mathml(latex, options["display_mode"])


_markdown = (
    MarkdownIt("zero")
    .enable(RULES)
    .use(dollarmath_plugin, renderer=_formula, allow_labels=False, allow_space=False, double_inline=True)
)


@lru_cache(1000)
def blocks(text: str) -> str:
    """Paragraphs, lists, tables and formulas. It may raise BadFormula or TooIntricate."""
    # Short rows are filled up with empty cells, which takes long enough to be refused beforehand.
    columns = max((rule.count("|") for rule in _TABLE_RULE.findall(text)), default=0)
    if columns * text.count("\n") * len("<td></td>") > _room(text):
        raise TooIntricate
    return _bounded(_markdown.render(text), text)


@lru_cache(1000)
def inline(text: str) -> str:
    """The inside of one paragraph. It may raise BadFormula or TooIntricate."""
    return _bounded(_markdown.renderInline(text), text)


def literal(text: str) -> str:
    """Markdown that shows this text."""
    return _MARKS.sub(lambda mark: f"{mark[0][:-1]}\\{mark[0][-1]}", text)


def _room(text: str) -> int:
    return LEAST_ROOM + ROOM_PER_CHARACTER * len(text)


def _bounded(html: str, text: str) -> str:
    depths = accumulate(-1 if closes else 1 for closes in _TAG.findall(html))
    if len(html) > _room(text) or max(depths, default=0) > DEEPEST_ELEMENT:
        raise TooIntricate
    return html

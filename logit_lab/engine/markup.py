"""A small Markdown with $maths$, as HTML that can run no script and fetch nothing."""

import re
from collections.abc import Mapping
from functools import lru_cache

from markdown_it import MarkdownIt
from math_core import LatexError, LatexToMathML
from mdit_py_plugins.dollarmath import dollarmath_plugin

# There is no rule for links, images or HTML, so those stay as they were typed.
RULES = ("emphasis", "backticks", "escape", "newline", "list", "table")

_converter = LatexToMathML(fancy_error=False, max_expansions=0)


class BadFormula(ValueError):
    pass


def mathml(latex: str, large: bool = False) -> str:
    try:
        markup = _converter.convert_with_local_state(latex, displaystyle=large)
    except LatexError as error:
        raise BadFormula(f"{latex.strip()[:60]} ({error})") from None
    # \eqref makes a link.
    if re.search(r"<[^>]* href=", markup):
        raise BadFormula(latex.strip()[:60])
    return markup


def _formula(latex: str, options: Mapping[str, bool]) -> str:
    return mathml(latex, options["display_mode"])


_markdown = (
    MarkdownIt("zero")
    .enable(RULES)
    .use(dollarmath_plugin, renderer=_formula, allow_labels=False, allow_space=False, double_inline=True)
)


@lru_cache(1000)
def blocks(text: str) -> str:
    """Paragraphs, lists, tables and formulas. It may raise BadFormula."""
    return _markdown.render(text)


@lru_cache(1000)
def inline(text: str) -> str:
    """The inside of one paragraph. It may raise BadFormula."""
    return _markdown.renderInline(text)

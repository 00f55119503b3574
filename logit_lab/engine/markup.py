"""A small Markdown with $maths$, as HTML that can run no script and fetch nothing."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from html import escape
from itertools import accumulate

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markdown_it.utils import EnvType
from math_core import LatexError, LatexToMathML
from mdit_py_plugins.dollarmath import dollarmath_plugin

from logit_lab.engine.typed import BAR, Flaw, as_markdown, stars

# There is no rule for images or HTML, so those stay as they were typed.
RULES = ("emphasis", "backticks", "escape", "newline", "list", "table", "fence", "link", "autolink")
# A text may become this much HTML, and this much more for each of its characters.
LEAST_ROOM = 6000
ROOM_PER_CHARACTER = 20
DEEPEST_ELEMENT = 60
# math-core (semantic.rs) reads the rest of a row twice for each bracket that nothing in that row closes.
MOST_CHARACTERS_READ = 1_000_000
DEEPEST_BRACKET = 14

_TABLE_RULE = re.compile(r"^[-|: \t]+$", re.MULTILINE)
_MARKS = re.compile(r"[]\\*_`$|<~]|(?<=[ps]):(?=//)|(?:^|(?<=[\r\n]))[ \t]*[-+]|(?<=\d)[.)](?!\S)")
_TAG = re.compile(r"<(/?)(?!br)\w[^>]*(?<!/)>")
_TOKEN = re.compile(
    r"%.*|(?:(\\(?:left|right|[bB]igg?[lr]?))(?![a-zA-Z])\s*+(?!\{))?(\\[a-zA-Z]+|\\.|[^\s%])"
)
_SIDES = r"([aA]ngle|ang|[vV]ert|floor|ceil|group|moustache|[bB]race|brack|paren)"
# Beside Unicode's opening punctuation: all that math-core can turn into an opening bracket.
_OPENING = re.compile(
    rf"[⌜⌞⎰]|\\(\{{|l{_SIDES}|ll(angle|bracket|parenthesis)|[ul]lcorner|[bB]igg?l"
    r"|mathopen|mathstrut|bra|braket|set|pm?od)"
)
_CLOSING = re.compile(rf"[)\]⟩⌋⌉]|\\(\}}|r{_SIDES})")
_INNERMOST = re.compile(r"\(([^()]*)\)")

# A macro of one's own could grow without limit, and hide brackets from the count.
_DEFINITION = re.compile(r"\\([gex]?def|(future)?let|(re)?newcommand|providecommand)(?![a-zA-Z])")

_converter = LatexToMathML(fancy_error=False)


class BadFormula(ValueError):
    pass


class TooIntricate(ValueError):
    """It would take far more room or time than its length suggests."""


def mathml(latex: str, large: bool = False) -> str:
    if definition := _DEFINITION.search(latex):
        raise BadFormula(f"{latex.strip()[:60]} (write the formula out, without {definition[0]})")
    if len(latex) * 2 ** _open_brackets(latex) > MOST_CHARACTERS_READ:
        raise BadFormula(f"{latex.strip()[:60]} (too many brackets are open)")
    try:
        markup = _converter.convert_with_local_state(latex, displaystyle=large)
    except LatexError as error:
        raise BadFormula(f"{latex.strip()[:60]} ({error})") from None
    # \eqref makes a link.
    if re.search(r"<[^>]* href=", markup):
        raise BadFormula(latex.strip()[:60])
    return markup


def _open_brackets(latex: str) -> int:
    r"""At most. `(\hat)` only looks closed, so math-core itself is asked about each pair."""
    rest = _TOKEN.sub(_as_round_bracket, latex)
    for _ in range(DEEPEST_BRACKET):
        rest = _INNERMOST.sub(lambda pair: " x " if _is_closed(pair[1]) else pair[0], rest)
    return rest.count("(")


def _as_round_bracket(found: re.Match[str]) -> str:
    size, token = found.groups("")
    if size in (r"\left", r"\right") or not token:
        return {r"\left": "{", r"\right": "}"}.get(size, "")
    if size:
        return {"l": "(", "r": ")"}.get(size[-1], " x ")
    if _OPENING.fullmatch(token) or (token != "{" and unicodedata.category(token[0]) == "Ps"):
        return "("
    # A `]` may end an optional argument, such as a root's or an arrow's.
    if token == "]" and re.search(r"\\(sqrt|smash|color|x[a-zA-Z]{2})", found.string):
        return token
    return ")" if _CLOSING.fullmatch(token) else token


@lru_cache(1000)
def _is_closed(inside: str) -> bool:
    """Not if the closing bracket would become an argument, or fall into another row."""
    try:
        _converter.convert_with_local_state(inside, displaystyle=False)
        whole = _converter.convert_with_local_state(f"({inside})", displaystyle=False)
    except LatexError:
        return False
    return bool(re.fullmatch(r"<math><mo[^>]*>\(</mo>.*\)</mo></math>", whole))


def _formula(_: object, tokens: Sequence[Token], index: int, __: object, env: EnvType) -> str:
    """One that cannot be read is shown as it was typed."""
    token = tokens[index]
    latex, is_large = token.content.strip().replace(BAR, "|"), token.markup == "$$"
    try:
        html = mathml(latex, is_large)
    except BadFormula as error:
        env["flaws"].append(("formula", str(error)[:200]))
        html = f"<code>{escape(token.markup + latex + token.markup)}</code>"
    if token.type == "math_block":
        return f'<div class="math block">\n{html}\n</div>\n'
    return '<{0} class="math inline">{1}</{0}>'.format("div" if is_large else "span", html)


def _link(_: object, tokens: Sequence[Token], index: int, *__: object) -> str:
    return f'<a href="{escape(str(tokens[index].attrs["href"]))}" target="_blank" rel="noopener noreferrer">'


class _Markdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return url.lower().startswith(("http://", "https://", "mailto:"))


_markdown = _Markdown("zero").enable(RULES)
_markdown.use(dollarmath_plugin, allow_labels=False, allow_space=False, double_inline=True)
_markdown.inline.ruler.at("emphasis", stars)
_markdown.add_render_rule("link_open", _link)
for _kind in ("math_inline", "math_inline_double", "math_block"):
    _markdown.add_render_rule(_kind, _formula)


@lru_cache(2000)
def read(text: str, has_blocks: bool) -> tuple[str, tuple[Flaw, ...]]:
    """The HTML, and whatever in it is only shown as typed. It may raise TooIntricate."""
    markdown, flaws = as_markdown(text)
    # Short rows are filled up with empty cells, which takes long enough to be refused beforehand.
    columns = max((rule.count("|") for rule in _TABLE_RULE.findall(text)), default=0)
    if has_blocks and columns * text.count("\n") * len("<td></td>") > _room(text):
        raise TooIntricate
    html = (_markdown.render if has_blocks else _markdown.renderInline)(markdown, {"flaws": flaws})
    return _bounded(html.replace(BAR, "|"), text), tuple(flaws)


def blocks(text: str) -> str:
    """Paragraphs, lists, tables, code and formulas. It may raise BadFormula or TooIntricate."""
    return _with_sound_formulas(*read(text, True))


def inline(text: str) -> str:
    """The inside of one paragraph. It may raise BadFormula or TooIntricate."""
    return _with_sound_formulas(*read(text, False))


def _with_sound_formulas(html: str, flaws: Sequence[Flaw]) -> str:
    if formula := dict(flaws).get("formula"):
        raise BadFormula(formula)
    return html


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

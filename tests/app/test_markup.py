"""A lecture's Markdown may come from anyone, so it can format text and do nothing else."""

from contextlib import suppress
from html.parser import HTMLParser

import pytest

from logit_lab.engine.markup import BadFormula, blocks, inline, mathml


def elements(markup):
    found, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, dict(attributes)))
    parser.feed(markup)
    return found


def tags(markup):
    return [tag for tag, _ in elements(markup)]


def test_text_is_formatted_and_formulas_become_mathml():
    assert tags(inline("**a** *b* `c`")) == ["strong", "em", "code"]
    assert tags(inline(r"$\frac{1}{n}$")) == ["span", "math", "mfrac", "mn", "mi"]
    assert tags(blocks("one\n\n- two")) == ["p", "ul", "li"]
    assert elements(mathml("x", large=True))[0] == ("math", {"display": "block"})
    assert inline("from $5 to $6") == "from $5 to $6"


@pytest.mark.parametrize("render", [inline, blocks])
@pytest.mark.parametrize(
    "text",
    [
        "[a](page.html)",
        "[a](javascript:void(0))",
        "[a][b]\n\n[b]: page.html",
        "![a](picture.png)",
        "<mailto:a@b.invalid>",
        "<script>1</script>",
        '<img src="picture.png" onerror="1">',
        "<style>p {}</style>",
        "&lt;b&gt;",
    ],
)
def test_links_images_and_html_stay_text(render, text):
    assert set(tags(render(text))) <= {"p"}


@pytest.mark.parametrize(
    "latex",
    [
        r"\href{page.html}{a}",
        r"\eqref{a}",
        r"\includegraphics{picture.png}",
        r"\text{<script>1</script>}",
        r"\operatorname{<img src=a>}",
        r"<img src=a>",
        r'\color{red" onclick="1}a',
        r"\begin{align}a \tag{<img src=a>}\end{align}",
    ],
)
def test_a_formula_is_refused_or_is_only_mathematics(latex):
    found = []
    with suppress(BadFormula):
        found = elements(inline(f"${latex}$"))[1:]  # inside its <span>
    for tag, attributes in found:
        assert tag.startswith("m")
        assert not any(name in ("href", "src") or name.startswith("on") for name in attributes)


def test_a_broken_formula_is_named():
    with pytest.raises(BadFormula, match="nonesuch"):
        inline(r"so $\nonesuch{x}$")

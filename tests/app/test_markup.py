"""A lecture's Markdown may come from anyone, so it can format text and do nothing else."""

from contextlib import suppress
from html.parser import HTMLParser

import pytest

from logit_lab.engine.markup import BadFormula, TooIntricate, blocks, inline, mathml
from logit_lab.lecture.faults import sentences
from logit_lab.lecture.file import read_lecture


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
        "<javascript:void(0)>",
        "[a](data:text/html,a)",
        "<script>1</script>",
        '<img src="picture.png" onerror="1">',
        "<style>p {}</style>",
        "&lt;b&gt;",
    ],
)
def test_other_links_images_and_html_stay_text(render, text):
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


SWOLLEN = {
    "columns": "|a" * 400 + "\n" + "|-" * 400 + "\n" + "a\n" * 200,
    "aligned columns": "|a" * 20 + "\n" + "|:-:" * 20 + "\n" + "a\n" * 30,
    "formula's columns": r"$\begin{align}" + "&" * 1900 + r"\end{align}$",
    "formula's rows": r"$\begin{align}" + r"\\a" * 600 + r"\end{align}$",
    "roots": "$" + r"\sqrt" * 300 + " x$",
    "powers": "$" + "x^{" * 300 + "}" * 300 + "$",
    "emphasis": "*" * 900 + "a" + "*" * 900,
}


@pytest.mark.parametrize("text", SWOLLEN.values(), ids=SWOLLEN)
def test_a_short_text_cannot_become_a_huge_or_deep_page(text):
    with pytest.raises(TooIntricate):
        blocks(text)


@pytest.mark.parametrize(
    "opening",
    [
        *("(", "[", r"\{", r"\langle ", "⟨", "⌜", r"\lang ", r"\bigl|", "\\bigl%\n|", "{(}", "(%)\n", "(）"),
        *(
            "({)}",
            "(x^)",
            r"(\big)",
            r"(\hat)",
            r"(\frac a)",
            r"(\mathord)",
            r"(\color{red} a)",
            r"\sqrt[[[]]]",
            r"(\xRightarrow[a])",
        ),
    ],
)
def test_brackets_that_never_close_are_refused_before_they_are_converted(opening):
    with pytest.raises(BadFormula, match="brackets are open"):
        mathml(f"{opening * 20}x")


def test_a_long_formula_may_leave_fewer_open():
    assert mathml("(" * 13 + "x" * 87) and mathml("(" * 7 + "x" * 3993)
    with pytest.raises(BadFormula, match="brackets are open"):
        mathml("(" * 8 + "x" * 3992)


def test_brackets_that_close_are_not_counted():
    assert mathml(
        r"\bigl(y^{(i)} - \sigma(\hat{w} \cdot \frac{(a)}{\left[b\right]})\bigr) \mathbb{E}[x]" * 30
    )


def test_full_tables_and_long_formulas_are_within_the_bounds():
    table = "|a" * 8 + "\n" + "|-:" * 8 + "\n" + ("|$x_1$" * 8 + "\n") * 12
    rows = r"L(\theta) &= \left(\frac{1}{n}\right) [0, 1) \langle w, x \rangle \\" * 20
    assert tags(blocks(table)).count("td") == 96
    assert tags(blocks(rf"$$\begin{{align}}{rows}\end{{align}}$$")).count("mfrac") == 20


def test_the_fault_names_the_moment_the_key_and_the_remedy():
    lecture = read_lecture(
        f"format = 2\n[[moment]]\nquestion = 'Q'\nnotes = '''{SWOLLEN['columns']}'''".encode()
    )
    (sentence,) = sentences(lecture.remarks, "en")
    assert sentence.startswith("Moment 1: notes is too intricate") and "fewer rows and columns" in sentence


@pytest.mark.parametrize("latex", [r"1, \ldots, n", r"a \iff b", r"a \implies b", r"a \mod 3"])
def test_the_macros_that_latex_has_are_drawn(latex):
    assert inline(f"${latex}$").count("<mi") >= 1

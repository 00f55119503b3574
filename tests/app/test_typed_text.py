"""Text as people type it is shown right, or its fault is named with the remedy."""

import io
import re
import zipfile
from html import unescape

import pytest

from logit_lab.engine.markup import blocks, inline, literal, read
from logit_lab.lecture import editing
from logit_lab.lecture.check import faults_of_pictures
from logit_lab.lecture.container import contents
from logit_lab.lecture.faults import BadLecture, sentences
from logit_lab.lecture.file import read_lecture


def lecture(line, version=2):
    return read_lecture(f"format = {version}\n[[moment]]\nquestion = 'Q'\n{line}\n".encode())


def shown(html):
    return unescape(re.sub(r"<[^>]*>", "", html)).strip()


def refusal(source):
    with pytest.raises(BadLecture) as caught:
        contents(io.BytesIO(source))
    assert all(sentences(caught.value.problems, language) for language in ("zh", "vi"))
    return sentences(caught.value.problems, "en")[0]


@pytest.mark.parametrize(
    "text",
    [
        *(r"$\beta_1$", r"$\theta$", r"$\frac{1}{n}$", r"$2 \times 3$", r"$\nabla f$", r"$\rho \to \tau$"),
        *(r"$a \ne b$", r"$\nu$", r"$\text{a} \neq \bar{x}$", r"$$\tanh \rightarrow \nabla$$", r"$\tau $"),
    ],
)
def test_double_quotes_show_what_single_quotes_do(text):
    double, single = (lecture(f"text = {quote}{text}{quote}") for quote in "\"'")
    assert double.moments == single.moments and not double.remarks
    assert "<math" in double.moments[0].text.html


@pytest.mark.parametrize(
    "text", ["$$\ne^z\n$$", "$$\nu = 1\n$$", "$5\ne.g. $6", "a\n\top\nu\nless\nexists", "```\n\tan\n```"]
)
def test_real_line_breaks_and_tabs_stay(text):
    assert lecture(f"text = '''{text}'''").moments[0].text.typed == text


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *((typed, "$z$") for typed in (r"\(z\)", r"\( z \)", "$z $", "$ z$", "$ z $")),
        (r"\[z^2\]", "$$z^2$$"),
        ("\\[\na\n- b\n\\]", "$$a - b$$"),
        ("$ 2x + 1 $", "$2x+1$"),
        ("$95% + x$", r"$95\% + x$"),
        ("$5 or $x$", r"\$5 or $x$"),
        ("价格$5，而$x$", r"价格\$5，而$x$"),
    ],
)
def test_other_ways_to_write_a_formula(typed, meant):
    assert blocks(typed) == blocks(meant) and blocks(typed).count("<math") == 1


@pytest.mark.parametrize(
    "text",
    [
        *("$5-$10", "$5 and $10", "$5k–$10k", "US$5 or US$10", "5$ or 10$", "5$-10$", "$ 5 and $ 10"),
        *("$1,000/$2,000", "price ($) and cost ($)", "in $ or in $", "$5到$10", "w1*x1 + w2*x2", "2*3*4"),
        *("x_1 + x_2", "x**2 + y**2", "(a+b)*(c+d)*e", "w^*x + b^*", "θ*x + β*y", "{y}_i + x_{2}", "f[i](x)"),
    ],
)
def test_money_and_arithmetic_keep_their_marks(text):
    assert read(text, False) == (text, ())


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("**注意：**边界", "<strong>注意：</strong>边界"),
        ("这是**“重点”**吗", "这是<strong>“重点”</strong>吗"),
        ("**Note:**this", "<strong>Note:</strong>this"),
        ("**w1*x1** and *k*th", "<strong>w1*x1</strong> and <em>k</em>th"),
        ("`$a$ | \\(b\\)`", "<code>$a$ | \\(b\\)</code>"),
    ],
)
def test_emphasis_and_code(text, html):
    assert inline(text) == html


@pytest.mark.parametrize(
    ("row", "cells"),
    [
        ("$P(y|x)$ | last", ["P(y|x)", "last"]),
        (r"$P(y\|x)$ | `a|b`", ["P(y|x)", "a|b"]),
        (r"$\|w\|$ | $|w|$", ["‖w‖", "|w|"]),
        ("$5 | $10", ["$5", "$10"]),
        ("5$ | 10$", ["5$", "10$"]),
        ("Price ($) | Cost ($)", ["Price ($)", "Cost ($)"]),
    ],
)
def test_a_row_keeps_its_cells(row, cells):
    html = blocks(f"| a | b |\n|-|-|\n| {row} |")
    assert [shown(cell).replace("∥", "‖") for cell in re.findall("<td>(.*?)</td>", html)] == cells


def test_fenced_code_is_shown_as_typed():
    code = "if a < b:\n\n    print('$5', w*x, '\\(z\\)', 'http://a.invalid')\n"
    html = blocks(f"```python\n{code}```")
    assert html.startswith("<pre><code") and shown(html) == code.strip()


@pytest.mark.parametrize(
    ("text", "address"),
    [
        ("[a](https://a.invalid/x_y?z=$1)", "https://a.invalid/x_y?z=$1"),
        ("See http://a.invalid/b_(c).", "http://a.invalid/b_(c)"),
        ("见https://a.invalid。", "https://a.invalid"),
        ("[https://a.invalid](https://a.invalid)", "https://a.invalid"),
        ("<mailto:a@b.invalid>", "mailto:a@b.invalid"),
    ],
)
def test_a_link_opens_a_new_tab(text, address):
    assert re.findall("<a (.*?)>", inline(text)) == [
        f'href="{address}" target="_blank" rel="noopener noreferrer"'
    ]


@pytest.mark.parametrize(
    ("text", "remedy"),
    [
        ("![a](https://a.invalid/b.png)", "your slides"),
        ('<img src="b.png">', "your slides"),
        ("[a](www.a.invalid)", "https://"),
        ("x<sub>1</sub>", "Markdown"),
        (r"the weight \beta", "two $ signs"),
        (r"$\sigma(z) is", "two $ signs"),
        (r"$\newcommand{\w}{x} \w$", r"without \newcommand"),
        (r"$\def\w{x} \w$", r"without \def"),
        (r"$\nonesuch$", "Mend it"),
    ],
)
def test_what_cannot_be_shown_is_named_and_the_lecture_opens(text, remedy):
    opened = lecture(f"lines = ['fine', '{text}']")
    (fault,) = sentences(faults_of_pictures(opened), "en")
    assert fault.startswith("Moment 1: lines.2 ") and remedy in fault
    assert shown(opened.moments[0].lines[1].html) == text and "<a" not in opened.moments[0].lines[1].html


@pytest.mark.parametrize("language", ["en", "zh", "vi"])
def test_the_editor_names_them_beside_their_boxes(language):
    (found,) = editing.moments_of({"moment": [{"question": r"$\nonesuch$", "text": "![a](b.png)"}]})
    draft = editing.draft(*found, language)
    question, text = draft["faults"]
    assert not any(fault["stops"] for fault in draft["faults"])
    assert (question["key"], text["key"]) == ("question", "text")
    assert "nonesuch" in question["text"] and "b.png" in text["text"]


def test_a_text_that_fitted_only_while_it_lost_its_stars_still_opens():
    (fault,) = sentences(lecture(f"takeaway = '{'a*b ' * 80}'").remarks, "en")
    assert "longer than 240" in fault


@pytest.mark.parametrize(
    "text",
    [r"\(z\) \[a\] \beta 1)", "[a](https://a.invalid) ![b](c.png)", "<a@b.invalid> x</b>", "~~~\n```\n$z $"],
)
def test_format_1_is_shown_as_typed(text):
    html, flaws = read(literal(text), True)
    assert shown(html) == text and set(re.findall(r"<(\w+)", html)) == {"p"} and not flaws


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("text = “Why?”", "curly quotes"),
        ("text = 'Why?’", "curly quotes"),
        ('choices = ["a", ‘b’]', "curly quotes"),
        ("text =\u00a0'a'", "U+00A0"),
        ("choices = ['a'，'b']", "“，”"),
        ("text = 'It's the line'", "apostrophe"),
        ("text = 'The students' marks'", "apostrophe"),
        ("text = '$f'(x)$'", "apostrophe"),
        ('text = "A "good" fit"', "double quote inside"),
        (r'text = "$\theta \sigma$"', r"\sigma inside double quotes"),
        (r'text = "\(z\)"', r"\( inside double quotes"),
        (r'text = "$\underline{x}$"', r"\underline inside double quotes"),
    ],
)
def test_a_slip_with_quotes_gets_its_line_and_cause(line, cause):
    told = refusal(f'format = 2 # it\'s “fine”\n[[moment]]\nquestion = "“Q” \\\\s"\n{line}\n'.encode())
    assert told.startswith("Line 4 ") and cause in told


@pytest.mark.parametrize("end", ["\r", "\r\n"])
def test_any_kind_of_line_end_will_do(end):
    source = "format = 3 # Week 1\n[[moment]]\nquestion = 'Why?'\nnotes = '''a\nb'''\n"
    assert read_lecture(source.replace("\n", end).encode()).moments == read_lecture(source.encode()).moments
    assert refusal(f"{source}text = “a”".replace("\n", end).encode()).startswith("Line 6 ")


def test_a_word_processors_file_is_named():
    with zipfile.ZipFile(word := io.BytesIO(), "w") as archive:
        archive.writestr("word/document.xml", "<w/>")
    for source in (rb"{\rtf1\ansi format = 2}", word.getvalue()):
        assert "plain text" in refusal(source)

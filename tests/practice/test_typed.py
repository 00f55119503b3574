"""Numbers as people type them."""

import pytest

from tests.quickjs import calls


def typed_number(text):
    return calls("practice/web/typed.js", "typedNumber", [[text]])[0]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        *(
            (text, 0.43)
            for text in ("0.43", "0,43", " .43 ", "43%", "43 %", "+0.43", "4.3E-1", "０。４３", "４３％")
        ),
        *((text, -1.5) for text in ("-1.5", "−1,5", "– 1.5", "-3/2", "3 / -2", "-0,3/0,2", "-150%")),
        *((f"0.731{space}058", 0.731058) for space in " \t\u00a0\u2009\u202f\u3000\u200b"),
        *((f"{minus}2", -2) for minus in "-‐‑‒–—―−﹣－﹘⁻₋˗➖"),
        *((text, 0.73) for text in ("≈0.73", "p = 0.73", "~.73", "P(y=1|x) ≈ 0,73", "ｐ＝０．７３", "= 73%")),
        *((text, 0.73) for text in ("0.73.", "0.73…", "0. 73", "(0.73)", "$0.73$", "0·73", "٠٫٧٣")),
        *((text, 0.73) for text in ("About 0.73", "约0.73。", "khoảng 0,73", "7.3 × 10^-1", "73÷100")),
        *((text, 2.5) for text in ("2.5x", "2.5 times", "2.5倍", "5/2 = 2.5", "Answer: 2.5")),
        ("3/7", 3 / 7),
        ("2.", 2),
    ],
)
def test_numbers_as_people_type_them(text, value):
    assert typed_number(text) == pytest.approx(value)


@pytest.mark.parametrize(
    "text",
    [
        "",
        " ",
        "half",
        "1/0",
        "nan",
        "inf",
        "1e999",
        "1 2",
        "1,2,3",
        "1/2/3",
        "1½",
        "2²",
        "1_0",
        "1" * 41,
        "p =",
        "p >= 0.5",
        "p != 1",
        "0.5 0.3",
        "1 1/2",
        "0.7-0.8",
        "1-p",
        "3:1",
        "2x3",
    ],
)
def test_what_is_not_a_number(text):
    assert typed_number(text) is None


def test_the_ends_of_a_tolerance_count():
    asked = {"value": 0.43, "tolerance": 0.01}
    judged = calls("practice/web/judge.js", "judgeNumber", [[asked, "0.44"], [asked, "0.4401"]])
    assert [verdict["outcome"] for verdict in judged] == ["right", "wrong"]

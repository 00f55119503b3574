"""The course's text: its order, its length, and that a translation is the same course."""

import json
import re

import pytest

from logit_lab import views
from logit_lab.engine.derivations import NAMES, formulas
from logit_lab.engine.words import CONTENT, written
from logit_lab.practice import screens
from logit_lab.practice.checks import check
from logit_lab.practice.glossary import glossary, vocabulary
from logit_lab.practice.path import UNITS, units_showing
from logit_lab.practice.text import read_unit, unit_text

LANGUAGES = ("en", "zh", "vi")
FORMULA = re.compile(r"\$\$.*?\$\$|\$[^$]+\$", re.DOTALL)


def source(unit, language):
    return (CONTENT / language / "course" / f"{unit}.md").read_text("utf-8")


def as_read(language, unfolded):
    """Everything that a reader meets, in order, with the unit that it is in."""
    for unit in UNITS.values():
        text = unit_text(unit.id, language)
        parts = [text.title, text.question.text, *text.options, text.because]
        for passage in text.passages:
            parts += [passage.text, *(part for fold in passage.folds if unfolded for part in fold)]
        first = check(unit.check, 0, language)
        for asked in [first, *([check(first["retry"], 0, language)] if first.get("retry") else [])]:
            replies = [*asked.get("options", ()), *asked.get("slips", ())]
            htmls = [asked.get(key, "") for key in ("task", "ask", "hint", "answer")]
            htmls += [reply.get(key, "") for reply in replies for key in ("text", "why")]
            parts += [re.sub(r"<math.*?</math>|<[^>]+>", " ", html, flags=re.DOTALL) for html in htmls]
        yield from ((unit.id, FORMULA.sub(" ", part)) for part in parts)


@pytest.mark.parametrize("unfolded", [False, True])
@pytest.mark.parametrize("language", LANGUAGES)
def test_no_term_is_used_before_it_is_defined(language, unfolded):
    words, known, early = vocabulary(language), set(), set()
    for unit, text in as_read(language, unfolded):
        # A sentence may name its term just before it puts it in bold.
        for sentence in re.split(r"(?<=[.?!]) |(?<=[。？！])|\n", text):
            known.update(words.defined_in(sentence))
            early.update((unit, term) for term in words.found_in(sentence) if term not in known)
    assert not early


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_term_is_defined_once_and_in_the_same_unit_in_every_language(language):
    defined = [term for unit in UNITS for term in vocabulary(language).defined_in(source(unit, language))]
    assert sorted(defined) == sorted(written("en", "course/glossary")["term"])
    homes = [[(term["id"], term["unit"]) for term in glossary(each)["terms"]] for each in (language, "en")]
    assert homes[0] == homes[1]


def test_a_term_is_linked_once_and_not_inside_a_formula_or_another_word():
    html = "<p>A <strong>weight</strong>, weights, a classroom, the log odds, Log odds <math>loss</math></p>"
    assert re.findall(r'data-term="(\w+)">(.*?)<', vocabulary("en").linked(html)) == [
        ("log_odds", "log odds")
    ]


def test_the_glossary_has_the_words_and_symbols_of_other_books():
    everything = json.dumps(written("en", "course/glossary"))
    words = "logit, intercept, log loss, multinomial, sensitivity, specificity, F1, SGD, epoch, LDA, QDA"
    symbols = [r"\theta", r"h_\theta", r"\alpha", "$m$", r"\hat{y}", r"\beta", r"1\{y = k\}"]
    assert [word for word in (*words.split(", "), *symbols) if json.dumps(word)[1:-1] not in everything] == []


def test_every_greek_letter_and_sign_in_a_formula_is_in_the_glossary():
    drawn = json.dumps([screens.unit(unit, "en") for unit in UNITS], ensure_ascii=False)
    glyphs = set(re.findall(r">([^\x00-\x7f])</m[io]>", drawn))
    known_from_school = set("−×·⋅±≥…|∣\u2061")
    assert glyphs - known_from_school <= {symbol["glyph"] for symbol in glossary("en")["symbols"]}


@pytest.mark.parametrize("unit", UNITS)
def test_a_unit_is_a_page_of_short_paragraphs(unit):
    text = FORMULA.sub("x", "\n\n".join(passage.text for passage in unit_text(unit, "en").passages))
    lengths = [len(re.findall(r"\w[\w'.%-]*", paragraph)) for paragraph in text.split("\n\n")]
    assert 230 <= sum(lengths) <= 440
    assert max(lengths) <= 85


@pytest.mark.parametrize("unit", UNITS)
@pytest.mark.parametrize("language", LANGUAGES)
def test_a_unit_shows_its_pictures_and_its_formulas_in_every_language(language, unit):
    def skeleton(text):
        parts = [text.question, *text.passages]
        return (len(text.options), bool(text.because)), [(part.picture, len(part.folds)) for part in parts]

    def its_formulas(markdown):
        found = FORMULA.findall(markdown) + re.findall(r"\[\[.*?\]\]", markdown)
        return {re.sub(r"\\text\{[^}]*\}|\s", "", formula) for formula in found}

    own, english = source(unit, language), source(unit, "en")
    assert skeleton(read_unit(own)) == skeleton(read_unit(english))
    assert {picture for picture, _ in skeleton(read_unit(own))[1]} - {""} == UNITS[unit].pictures.keys()
    assert its_formulas(own) == its_formulas(english)
    assert not re.findall(r"\$|\*|\[\[\w", json.dumps(screens.unit(unit, language)))


def test_the_course_has_every_shared_derivation_to_its_end():
    whole = "".join(source(unit, "en") for unit in UNITS)
    missing = [
        f"{name}.{i + 1}"
        for name in NAMES
        for i in range(len(formulas(name)))
        if f"[[{name}.{i + 1}]]" not in whole
    ]
    # The step itself is in the unit's own text.
    assert missing == ["gradient.7"]


def test_every_view_leads_to_a_unit():
    assert [view for view in views.IDS if not units_showing(view)] == []


def test_a_language_without_a_unit_shows_it_in_english():
    assert unit_text("rate", "pt-BR") == unit_text("rate", "en")

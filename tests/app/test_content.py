"""The languages say the same things, with the same numbers in them."""

import re
from collections import Counter
from urllib.parse import parse_qsl

import pytest

from logit_lab import views
from logit_lab.engine.words import CONTENT, flatten, languages, templates, translated, written

FILES = sorted(
    path.relative_to(CONTENT / "en").with_suffix("").as_posix() for path in CONTENT.glob("en/**/*.toml")
)
# Any other language may be partial.
COMPLETE = ("vi", "zh")


def fixed_parts(text):
    """What a translation must keep: placeholders, formulas apart from their words, and markup."""
    formulas = re.findall(r"\$\$.*?\$\$|\$[^$]+\$", text, flags=re.DOTALL)
    formulas = {re.sub(r"\\text\{[^}]*\}|\s", "", formula) for formula in formulas}
    markup = Counter(re.findall(r"\\frac|[{}]", re.sub(r"\$\$.*?\$\$|\$[^$]+\$", "", text, flags=re.DOTALL)))
    return set(re.findall(r"\[\[.*?\]\]", text)), formulas, markup, text.count("**") % 2


def test_the_three_languages_are_there():
    assert {"en", "zh", "vi"} <= languages().keys()


@pytest.mark.parametrize("language", COMPLETE)
@pytest.mark.parametrize("file", FILES)
def test_keys_placeholders_and_formulas_match(language, file):
    english, other = templates("en", file), flatten(written(language, file))
    assert other.keys() == english.keys()
    for key, text in english.items():
        assert fixed_parts(other[key]) == fixed_parts(text), key


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ('"Dados: [[name]]"', "Dados: [[name]]"),
        *((text, "Data: [[name]]") for text in ('"[[nome]]"', '"[[name]"', '"[[name:.2f]]"', "3")),
    ],
)
def test_what_a_translation_lacks_or_misspells_is_english(text, shown, tmp_path, monkeypatch):
    for language, menu in {"en": 'data = "Data: [[name]]"\nmore = "More"', "pt-BR": f"data = {text}"}.items():
        (tmp_path / language).mkdir()
        (tmp_path / language / "common.toml").write_text(f"[menu]\n{menu}")
    monkeypatch.setattr("logit_lab.engine.words.CONTENT", tmp_path)
    assert translated("pt-BR", "common") == {"menu": {"data": shown, "more": "More"}}


@pytest.mark.parametrize("view", views.every_view(), ids=lambda view: view.id)
def test_every_exercise_has_words_and_a_link_that_works(view):
    words, settings = templates("en", view.id), {setting.key: setting for setting in view.settings}
    assert sum(key.endswith(".task") for key in words) == len(view.exercises)
    for query in (exercise.query for exercise in view.exercises):
        assert all(settings[key].accepts(text) for key, text in parse_qsl(query))

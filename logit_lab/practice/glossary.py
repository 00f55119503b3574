"""The course's terms and symbols. A term is defined where it stands in bold, and is a link after that."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from html import unescape
from typing import Any

from logit_lab.engine.markup import inline
from logit_lab.engine.words import translated
from logit_lab.practice.path import UNITS
from logit_lab.practice.text import unit_text

_MARKUP = re.compile(r"(<math.*?</math>|<strong>.*?</strong>|<[^>]+>)", re.DOTALL)
# Chinese has no spaces between its words.
_LETTER = r"[^\W\d\u3400-\u9fff]"


@dataclass(frozen=True)
class Vocabulary:
    # Each spelling in lower case, with the id of its term.
    terms: dict[str, str]
    pattern: re.Pattern[str]

    def found_in(self, text: str) -> Iterator[str]:
        return (self.terms[found[0].lower()] for found in self.pattern.finditer(text))

    def defined_in(self, markdown: str) -> list[str]:
        bold = (text.lower() for text in re.findall(r"\*\*(.+?)\*\*", markdown))
        return [self.terms[text] for text in bold if text in self.terms]

    def linked(self, html: str) -> str:
        """Each term's first use becomes a link, unless the text defines the term."""
        seen = {self.terms.get(text.lower()) for text in re.findall(r"<strong>(.*?)</strong>", html)}

        def link(found: re.Match[str]) -> str:
            if (term := self.terms[found[0].lower()]) in seen:
                return found[0]
            seen.add(term)
            return f'<a href="?glossary=on#{term}" data-term="{term}">{found[0]}</a>'

        parts = _MARKUP.split(html)
        parts[::2] = [self.pattern.sub(link, text) for text in parts[::2]]
        return "".join(parts)


def _entries(language: str) -> dict[str, Any]:
    return translated(language, "course/glossary")


@cache
def vocabulary(language: str) -> Vocabulary:
    entries = _entries(language)["term"].items()
    terms = {name.strip().lower(): term for term, entry in entries for name in entry["name"].split("|")}
    longest_first = "|".join(map(re.escape, sorted(terms, key=len, reverse=True)))
    return Vocabulary(terms, re.compile(rf"(?<!{_LETTER})(?:{longest_first})(?!{_LETTER})", re.IGNORECASE))


def glossary(language: str) -> dict[str, Any]:
    """Ready for JSON. `glyph` is a symbol's text in a drawn formula."""
    homes: dict[str, str] = {}
    for unit_id in reversed(UNITS):
        for passage in unit_text(unit_id, language).passages:
            whole = " ".join([passage.text, *(text for _, text in passage.folds)])
            homes |= dict.fromkeys(vocabulary(language).defined_in(whole), unit_id)

    def explained(entry: dict[str, str]) -> dict[str, str]:
        return {key: inline(entry.get(key, "")) for key in ("meaning", "elsewhere")}

    entries = _entries(language)
    terms = [
        {"id": term, "name": entry["name"].split("|")[0].strip(), "unit": homes.get(term), **explained(entry)}
        for term, entry in entries["term"].items()
    ]
    symbols = [{"name": inline(entry["name"]), **explained(entry)} for entry in entries["symbol"].values()]
    for symbol in symbols:
        symbol["glyph"] = unescape(re.findall(r">([^<\u2061]+)</m", symbol["name"])[0])
    return {"terms": terms, "symbols": symbols}

"""The course as practice/web/page.js gets it, ready for JSON. Whatever a student reads at length is HTML."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from logit_lab import views
from logit_lab.engine.cache import ByteCache
from logit_lab.engine.markup import blocks, inline
from logit_lab.engine.words import Words
from logit_lab.practice import calculations
from logit_lab.practice.checks import options, picture_data
from logit_lab.practice.exercises import exercises
from logit_lab.practice.glossary import glossary, vocabulary
from logit_lab.practice.path import CHAPTERS, UNITS
from logit_lab.practice.picture import Picture
from logit_lab.practice.text import Passage, unit_text
from logit_lab.viewer.delivery import delivery

Screen = dict[str, Any]


@cache
def course(language: str) -> Screen:
    """The page's own words, and all that there is to do."""
    words, titles = Words(language, ("practice/page",)), calculations.words(language)
    units = [
        {
            "id": unit.id,
            "title": unit_text(unit.id, language).title,
            "chapter": words.plain(f"chapter.{chapter}"),
            "check": unit.check,
        }
        for chapter, its_units in CHAPTERS.items()
        for unit in its_units
    ]
    lessons = [
        {
            "title": Words(language, (view.id,)).plain("question"),
            "checks": [e.id for e in exercises().values() if e.number and e.picture.view_id == view.id],
        }
        for view in views.every_view()
        if view.exercises
    ]
    return {
        "language": language,
        "words": words.under("practice."),
        "units": units,
        "lessons": lessons,
        "calculations": [{"id": name, "title": titles.plain(f"{name}.title")} for name in calculations.KINDS],
        "glossary": glossary(language),
    }


@cache
def unit(unit_id: str, language: str) -> Screen:
    written, pictures, linked = (
        unit_text(unit_id, language),
        UNITS[unit_id].pictures,
        vocabulary(language).linked,
    )

    def passage(part: Passage) -> Screen:
        return {
            "text": linked(blocks(part.text)),
            "picture": picture_data(pictures[part.picture]) if part.picture else None,
            "folds": [{"title": inline(title), "text": linked(blocks(text))} for title, text in part.folds],
        }

    return {
        "question": passage(written.question),
        "options": options(unit_id, written.options),
        "because": linked(inline(written.because)),
        "passages": [passage(part) for part in written.passages],
        "views": [
            {"title": Words(language, (view_id,)).plain("question"), "link": picture.link(language)}
            for view_id, picture in UNITS[unit_id].views.items()
        ],
    }


def film(
    view_id: str,
    controls: Sequence[str],
    query: Mapping[str, str],
    language: str,
    cache: ByteCache,
    is_preview: bool = False,
) -> Screen:
    sent = delivery(Picture(view_id).request(language, **query), controls, cache, is_preview)
    # The text is about these very points, and on a phone a stray tap would add one.
    for panel in sent.get("film", {}).get("panels", ()):
        panel["editor"] = None
    return sent

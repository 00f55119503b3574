"""A whole lecture as one HTML file, to give or to print."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from logit_lab.engine import work_queue
from logit_lab.engine.cache import ByteCache
from logit_lab.engine.scene import Upload
from logit_lab.engine.words import Words
from logit_lab.export.page import standalone, zipped
from logit_lab.lecture.deck import deck, notes
from logit_lab.lecture.model import Lecture, Moment, Query
from logit_lab.lecture.slides import Page
from logit_lab.stage.bundle import FORMULAS
from logit_lab.stage.still import Cue, still
from logit_lab.viewer.baking import MOST_FILMS, bake, followers
from logit_lab.viewer.delivery import delivery
from logit_lab.views import everyones_line

# Shared among the moments that have controls.
MOST_CONTROLLED_FILMS = 500


@dataclass(frozen=True)
class Exported:
    html: str
    # What the lecturer should know about it.
    remarks: Sequence[str] = ()


@dataclass(frozen=True)
class Packed:
    """All that web/file_host.js plays, ready for JSON: the deck, and then one pack for each moment."""

    packs: Sequence[object]
    # The followers that its films need.
    scripts: Collection[str]
    remarks: Sequence[str]


def as_slides(
    lecture: Lecture,
    language: str,
    with_notes: bool = False,
    upload: Upload | None = None,
    pages: Sequence[Page] = (),
) -> Exported:
    made = packed(lecture, language, with_notes, upload, pages)
    title, scripts = lecture.title or "Logit Lab", {*made.scripts, *FORMULAS}
    # Each moment is zipped apart, so that the first is shown without unpacking the others.
    page = standalone(title, language, "lecture/web/file_host.js", scripts, map(_embedded, made.packs))
    return Exported(page, made.remarks)


def packed(
    lecture: Lecture,
    language: str,
    with_notes: bool = False,
    upload: Upload | None = None,
    pages: Sequence[Page] = (),
) -> Packed:
    words = Words(language, ("player",))
    most = min(MOST_FILMS, MOST_CONTROLLED_FILMS // max(1, sum(bool(m.controls) for m in lecture.moments)))
    baked = [
        bake([m.request(query, language, upload) for query in (m.asked, m.revealed)], m.controls, most)
        if m.view
        else None
        for m in work_queue.tracked(lecture.moments)
    ]
    thinned = ", ".join(str(number) for number, films in enumerate(baked, start=1) if films and films.thinned)
    contents = {"deck": deck(lecture, language), "notes": notes(lecture) if with_notes else None}
    return Packed(
        [
            contents,
            *(
                films.contents if films else _page(m, pages)
                for m, films in zip(lecture.moments, baked, strict=True)
            ),
        ],
        {script for films in baked if films for script in followers(films)},
        [words.plain("file.thinned_moments", limit=most, moments=thinned)] if thinned else [],
    )


def _page(moment: Moment, pages: Sequence[Page]) -> object:
    """The app has no pages, and leaves a gap that `withPages` in web/slides.js fills."""
    if not (moment.page and pages):
        return moment.page and f"page:{moment.page}"
    page = pages[moment.page - 1]
    return {"url": f"data:image/webp;base64,{page.image}", "text": page.text}


def _embedded(pack: object) -> str:
    return pack if isinstance(pack, str) else zipped(pack)


def as_handout(
    lecture: Lecture,
    language: str,
    answers: bool = True,
    upload: Upload | None = None,
    pages: Sequence[Page] = (),
) -> Exported:
    """Without the answers, each moment is as it stands just before its reveal, and the file has no more."""
    whole = deck(lecture, language)
    slides = [_at_one_step(slide, answers) for slide in whole["moments"]]
    pictures = [
        _picture(moment, slide["steps"][0]["query"], language, upload, answers)
        if moment.view
        else _page(moment, pages)
        for moment, slide in zip(work_queue.tracked(lecture.moments), slides, strict=True)
    ]
    kept = slides if answers else list(map(_only_printed, lecture.moments, slides))
    printed = whole | {"rules": {}, "moments": kept}
    packs = map(_embedded, [{"deck": printed}, *pictures])
    return Exported(standalone(lecture.title or "Logit Lab", language, "lecture/web/handout.js", (), packs))


def _picture(
    moment: Moment, query: Query, language: str, upload: Upload | None, answers: bool
) -> dict[str, Any]:
    request = moment.request(query, language, upload)
    found = delivery(request, (), ByteCache(5_000_000))
    if found.get("passing"):
        raise work_queue.Busy("busy")
    if "problem" in found:
        return {"problem": found["problem"]}
    cue: Cue = ("end" if answers else "start") if moment.play else None
    return still(found["film"], request.header, cue, described=answers)


def _at_one_step(slide: dict[str, Any], answers: bool) -> dict[str, Any]:
    if answers:
        last = slide["steps"][-1]
        if slide["isDrawn"]:
            last = last | {"query": last["query"] | everyones_line.ON_PAPER}
        return slide | {"steps": [last]}
    return slide | {"steps": [step for step in slide["steps"] if step["phase"] == "ask"][-1:]}


def _only_printed(moment: Moment, slide: dict[str, Any]) -> dict[str, Any]:
    """What is kept is listed, so that a new field cannot carry an answer in."""
    return {key: slide[key] for key in ("page", "question", "text", "lines")} | {
        "choices": [{"html": choice["html"]} for choice in slide["choices"]],
        "number": moment.number and moment.number.scale,
        "view": bool(slide["view"]),
        "steps": [{"phase": "ask", "lines": len(slide["lines"])}],
    }

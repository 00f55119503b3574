"""A whole lecture as one HTML file, to give or to print."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from logit_lab.engine import work_queue
from logit_lab.engine.scene import Upload
from logit_lab.engine.words import Words
from logit_lab.export.page import standalone, zipped
from logit_lab.lecture.deck import deck, notes
from logit_lab.lecture.model import Lecture, Moment
from logit_lab.viewer.baking import MOST_FILMS, Baked, bake, followers
from logit_lab.views import everyones_line

# Shared among the moments that have controls.
MOST_CONTROLLED_FILMS = 500


@dataclass(frozen=True)
class Exported:
    html: str
    # What the lecturer should know about it.
    remarks: Sequence[str] = ()


def as_slides(
    lecture: Lecture, language: str, with_notes: bool = False, upload: Upload | None = None
) -> Exported:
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
    return Exported(
        _file(lecture, language, "lecture/web/file_host.js", contents, baked),
        [words.plain("file.thinned_moments", limit=most, moments=thinned)] if thinned else [],
    )


def as_handout(
    lecture: Lecture, language: str, answers: bool = True, upload: Upload | None = None
) -> Exported:
    """Without the answers, each moment is as it stands just before its reveal, and the file has no more."""
    whole = deck(lecture, language)
    whole["moments"] = [_at_one_step(slide, answers) for slide in whole["moments"]]

    def picture(moment: Moment, slide: dict[str, Any]) -> Baked | None:
        return (
            bake([moment.request(slide["steps"][0]["query"], language, upload)], ()) if moment.view else None
        )

    baked = list(map(picture, work_queue.tracked(lecture.moments), whole["moments"]))
    return Exported(_file(lecture, language, "lecture/web/handout.js", {"deck": whole}, baked))


def _at_one_step(slide: dict[str, Any], answers: bool) -> dict[str, Any]:
    if answers:
        last = slide["steps"][-1]
        if slide["isDrawn"]:
            last = last | {"query": last["query"] | everyones_line.ON_PAPER}
        return slide | {"steps": [last]}
    asked = [step for step in slide["steps"] if step["phase"] == "ask"][-1:]
    choices = [choice | {"reason": ""} for choice in slide["choices"]]
    return slide | {"steps": asked, "choices": choices, "answer": None, "takeaway": ""}


def _file(lecture: Lecture, language: str, host: str, contents: object, baked: Sequence[Baked | None]) -> str:
    """Each moment is zipped apart, so that the first is shown without unpacking the others."""
    scripts = {script for films in baked if films for script in followers(films)}
    packs = [zipped(contents), *(zipped(films and films.contents) for films in baked)]
    return standalone(lecture.title or "Logit Lab", language, host, scripts, packs)

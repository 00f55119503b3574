"""The course as files, which web/course.js serves to the course's own page."""

from collections.abc import Callable, Collection, Iterable
from typing import Any

from logit_lab.practice import screens
from logit_lab.practice.calculations import KINDS
from logit_lab.practice.checks import check
from logit_lab.practice.exercises import exercises
from logit_lab.practice.path import UNITS
from logit_lab.practice.picture import Picture
from logit_lab.site.files import Files, data_file
from logit_lab.viewer.baking import bake

# Sets of numbers for each calculation. A student's seed picks one.
VARIANTS = 60

# From a link to a view in the app, to what takes its place: nothing, where there are no views.
Relink = Callable[[str], str]


def course_files(language: str, unit_ids: Collection[str], check_ids: Iterable[str], relink: Relink) -> Files:
    """All but the pictures."""
    files = Files()
    for unit_id in unit_ids:
        unit = screens.unit(unit_id, language)
        views = [view | {"link": link} for view in unit["views"] if (link := relink(view["link"]))]
        files |= data_file(f"unit/{unit_id}", unit | {"views": views})
    for check_id in check_ids:
        variants: list[dict[str, Any]] = [
            check(check_id, seed, language) for seed in range(VARIANTS if check_id in KINDS else 1)
        ]
        relinked = [one | {"link": relink(one["link"])} if one.get("link") else one for one in variants]
        files |= data_file(f"check/{check_id}", relinked)
    return files


def pictures_of(unit_ids: Iterable[str], check_ids: Iterable[str]) -> list[Picture]:
    """One for each set of films."""
    of_units = (picture for unit_id in unit_ids for picture in UNITS[unit_id].pictures.values())
    of_checks = (exercises()[check_id].picture for check_id in check_ids if check_id not in KINDS)
    return list({picture.films_id: picture for picture in (*of_units, *of_checks)}.values())


def picture_files(picture: Picture, language: str) -> Files:
    return data_file(
        f"picture/{picture.films_id}", bake([picture.request(language)], picture.controls).contents
    )

"""The site's HTML, from templates/. All that can be read is in it before any script runs."""

import gzip
import inspect
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from textwrap import dedent
from typing import Any
from urllib.parse import quote

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from logit_lab import views
from logit_lab.engine.markup import blocks, inline
from logit_lab.engine.view import View
from logit_lab.engine.words import Words, languages
from logit_lab.lecture.built_in import NAMES
from logit_lab.lecture.model import Lecture
from logit_lab.practice import screens
from logit_lab.practice.exercises import exercises
from logit_lab.practice.path import UNITS, units_showing
from logit_lab.practice.text import unit_text
from logit_lab.site.files import Files, data_file
from logit_lab.stage import bundle, vega

BAR = ("home", "practice", *views.PAGES, "your_data", "lecture")
# The course's text has a page of its own, or it would delay the course's first picture.
TEXT = "practice/text"
# By their names in web/, with what else each needs. A page fetches one of them, and Vega.
SCRIPTS = {"views_page": (), "course_page": bundle.FORMULAS, "lecture_page": bundle.FORMULAS}

TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.filters |= {"blocks": blocks, "inline": inline}
TEMPLATES.globals |= {
    "bar": BAR,
    "loader": bundle.LOADER,
    "icon": "data:image/svg+xml," + quote((bundle.PACKAGE / "web/icon.svg").read_text("utf-8").strip()),
    "sheet": lambda name: bundle.modules(name)[name],
}


def on_the_site(link: str) -> str:
    """From the app's link to a page, to the site's from any page but the home page."""
    return "../" + link.replace("?", "/?", 1)


def script_files() -> Files:
    files = {"vega.bin": gzip.compress(vega.function_body().encode(), mtime=0)}
    for name, others in SCRIPTS.items():
        files |= data_file(name, bundle.modules(f"site/web/{name}.js", bundle.EVERY_FOLLOWER, *others))
    return files


@dataclass(frozen=True)
class Pages:
    language: str
    # Each language's folder. The first is at the root.
    folders: Mapping[str, str]
    # The folder of scripts and films. Each build has its own, so that a cache never mixes two.
    assets: str

    def files(self, lectures: Mapping[str, Lecture]) -> Files:
        course = screens.course(self.language)
        units = [unit | screens.unit(unit["id"], self.language) for unit in course["units"]]
        listed = [
            {
                "name": name,
                "title": lecture.title or name,
                "moments": [moment.id for moment in lecture.moments],
                "isOwn": name not in NAMES,
            }
            for name, lecture in lectures.items()
        ]
        files = (
            self._page("home", "home")
            | self._page("practice", "course", course=course)
            | self._page(TEXT, "text", course=course, units=units)
            | self._page("your_data", "needs_the_app")
            | self._page("lecture", "lectures", lectures=listed)
        )
        for page, names in views.PAGES.items():
            files |= self._page(page, "views", views=[self._lesson(views.find(page, name)) for name in names])
        return files

    def _page(self, page: str, template: str, **contents: Any) -> Files:
        words = Words(self.language, ("home", "site"))

        def folder(page: str, language: str) -> str:
            return self.folders[language] + ("" if page == "home" else f"{page}/")

        own_folder = folder(page, self.language)
        root = "../" * own_folder.count("/") or "./"
        # What web/fetched.js calls Given.
        given = {
            "page": page,
            "language": self.language,
            "data": f"{root}{self.assets}/{self.language}/",
            "translations": {language: root + folder(page, language) for language in self.folders},
            "words": words.under("site.") | words.under("menu.") | {"data": words.plain("setting.data")},
            "lectures": contents.get("lectures", []),
        }
        html = TEMPLATES.get_template(f"{template}.jinja").render(
            given=given,
            say=words.plain,
            link=lambda page: root + folder(page, self.language),
            assets=root + self.assets,
            language_names=languages(),
            **contents,
        )
        return {f"{own_folder}index.html": html.encode()}

    def _lesson(self, view: View) -> dict[str, Any]:
        words, order = Words(self.language, (view.id,)), list(UNITS)
        return {
            "name": view.name,
            "tab": words.plain("tab"),
            "question": words.plain("question"),
            "about": words.plain("about") if "about" in words.all else "",
            "units": [
                {"id": unit, "number": order.index(unit) + 1, "title": unit_text(unit, self.language).title}
                for unit in units_showing(view.id)
            ],
            "tasks": {
                task.id: task.words(self.language)["task"]
                for task in exercises().values()
                if task.number and task.picture.view is view
            },
            "code": [dedent(inspect.getsource(function)) for function in view.source],
        }

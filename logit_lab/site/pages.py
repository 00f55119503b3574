"""The site's HTML. All that can be read is in it before any script runs."""

import inspect
import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from html import escape
from pathlib import Path
from string import Template
from textwrap import dedent
from urllib.parse import quote

from logit_lab import views
from logit_lab.engine.markup import blocks, inline
from logit_lab.engine.view import View
from logit_lab.engine.words import Words, languages
from logit_lab.practice import screens
from logit_lab.practice.exercises import exercises
from logit_lab.practice.path import UNITS, units_showing
from logit_lab.practice.text import unit_text
from logit_lab.site.files import Files
from logit_lab.stage import bundle

WEB = Path(__file__).with_name("web")
PAGE = Template((WEB / "page.html").read_text("utf-8"))
PAGES = ("home", "practice", *views.PAGES, "your_data", "lecture")
ICON = "data:image/svg+xml," + quote((bundle.PACKAGE / "web" / "icon.svg").read_text("utf-8").strip())


def on_the_site(link: str) -> str:
    """From the app's link to a page, to the site's from any page but the home page."""
    return "../" + link.replace("?", "/?", 1)


@dataclass(frozen=True)
class Pages:
    language: str
    # Each language's folder. The first is at the root.
    folders: Mapping[str, str]
    # The folder of scripts and films. Each build has its own, so that a cache never mixes two.
    assets: str

    @property
    def words(self) -> Words:
        return Words(self.language, ("home", "site"))

    def files(self, lectures: Iterable[Mapping[str, object]]) -> Files:
        made = {
            "home": self._page("home", self._home(), ["home"]),
            "practice": self._page("practice", self._course(), ["course"]),
            "your_data": self._page("your_data", self._needs_the_app(), []),
            "lecture": self._page("lecture", "", [], lectures=list(lectures)),
        }
        for page, names in views.PAGES.items():
            first = [f"view/{page}/{names[0]}/{file}" for file in ("index", 0)]
            made[page] = self._page(page, self._views(page), first)
        return {f"{self._path(self.language, page)}index.html": html.encode() for page, html in made.items()}

    def _path(self, language: str, page: str) -> str:
        return self.folders[language] + ("" if page == "home" else f"{page}/")

    def _page(self, page: str, main: str, wanted_first: Iterable[str], **given: object) -> str:
        words, root = self.words, "../" * self._path(self.language, page).count("/") or "./"
        data = f"{root}{self.assets}/{self.language}/"
        bar = (
            _tag(
                "a",
                words.plain(f"page.{name}"),
                href=root + self._path(self.language, name),
                current=name == page,
            )
            for name in PAGES
        )
        translations = {language: root + self._path(language, page) for language in self.folders}
        given |= {"page": page, "language": self.language, "data": data, "translations": translations}
        given |= {
            "words": words.under("site.") | words.under("menu.") | {"data": words.plain("setting.data")}
        }
        return PAGE.substitute(
            language=self.language,
            title=escape(words.plain("title" if page == "home" else f"page.{page}")),
            description=escape(words.plain("site.description")),
            icon=ICON,
            page=page,
            assets=root + self.assets,
            preloads="".join(
                f'<link rel="preload" as="fetch" crossorigin href="{data}{name}.bin">'
                for name in wanted_first
            ),
            styles=(WEB / "site.css").read_text("utf-8"),
            bar="".join(bar),
            languages="".join(
                _tag("a", languages()[name], href=href, hreflang=name)
                for name, href in translations.items()
                if name != self.language
            ),
            main=main,
            loader=bundle.LOADER,
            given=json.dumps(given).replace("<", "\\u003c"),
        )

    def _home(self) -> str:
        words = self.words
        doors = (
            f'<a href="{page}/">{inline(words.plain(f"door.{page}"))}</a>'
            for page in ("practice", "lecture", "your_data")
        )
        welcome = _tag("h1", words.plain("title")) + _tag("p", words.plain("welcome"))
        return f'<header>{welcome}</header><div id="picture"></div><nav class="doors">{"".join(doors)}</nav>'

    def _needs_the_app(self) -> str:
        words = self.words
        commands = _tag("pre", words.plain("site.commands"))
        return f"{_tag('h1', words.plain('site.app_title'))}{blocks(words.plain('site.app'))}{commands}"

    def _views(self, page: str) -> str:
        its_views = [views.find(page, name) for name in views.PAGES[page]]
        tabs = (
            _tag("a", Words(self.language, (v.id,)).plain("tab"), href=f"?view={v.name}") for v in its_views
        )
        lessons = (
            f'<details class="lesson" data-view="{view.name}">{self._lesson(view)}</details>'
            for view in its_views
        )
        questions = (
            _tag("h1", Words(self.language, (v.id,)).plain("question"), data_view=v.name) for v in its_views
        )
        heading = f'<header>{"".join(questions)}<nav class="tabs">{"".join(tabs)}</nav></header>'
        return f'{heading}<div id="picture"></div>{"".join(lessons)}'

    def _lesson(self, view: View) -> str:
        words = Words(self.language, (view.id,))

        def heading(key: str) -> str:
            return _tag("h2", words.plain(f"lesson.{key}"))

        parts = [_tag("summary", words.plain("lesson.title")), heading("why")]
        for unit in units_showing(view.id):
            title = words.plain(
                "lesson.unit", number=list(UNITS).index(unit) + 1, title=unit_text(unit, self.language).title
            )
            parts.append(f"<p>{_tag('a', title, href=f'../practice/?unit={unit}')}</p>")
        parts.append(f"<p>{_tag('a', words.plain('lesson.glossary'), href='../practice/?glossary=on')}</p>")
        parts += [heading("about"), blocks(words.plain("about"))] if "about" in words.all else []
        parts += [heading("try")] * bool(view.exercises)
        for task in (task for task in exercises().values() if task.number and task.picture.view is view):
            link = _tag("a", words.plain("lesson.check"), href=f"../practice/?exercise={task.id}")
            parts.append(f"<p>{inline(task.words(self.language)['task'])} {link}</p>")
        parts += [heading("code")] * bool(view.source)
        return "".join(parts + [_tag("pre", dedent(inspect.getsource(function))) for function in view.source])

    def _course(self) -> str:
        course = screens.course(self.language)
        titles = {unit["id"]: f"{number}. {unit['title']}" for number, unit in enumerate(course["units"], 1)}
        parts = [_tag("h1", course["words"]["title"])]
        parts += [f"<p>{_tag('a', title, href=f'#{unit}')}</p>" for unit, title in titles.items()]
        for unit, title in titles.items():
            parts.append(_tag("h2", title, id=unit))
            for passage in screens.unit(unit, self.language)["passages"]:
                folds = (
                    f"<details><summary>{f['title']}</summary>{f['text']}</details>" for f in passage["folds"]
                )
                parts += [passage["text"].replace('href="?glossary=on#', 'href="#term-'), *folds]
        terms = (
            f"{_tag('dt', t['name'], id='term-' + t['id'])}<dd>{t['meaning']}</dd>"
            for t in course["glossary"]["terms"]
        )
        parts += [_tag("h2", course["words"]["glossary.title"]), f"<dl>{''.join(terms)}</dl>"]
        return f'<div id="text">{"".join(parts)}</div>'


def _tag(name: str, text: str, current: bool = False, **attributes: str) -> str:
    attributes |= {"aria_current": "page"} if current else {}
    written = "".join(f' {key.replace("_", "-")}="{escape(value)}"' for key, value in attributes.items())
    return f"<{name}{written}>{escape(text)}</{name}>"

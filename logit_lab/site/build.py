"""Makes every file of the site."""

from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from secrets import token_hex

from logit_lab import views
from logit_lab.engine.cache import ByteCache
from logit_lab.engine.film_request import FilmRequest
from logit_lab.lecture.built_in import NAMES, built_in
from logit_lab.lecture.file import read_lecture
from logit_lab.lecture.model import Lecture
from logit_lab.lecture.portable import packed
from logit_lab.lecture.slides import Page
from logit_lab.practice import screens
from logit_lab.practice.calculations import KINDS
from logit_lab.practice.coding_notebook.notebook import notebook
from logit_lab.practice.exercises import exercises
from logit_lab.practice.path import UNITS
from logit_lab.site.course import course_files, picture_files, pictures_of
from logit_lab.site.files import Files, data_file
from logit_lab.site.pages import Pages, on_the_site, script_files
from logit_lab.site.shelf import shelf
from logit_lab.site.workers import on_every_core
from logit_lab.viewer.delivery import delivery
from logit_lab.views import new_penguin

# A worker can be sent a function's name and plain arguments, and no more.
Task = Callable[[], Files]


@dataclass(frozen=True)
class Talk:
    lecture: Lecture
    slides: Sequence[Page] = ()


def site(
    languages: Sequence[str], own: Mapping[str, Talk], is_wanted: Callable[[str], bool] = lambda folder: True
) -> Generator[Files, None, None]:
    """A few files at a time. `is_wanted` can leave out folders of films, such as view/binary/train/."""
    assets = f"assets-{token_hex(4)}"
    folders = {language: f"{language}/" * bool(place) for place, language in enumerate(languages)}
    # Without .nojekyll, GitHub Pages would rewrite the site.
    yield _inside(f"{assets}/", script_files) | {".nojekyll": b""}
    tasks: list[Task] = []
    for language in languages:
        talks = {**{name: Talk(built_in(name, language)) for name in NAMES}, **own}
        yield Pages(language, folders, assets).files({name: talk.lecture for name, talk in talks.items()})
        tasks += [
            partial(_inside, f"{assets}/{language}/{folder}", task)
            for folder, task in _tasks(language, talks)
            if is_wanted(folder)
        ]
    yield from on_every_core(tasks)


def _inside(folder: str, task: Task) -> Files:
    return {folder + name: contents for name, contents in task().items()}


def _tasks(language: str, talks: Mapping[str, Talk]) -> Iterator[tuple[str, Task]]:
    """Each with its folder. Long and short ones are mixed, so that the share done says something."""
    pictures = pictures_of(UNITS, exercises())
    yield "", partial(_course, language)
    for name, talk in talks.items():
        yield f"lecture/{name}/", partial(_lecture, talk.lecture.source, talk.slides, language)
    for view_id in views.IDS:
        yield f"view/{view_id}/", partial(_view, view_id, language)
        yield from (("", partial(picture_files, p, language)) for p in pictures if p.view_id == view_id)


def _course(language: str) -> Files:
    home = delivery(FilmRequest(new_penguin.VIEW, {}, language), (), ByteCache(0))
    files = course_files(language, UNITS, (*exercises(), *KINDS), on_the_site)
    for solved in (False, True):
        files |= data_file(f"notebook/{int(solved)}", notebook(language, solved))
    return files | data_file("course", screens.course(language)) | data_file("home", home)


def _view(view_id: str, language: str) -> Files:
    of_units = (picture for unit in UNITS.values() for picture in unit.views.values())
    pictures = (*of_units, *(task.picture for task in exercises().values()))
    return shelf(
        views.find(*view_id.split("/")), language, [p.base for p in pictures if p.view_id == view_id]
    )


def _lecture(source: bytes, slides: Sequence[Page], language: str) -> Files:
    files = Files()
    for number, pack in enumerate(packed(read_lecture(source), language, pages=slides).packs):
        files |= data_file(str(number), pack)
    return files

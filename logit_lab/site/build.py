"""Makes every file of the site, on all of the processor's cores."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from functools import partial
from multiprocessing import get_context
from secrets import token_hex

from logit_lab import views
from logit_lab.engine import work_queue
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
from logit_lab.site.pages import Pages, on_the_site
from logit_lab.site.shelf import shelf
from logit_lab.stage import bundle
from logit_lab.viewer.delivery import delivery
from logit_lab.views import new_penguin

# A worker can be sent a function's name and plain arguments, and no more.
Task = Callable[[], Files]
WithPages = tuple[Lecture, Sequence[Page]]


def site(languages: Sequence[str], own_lectures: Mapping[str, WithPages]) -> Iterator[Files]:
    """A few files at a time. It reports its progress to `work_queue.watcher`."""
    assets = f"assets-{token_hex(4)}"
    folders = {language: f"{language}/" * bool(place) for place, language in enumerate(languages)}
    scripts = bundle.scripts("site/web/site.js", bundle.EVERY_FOLLOWER, *bundle.FORMULAS)
    # Without .nojekyll, GitHub Pages would rewrite the site.
    yield {f"{assets}/scripts.bin": scripts, ".nojekyll": b""}
    tasks: list[tuple[str, Task]] = []
    for language in languages:
        lectures: dict[str, WithPages] = {
            **{name: (built_in(name, language), ()) for name in NAMES},
            **own_lectures,
        }
        listed = [
            {
                "name": name,
                "title": lecture.title or name,
                "moments": [m.id for m in lecture.moments],
                "isOwn": name in own_lectures,
            }
            for name, (lecture, _) in lectures.items()
        ]
        yield Pages(language, folders, assets).files(listed)
        tasks += [(f"{assets}/{language}/{folder}", task) for folder, task in _tasks(language, lectures)]
    pool = ProcessPoolExecutor(mp_context=get_context("spawn"))
    try:
        running = {pool.submit(task): folder for folder, task in tasks}
        for done, future in enumerate(as_completed(running), 1):
            folder = running.pop(future)
            yield {folder + name: contents for name, contents in future.result().items()}
            work_queue.watcher.get()(done / len(tasks))
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def _tasks(language: str, lectures: Mapping[str, WithPages]) -> Iterator[tuple[str, Task]]:
    """Each with its folder. Long and short ones are mixed, so that the share done says something."""
    pictures = pictures_of(UNITS, exercises())
    yield "", partial(_course, language)
    for name, (lecture, pages) in lectures.items():
        yield f"lecture/{name}/", partial(_lecture, lecture.source, language, pages)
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


def _lecture(source: bytes, language: str, pages: Sequence[Page]) -> Files:
    packs = packed(read_lecture(source), language, pages=pages).packs
    return {
        name: file for number, pack in enumerate(packs) for name, file in data_file(str(number), pack).items()
    }

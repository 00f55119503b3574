"""The commands that check and write files."""

import os
import re
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Sequence
from contextlib import AbstractContextManager, closing
from io import BytesIO
from pathlib import Path
from time import monotonic

from logit_lab.engine import work_queue
from logit_lab.engine.words import DEFAULT_LANGUAGE, languages
from logit_lab.export.output import GIFT, HOMEWORK, PAGE, QTI, CannotWrite, Output
from logit_lab.launcher import ctrl_c
from logit_lab.lecture import container, slides
from logit_lab.lecture.built_in import NAMES, built_in
from logit_lab.lecture.check import faults_of_pictures
from logit_lab.lecture.faults import BadLecture, sentences
from logit_lab.lecture.model import Lecture
from logit_lab.lecture.portable import as_handout, as_slides
from logit_lab.practice import quiz
from logit_lab.practice.path import UNITS
from logit_lab.site.build import Talk, site
from logit_lab.site.folder import Folder
from logit_lab.site.homework import homework

BANKS = {"gift": GIFT, "qti": QTI}
FIRST_REPORT_SECONDS = 2
REPORT_EVERY_SECONDS = 10


def run(arguments: Sequence[str]) -> None:
    asked = _parser().parse_args(arguments)
    try:
        asked.run(asked)
    except BadLecture as bad:
        print(*sentences(bad.problems, asked.lang), sep="\n")
        sys.exit(1)
    except CannotWrite as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"{error.filename}: {error.strerror}. Check the path.")


def _file_name(text: str) -> Path:
    """A Path would drop the slash, and the file would get the folder's name."""
    if text.endswith(("/", os.sep)):
        raise ArgumentTypeError(f"{text} is a folder. Add the file's name.")
    return Path(text)


def _parser() -> ArgumentParser:
    parser = ArgumentParser(
        "logit-lab",
        usage="logit-lab [Streamlit's flags]\n       logit-lab COMMAND …\n       logit-lab --version",
        description="With no command, it starts the app. `streamlit run --help` lists the flags.",
    )
    commands = parser.add_subparsers(title="commands", required=True, prog="logit-lab", metavar="COMMAND")

    check = commands.add_parser("check", help="name every fault in a lecture file")
    which = f"a .toml, a .zip with its slides, a PDF, or one of {', '.join(NAMES)}"
    check.add_argument("lecture", help=which)
    check.set_defaults(run=_check)

    export = commands.add_parser("export", help="save a lecture as one HTML file")
    export.add_argument("lecture", nargs="?", default=NAMES[0], help=which)
    export.add_argument("-o", "--output", required=True, type=_file_name, metavar="OUT.html")
    export.add_argument("--notes", action="store_true", help="keep the notes, for the presenter's window")
    export.add_argument("--handout", action="store_true", help="make pages to print")
    export.add_argument("--no-answers", action="store_true", help="make a handout without the answers")
    export.set_defaults(run=_export)

    bank = commands.add_parser("quiz", help="write calculations as a question bank for Moodle or Canvas")
    bank.add_argument("-o", "--output", required=True, type=_file_name, metavar="OUT")
    bank.add_argument("--format", choices=quiz.FORMATS, help="default: qti if OUT ends in .zip, or else gift")
    bank.add_argument("--variants", type=int, default=10, metavar="N", help="of each kind (default: 10)")
    bank.add_argument("--seed", type=int, default=0, metavar="N", help="chooses the numbers (default: 0)")
    bank.set_defaults(run=_quiz)

    package = commands.add_parser("homework", help="write units as a SCORM 1.2 package for an LMS")
    package.add_argument(
        "units", nargs="+", choices=UNITS, type=str.lower, metavar="UNIT", help=", ".join(UNITS)
    )
    package.add_argument("-o", "--output", required=True, type=_file_name, metavar="OUT.zip")
    package.set_defaults(run=_homework)

    for command in commands.choices.values():
        command.add_argument("--lang", choices=languages(), default=DEFAULT_LANGUAGE)

    files = commands.add_parser("site", help="write the course as a static site")
    files.add_argument("-o", "--output", required=True, type=Path, metavar="FOLDER")
    files.add_argument(
        "--lang",
        action="append",
        choices=languages(),
        dest="languages",
        help="may be repeated (default: all)",
    )
    files.add_argument(
        "--lecture",
        action="append",
        default=[],
        metavar="FILE",
        help="add your own, without its notes; may be repeated",
    )
    files.set_defaults(run=_site, lang=DEFAULT_LANGUAGE)
    return parser


def _read(asked: Namespace) -> tuple[Lecture, list[slides.Page]]:
    if asked.lecture in NAMES:
        return built_in(asked.lecture, asked.lang), []
    with (path := Path(asked.lecture)).open("rb") as file:
        # A pipe cannot be read twice.
        found = container.contents(BytesIO(file.read(container.LARGEST_ZIP + 1)))
    if (lecture := found.lecture) and not lecture.slides:
        return lecture, []
    pdf = found.pdf() if found.pdf else container.pdf_beside(path, lecture.slides if lecture else "")
    pages = list[slides.Page]()
    with _progress("Drawing the slides"):
        for page in slides.pages(pdf, lecture):
            pages.append(page)
            work_queue.watcher.get()(len(pages) / page.count)
    return lecture or container.lecture_of_pages(container.name_for_slides(path.name), len(pages)), pages


def _progress(doing: str) -> AbstractContextManager[None]:
    """A line now and then, which suits a log as well as a terminal."""
    due = monotonic() + FIRST_REPORT_SECONDS

    def report(share: float) -> None:
        nonlocal due
        if monotonic() >= due:
            due = monotonic() + REPORT_EVERY_SECONDS
            print(f"{doing}: {int(100 * share)}%", file=sys.stderr)

    return work_queue.long_job(report)


def _check(asked: Namespace) -> None:
    lecture, _ = _read(asked)
    with _progress("Checking"):
        if problems := faults_of_pictures(lecture, asked.lang):
            raise BadLecture(*problems)
    print(
        f"No faults. Moments: {len(lecture.moments)}. Minutes: {sum(m.minutes for m in lecture.moments):g}."
    )


def _export(asked: Namespace) -> None:
    is_built_in = asked.lecture in NAMES
    output = Output(asked.output, PAGE, [] if is_built_in else [Path(asked.lecture)])
    lecture, pages = _read(asked)
    with _progress("Checking"):
        faults = [] if is_built_in else sentences(faults_of_pictures(lecture, asked.lang), asked.lang)
    with _progress("Exporting"):
        if asked.handout or asked.no_answers:
            exported = as_handout(lecture, asked.lang, not asked.no_answers, pages=pages)
        else:
            exported = as_slides(lecture, asked.lang, asked.notes, pages=pages)
    with ctrl_c.tidies_up():
        output.write(page := exported.html.encode())
    print(*faults, *exported.remarks, f"Wrote {asked.output} ({len(page) / 1e6:.1f} MB).", sep="\n")


def _quiz(asked: Namespace) -> None:
    if not 1 <= asked.variants <= quiz.MOST_VARIANTS:
        sys.exit(f"--variants cannot be {asked.variants}. It can be 1 to {quiz.MOST_VARIANTS}.")
    form = asked.format or ("qti" if asked.output.suffix.lower() == ".zip" else "gift")
    output = Output(asked.output, BANKS[form])
    kinds = quiz.bank(asked.variants, asked.seed)
    try:
        contents = quiz.FORMATS[form](kinds, asked.lang)
    except ModuleNotFoundError:
        sys.exit("QTI needs text2qti: pip install text2qti")
    with ctrl_c.tidies_up():
        output.write(contents)
    print(f"Wrote {asked.output} as {form.upper()}: {len(kinds)} kinds, and {asked.variants} of each.")


def _site(asked: Namespace) -> None:
    folder, own = Folder(asked.output), dict[str, Talk]()
    for file in asked.lecture:
        name = re.sub(r"[^\w-]+", "-", Path(file).stem)
        if name.lower() in (*NAMES, *map(str.lower, own)):
            sys.exit(f"The site already has a lecture called {name}. Give {file} another name.")
        print(f"Reading {file}", flush=True)
        own[name] = Talk(*_read(Namespace(lecture=file, lang=asked.lang)))
        with _progress("Checking"):
            for fault in sentences(faults_of_pictures(own[name].lecture, asked.lang), asked.lang):
                print(fault, flush=True)
    chosen = sorted(dict.fromkeys(asked.languages or languages()), key=lambda name: name != DEFAULT_LANGUAGE)
    with ctrl_c.tidies_up(), _progress("Building"), closing(site(chosen, own)) as parts:
        size = folder.write(parts)
    print(
        f"Wrote {asked.output} ({size / 1e6:.0f} MB). To look at it: python -m http.server -d {asked.output}"
    )
    for name in own:
        print(f"Your lecture is at lecture/?lecture={name}")


def _homework(asked: Namespace) -> None:
    output = Output(asked.output, HOMEWORK)
    with _progress("Making"):
        package = homework(asked.units, asked.lang)
    with ctrl_c.tidies_up():
        output.write(package)
    print(f"Wrote {asked.output} ({len(package) / 1e6:.1f} MB). Add it to your LMS as a SCORM package.")

"""Some units as a SCORM 1.2 package: one page that holds everything, and reports to the LMS around it."""

import io
import zipfile
from base64 import b64encode
from collections.abc import Collection
from html import escape

from logit_lab.engine import work_queue
from logit_lab.engine.cache import digest
from logit_lab.engine.words import Words
from logit_lab.export.page import standalone, zipped
from logit_lab.practice import screens
from logit_lab.practice.checks import check
from logit_lab.practice.path import UNITS
from logit_lab.site.course import course_files, picture_files, pictures_of
from logit_lab.site.files import data_file
from logit_lab.stage import bundle

MANIFEST = """\
<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="logit-lab-homework-{name}" version="1"
    xmlns="http://www.imsproject.org/xsd/imscp_rootv1p1p2"
    xmlns:adlcp="http://www.adlnet.org/xsd/adlcp_rootv1p2">
  <metadata>
    <schema>ADL SCORM</schema>
    <schemaversion>1.2</schemaversion>
  </metadata>
  <organizations default="course">
    <organization identifier="course">
      <title>{title}</title>
      <item identifier="units" identifierref="page" isvisible="true">
        <title>{title}</title>
      </item>
    </organization>
  </organizations>
  <resources>
    <resource identifier="page" type="webcontent" adlcp:scormtype="sco" href="index.html">
      <file href="index.html"/>
    </resource>
  </resources>
</manifest>
"""
LONGEST_TITLE = 100


def homework(unit_ids: Collection[str], language: str) -> bytes:
    """The units come in the course's order, since each builds on those before it."""
    whole, words = screens.course(language), Words(language, ("site",))
    units = [unit for unit in whole["units"] if unit["id"] in unit_ids]
    ids, checks = [unit["id"] for unit in units], [UNITS[unit["id"]].check for unit in units]
    retries = filter(None, (check(name, 0, language).get("retry") for name in checks))
    own_words = whole["words"] | words.under("homework.")
    course = whole | {
        "units": units,
        "words": own_words,
        "lessons": [],
        "calculations": [],
        "isHomework": True,
    }

    files = data_file("course", course) | course_files(language, ids, [*checks, *retries], lambda link: "")
    for picture in work_queue.tracked(pictures_of(ids, checks)):
        files |= picture_files(picture, language)

    name = digest(ids, language)[:12]
    packs = [
        zipped({"name": name, "files": list(files)}),
        *(b64encode(file).decode() for file in files.values()),
    ]
    title = f"Logit Lab: {' · '.join(unit['title'] for unit in units)}"
    title = title if len(title) <= LONGEST_TITLE else title[: LONGEST_TITLE - 1] + "…"
    page = standalone(
        title, language, "site/web/homework.js", (bundle.EVERY_FOLLOWER, *bundle.FORMULAS), packs
    )
    with zipfile.ZipFile(package := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        # Not squeezed, so that export/output.py can tell a package by its start.
        archive.writestr(
            "imsmanifest.xml", MANIFEST.format(name=name, title=escape(title)), zipfile.ZIP_STORED
        )
        archive.writestr("index.html", page)
    return package.getvalue()

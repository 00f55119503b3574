"""A lecturer's PDF: its pages, the files that it travels in, and each refusal."""

import gzip
import json
import re
import tracemalloc
from base64 import b64decode
from io import BytesIO
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pypdfium2 as pdfium
import pytest
from PIL import Image

from benchmarks.decks import BEAMER, OLD, UPRIGHT, WIDE, deck
from logit_lab.launcher import commands
from logit_lab.lecture import container, slides
from logit_lab.lecture.faults import BadLecture, sentences

PDF = deck([1, 2])
SOURCE = 'format = 3\nslides = "a.pdf"\n[[moment]]\npage = 2\n'


def zipped(files, method=ZIP_DEFLATED):
    with ZipFile(file := BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def pages_in(content, for_editing=False):
    found = container.contents(
        BytesIO(content.encode() if isinstance(content, str) else content), for_editing
    )
    return list(slides.pages(found.pdf(), found.lecture)) if found.pdf else []


def refusal(content, for_editing=False):
    with pytest.raises(BadLecture) as bad:
        pages_in(content, for_editing)
    return " ".join(sentences(bad.value.problems, "en"))


def test_pages_of_any_shape_fill_the_screen_and_keep_their_text():
    document = pdfium.PdfDocument(deck(range(5), [WIDE, OLD, BEAMER, UPRIGHT, UPRIGHT]))
    document[4].set_rotation(90)
    document.save(file := BytesIO())
    pages = pages_in(file.getvalue())
    images = [Image.open(BytesIO(b64decode(page.image))) for page in pages]
    assert [image.size for image in images] == [
        (1920, 1080),
        (1440, 1080),
        (1442, 1080),
        (764, 1080),
        (1529, 1080),
    ]
    assert images[0].getpixel((1900, 20)) == pytest.approx((0x17, 0x40, 0x6D), abs=4)
    assert all(f"Topic {topic}" in page.text for topic, page in enumerate(pages))


REFUSED = {
    "locked": (deck([1], password="x"), "Export it again without one"),
    "cut short": (PDF[: len(PDF) // 3], "damaged"),
    "too long": (deck([1] * 201), "201 pages, and the limit is 200"),
    "pptx": (zipped({"[Content_Types].xml": "", "ppt/presentation.xml": ""}), "then PDF"),
    "key": (zipped({"Index/Document.iwa": ""}), "then PDF"),
    "odp": (zipped({"mimetype": "", "content.xml": ""}), "then PDF"),
    "ppt": (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "then PDF"),
    "other zip": (zipped({"a.pdf": PDF}), "not a lecture"),
    "two lectures": (zipped({"a.toml": SOURCE, "b.toml": SOURCE, "a.pdf": PDF}), "not a lecture"),
    "many files": (zipped({"a.toml": SOURCE} | dict.fromkeys(map(str, range(5001)), "")), "not a lecture"),
    "cut zip": (zipped({"a.toml": SOURCE, "a.pdf": PDF})[:-40], "zip it afresh"),
    "bzip2": (zipped({"a.toml": SOURCE, "a.pdf": PDF}, ZIP_BZIP2), "zip it afresh"),
    "other pdf": (zipped({"a.toml": SOURCE, "b.pdf": PDF}), "a.pdf, did not come"),
    "short pdf": (zipped({"a.toml": SOURCE, "a.pdf": deck([1])}), "Moment 1: page cannot be 2"),
    "no slides": (SOURCE.replace("slides", "title"), "page needs the key slides"),
    "page 0": (SOURCE.replace("= 2", "= 0"), "1 … 200"),
    "page and view": (SOURCE + 'view = "binary/train"', "page cannot go with view"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_wrong_file_is_told_the_remedy(case):
    content, remedy = REFUSED[case]
    assert remedy in refusal(content)


@pytest.mark.parametrize(
    "keys",
    [
        "choices = ['a', '']",
        f"takeaway = '{'a' * 241}'",
        "number = { answer = 5, low = 0, high = 1 }",
        "number = { answer = 5, low = 0, high = 1e13 }",
        "minutes = -1",
        "page = 1.5",
        f"lines = {['a'] * 9}",
        'text = "' + r"- a\n" * 15 + '"',
    ],
)
def test_an_unfinished_lecture_opens_only_for_editing(keys):
    source = f"format = 3\nslides = 'a.pdf'\n[[moment]]\nquestion = 'Why?'\n{keys}\n"
    content = zipped({"a.toml": source, "a.pdf": deck([1])})
    assert len(pages_in(content, for_editing=True)) == 1
    assert "Moment 1" in refusal(content)
    assert "play" in refusal(f"{source}play = true", for_editing=True)


@pytest.mark.parametrize(("name", "limit"), [("a.pdf", "50 MB"), ("a.toml", "1000 kB")])
def test_a_zip_that_unpacks_hugely_is_not_unpacked(name, limit):
    content = zipped({"a.toml": SOURCE, name: b" " * (container.LARGEST_PDF + 1)})
    tracemalloc.start()
    told, peak = refusal(content), tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert limit in told.replace("1,000", "1000") and peak < 10_000_000


def test_a_page_that_needs_too_much_memory_is_named():
    heavy = Image.new("L", (9000, 8000))
    Image.new("RGB", (40, 30)).save(file := BytesIO(), "PDF", save_all=True, append_images=[heavy])
    assert "Page 2 of this PDF" in refusal(file.getvalue())


def test_a_folder_zipped_on_a_mac_opens():
    files = {"w/w.toml": SOURCE.replace("a.pdf", "tuần.pdf"), "w/tua╠é╠Çn.pdf": PDF}
    assert len(pages_in(zipped(files | {f"__MACOSX/w/._{name[2:]}": "" for name in files}))) == 2


@pytest.mark.parametrize("name", ["../a.pdf", "/a.pdf", "..\\a.pdf", "C:a.pdf", "in/a.pdf", "..", "a.txt"])
def test_the_name_of_the_slides_has_no_path(name):
    assert "own folder" in refusal(SOURCE.replace('"a.pdf"', f"'{name}'"))


def test_a_link_does_not_lead_out_of_the_folder(tmp_path, capsys):
    (tmp_path / "private.pdf").write_bytes(PDF)
    (folder := tmp_path / "lecture").mkdir()
    (folder / "a.toml").write_text(SOURCE)
    (folder / "a.pdf").symlink_to(tmp_path / "private.pdf")
    with pytest.raises(SystemExit):
        commands.run(["check", str(folder / "a.toml")])
    assert "did not come with it" in capsys.readouterr().out


@pytest.mark.parametrize(("name", "flags"), [("a.toml", []), ("a.zip", ["--no-answers"])])
def test_the_command_exports_only_the_pages_that_are_used(tmp_path, name, flags):
    files = {"a.toml": SOURCE.encode(), "a.pdf": PDF}
    for file, content in (files | {"a.zip": zipped(files)}).items():
        (tmp_path / file).write_bytes(content)
    commands.run(["export", str(tmp_path / name), "-o", str(tmp_path / "a.html"), *flags])
    packs = json.loads(re.search(r"play\(bundle, (.*)\);", (tmp_path / "a.html").read_text())[1])
    [page] = (json.loads(gzip.decompress(b64decode(pack))) for pack in packs[1:])
    assert "Topic 2" in page["text"] and page["url"].startswith("data:image/webp")

"""Draws a PDF's pages, in the child process that slides.py starts. PDFium is not safe among threads."""

import json
import sys
from base64 import b64encode
from io import BytesIO
from math import prod

import pypdfium2 as pdfium
from PIL.Image import Image, Resampling

SCREEN = (1920, 1080)
# Lettering stays at the first. Photographs go down only as far as keeps 60 pages in an HTML file of 15 MB.
QUALITIES, MEAN_BYTES, LARGEST_BYTES = (85, 55, 20), 160_000, 500_000
LOOK = (24, 16)
# Where PDFium is refused the memory for an image, it paints a black box and says nothing.
MOST_PIXELS = 65_000_000


def encoded(image: Image, room: int) -> bytes:
    for quality in QUALITIES:
        image.save(file := BytesIO(), "WEBP", quality=quality, method=2)
        if file.tell() <= min(room, LARGEST_BYTES):
            break
    return file.getvalue()


def drawn(page: pdfium.PdfPage, longest_text: int, room: int) -> dict[str, str]:
    if any(
        prod(image.get_px_size()) > MOST_PIXELS for image in page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE])
    ):
        raise MemoryError
    width, height = page.get_size()
    # The size is rounded up.
    image = page.render(min((SCREEN[0] - 0.01) / width, (SCREEN[1] - 0.01) / height)).to_pil()
    text = " ".join(page.get_textpage().get_text_bounded().split())
    page.close()
    return {
        "image": b64encode(encoded(image, room)).decode(),
        "text": "".join(filter(str.isprintable, text))[:longest_text],
        "look": b64encode(image.convert("L").resize(LOOK, Resampling.BOX).tobytes()).decode(),
    }


def main() -> None:
    longest_text = json.loads(sys.stdin.buffer.readline())
    try:
        document = pdfium.PdfDocument(sys.stdin.buffer.read())
    except pdfium.PdfiumError as error:
        if error.err_code not in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
            raise
        print(json.dumps("locked"))
        return
    print(len(document), flush=True)
    # What a plain page leaves over is there for later ones.
    room = LARGEST_BYTES
    for page in document:
        print(json.dumps(found := drawn(page, longest_text, room)), flush=True)
        room += MEAN_BYTES - 3 * len(found["image"]) // 4


if __name__ == "__main__":
    main()

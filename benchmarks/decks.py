"""Makes PDFs like those of slide programs, for the benchmarks and the tests."""

from collections.abc import Sequence
from functools import cache
from io import BytesIO

import numpy as np
from PIL import Image
from reportlab import rl_config
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

# Slide programs store a JPEG as it is.
rl_config.useA85 = 0

WIDE, OLD, UPRIGHT, BEAMER = (960, 540), (720, 540), (595, 842), (363, 272)
WORDS = "odds loss slope weight class score prior step line point model error bias rate data test".split()  # noqa: SIM905


@cache
def photograph(number: int) -> bytes:
    """1920 × 1280, and no two alike. It is a patchwork of small ones, so it has more detail than most."""
    from sklearn.datasets import load_sample_images

    samples, random = load_sample_images().images, np.random.default_rng(number)
    patches = np.vstack([np.hstack([samples[i] for i in row]) for row in random.integers(2, size=(3, 3))])
    Image.fromarray(np.roll(patches, 37 * number, axis=1)).save(file := BytesIO(), "JPEG", quality=85)
    return file.getvalue()


def deck(
    topics: Sequence[int],
    sizes: Sequence[tuple[float, float]] = (WIDE,),
    photographs: bool = False,
    password: str | None = None,
) -> bytes:
    """A page for each topic. With photographs, a third are filled by one and a third have one by the text."""
    canvas = Canvas(file := BytesIO(), encrypt=password, invariant=True)
    for place, topic in enumerate(topics):
        width, height = sizes[place % len(sizes)]
        unit, random = min(width, height) / 540, np.random.default_rng(topic)
        canvas.setPageSize((width, height))
        if photographs and topic % 3 != 1:
            box = (0, 0, width, height) if topic % 3 else (width / 2, height / 5, width * 0.45, height / 2)
            canvas.drawImage(ImageReader(BytesIO(photograph(topic))), *box)
        canvas.setFillColor("#17406d")
        canvas.rect(0, height - 80 * unit, width, 80 * unit, stroke=0, fill=1)
        canvas.setFont("Helvetica", 12 * unit)
        canvas.drawString(40 * unit, 20 * unit, f"Statistics 101, week 4, slide {place + 1}")
        canvas.setFont("Helvetica", 24 * unit)
        for line in range(5):
            text = " ".join(random.choice(WORDS, 4))
            canvas.drawString(40 * unit, height - (150 + 60 * line) * unit, f"• {text}")
        canvas.setFillColor("white")
        canvas.setFont("Helvetica-Bold", 36 * unit)
        canvas.drawString(40 * unit, height - 55 * unit, f"Topic {topic}")
        canvas.showPage()
    canvas.save()
    return file.getvalue()

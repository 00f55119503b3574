"""Writes logit_lab/web/maths_font.css: the commoner symbols of DejaVu Math TeX Gyre, with its MATH table.

pip install fonttools brotli
python tools/make_maths_font.py DejaVuMathTeXGyre.ttf     # Debian: fonts-dejavu-extra
"""

import sys
from base64 import b64encode
from io import BytesIO
from pathlib import Path

from fontTools import subset, ttLib

WEB = Path(__file__).parents[1] / "logit_lab" / "web"
CHARACTERS = (
    "20-7E,A0,AC,AF,B1,B7,D7,F7,131,237,2C6-2DC,300-308,332",  # ASCII and accents
    "391-3A9,3B1-3C9,2016,2026,2032-2034,203E,2061-2064,20D7",  # Greek and punctuation
    "2102,210E,2112,2113,2115,211D,2124,1D53C,2119,1D4A9,1D49F",  # named sets and script letters
    "2190-2194,21A6,21D0,21D2,21D4,27F6,27F9,27FA",  # arrows
    "2200-2225,2227-222B,223C,2248,2254,2260,2261,2264,2265,226A,226B,2282,2286,22A4,22A5,22C5,22EE-22F1",
    "2308-230B,239B-23AE,23DE,23DF,27E8,27E9",  # brackets and their pieces
    "1D400-1D467,1D6E2-1D71B",  # bold and italic letters, and italic Greek
)

if __name__ == "__main__":
    font = ttLib.TTFont(sys.argv[1], recalcTimestamp=False)
    subsetter = subset.Subsetter(subset.Options(hinting=False, layout_features=[]))
    subsetter.populate(unicodes=subset.parse_unicodes(",".join(CHARACTERS)))
    subsetter.subset(font)
    # Chromium centres an accent by its width, and the arrow of \vec has none.
    arrow = font.getBestCmap()[0x20D7]
    font["hmtx"][arrow] = (font["glyf"][arrow].xMax - font["glyf"][arrow].xMin, 0)
    font.flavor = "woff2"
    font.save(packed := BytesIO())
    source = f"url(data:font/woff2;base64,{b64encode(packed.getvalue()).decode()})"
    licence = (WEB / "maths_font_licence.txt").read_text("utf-8")
    (WEB / "maths_font.css").write_text(
        f"/*! Written by make_maths_font.py.\n{licence}*/\n"
        f'@font-face {{ font-family: "Logit Lab Math"; src: {source}; }}\n',
        "utf-8",
    )

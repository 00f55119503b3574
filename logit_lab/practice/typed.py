"""A number as a student types it: 0.43, 0,43, 3/7, 43%, 0.428 571 or p ≈ 0.43."""

import math
import re
import unicodedata

LONGEST = 40

# Other keyboards have their own marks, and a phone turns a hyphen into a dash.
_MARKS = dict.fromkeys("−⁒˗➖⁻₋", "-") | dict.fromkeys("。·٫", ".") | dict.fromkeys("⁄∕÷", "/")
_MARKS |= dict.fromkeys("≈≃≅∼~", "=") | {"٪": "%", "、": ","}
# Whatever is said to equal the number: "p =", "f(x) ≈" or the working, but not "p >=".
_LEAD = r"(?:[^<>!]*= ?|[^\d:]+: ?)?(?:(?:about|approx\.?|大?约为?|khoảng|xấp xỉ) ?)?"
# A space may set off a group of digits, or be a phone's doing after the point. "1 2" stays two numbers.
_WHOLE, _PLACES = r"(?:\d{1,3}(?: \d{3})+|\d+)", r"(?: ?(?:\d{3} |\d{5} )*\d+)"
_DECIMAL = rf"(?:[-+] ?)?(?:{_WHOLE}(?:[.,]{_PLACES}?)?|[.,]{_PLACES})(?:e[-+]?\d+)?"
_FORM = re.compile(
    rf"{_LEAD}\(?({_DECIMAL}) ?(?:/ ?\(?({_DECIMAL})|(%|percent|phần trăm)|[x×]|times|倍|lần)?\)?\.*"
)


def typed_number(text: str) -> float | None:
    """None if it is not one. A comma is always the decimal mark: no answer runs to thousands."""
    form = len(text) <= LONGEST and _FORM.fullmatch(_plain(text))
    if not form:
        return None
    top, bottom = (float(part.replace(",", ".").replace(" ", "")) for part in (form[1], form[2] or "1"))
    value = top / (100 if form[3] else bottom) if bottom else math.nan
    return value if math.isfinite(value) else None


def _plain(text: str) -> str:
    text = " ".join("".join(map(_plain_character, text)).lower().split()).strip("$ ")
    return re.sub(r" ?[x×*] ?10 ?(?:\^|\*\*) ?[({]?([-+]?\d+)[)}]?", r"e\1", text)


def _plain_character(character: str) -> str:
    category = unicodedata.category(character)
    if category == "No":  # Made plain, 2² would be 22, and 1½ would be 11/2.
        return character
    if category == "Cf":  # Invisible, and comes along with pasted text.
        return ""
    plain = unicodedata.normalize("NFKC", character)
    return _MARKS.get(plain, "-" if category == "Pd" else plain)


def is_within(value: float, target: float, tolerance: float) -> bool:
    """The ends count, though 0.44 − 0.43 is a hair over 0.01 in floating point."""
    return abs(value - target) <= tolerance + 1e-9

"""The two losses, and how each is drawn."""

from logit_lab.core.arrays import Floats
from logit_lab.core.losses import CrossEntropy, Loss, SquaredError
from logit_lab.views.parts.curves import Curve

LOSSES: dict[str, Loss] = {"cross_entropy": CrossEntropy(), "squared_error": SquaredError()}
COLOURS = {"cross_entropy": "ink", "squared_error": "rival"}


def curves(heights: dict[str, Floats], *, named: bool = True) -> list[Curve]:
    return [
        Curve(y, COLOURS[name], name == "squared_error", f"key.{name}" if named else None)
        for name, y in heights.items()
    ]

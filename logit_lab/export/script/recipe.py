"""What a script needs to know about one kind of fit."""

from dataclasses import dataclass

from logit_lab.export.script.parts.main import Fitter


@dataclass(frozen=True)
class Recipe:
    """Both fitters are parts, with their settings bound by keyword through `functools.partial`."""

    title: str
    with_numpy: Fitter
    with_scikit_learn: Fitter
    # Printed only if the two disagree.
    reasons_for_a_gap: list[str]

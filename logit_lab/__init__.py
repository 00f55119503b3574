"""Logit Lab: an interactive lecture on logistic regression. `docs/architecture.md` is the map."""

from pathlib import Path
from typing import TYPE_CHECKING

# A wheel has `core` and `data` inside this package. In a checkout they are beside it.
if not Path(__file__).with_name("core").exists():
    from logit_lab import checkout

    __path__.append(str(checkout.ROOT))
    checkout.share_modules()

if TYPE_CHECKING:
    from logit_lab.notebook.figure import figure

__all__ = ["figure"]
__version__ = "0.2.0"


def __getattr__(name: str) -> object:
    """`figure` needs Altair and pandas. A program that only imports `logit_lab.core` does not."""
    if name == "figure":
        from logit_lab.notebook.figure import figure

        return figure
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

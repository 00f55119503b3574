"""Logit Lab: an interactive lecture on logistic regression. `docs/architecture.md` is the map."""

from pathlib import Path

# A wheel has `core` and `data` inside this package. In a checkout they are beside it.
if not Path(__file__).with_name("core").exists():
    __path__.append(str(Path(__file__).parents[1]))

"""The pages of views. A view is a module in its page's folder with a text of the same name in content/en."""

from importlib import import_module
from pathlib import Path

from logit_lab.engine.view import View
from logit_lab.engine.words import CONTENT, DEFAULT_LANGUAGE

# Each page's switcher begins with these, the default first. Any other view follows, by its name.
ORDER = {
    "binary": ("train", "function", "likelihood", "gradient", "optimisers", "evaluate"),
    "multiclass": ("train", "softmax", "one_vs_rest", "digits"),
    "loss_comparison": ("race", "slope", "cross_entropy", "surface", "outlier"),
    "generative": ("compare", "naive_bayes", "sample_size", "noise", "priors"),
    "statistics": ("odds", "uncertainty", "adjusting", "tests"),
    "beyond": ("features", "overfitting", "network"),
}


def _names(page: str) -> tuple[str, ...]:
    modules = {path.stem for path in Path(__file__).with_name(page).glob("*.py")}
    texts = {path.stem for path in (CONTENT / DEFAULT_LANGUAGE / page).glob("*.toml")}
    return (*ORDER[page], *sorted((modules & texts) - set(ORDER[page])))


PAGES = {page: _names(page) for page in ORDER}
IDS = tuple(f"{page}/{name}" for page, names in PAGES.items() for name in names)


def find(page: str, name: str | None) -> View:
    return import_module(f"{__name__}.{page}.{name if name in PAGES[page] else PAGES[page][0]}").VIEW


def every_view() -> list[View]:
    return [find(page, name) for page, names in PAGES.items() for name in names]

"""The views of each page, in the order of its switcher. The first is the page's default."""

from importlib import import_module

from logit_lab.engine.view import View

PAGES = {
    "binary": ("train", "function", "likelihood", "gradient", "evaluate"),
    "multiclass": ("train", "softmax", "one_vs_rest", "digits"),
    "loss_comparison": ("race", "slope", "surface", "outlier"),
    "generative": ("compare", "naive_bayes", "sample_size", "noise", "priors"),
}
IDS = tuple(f"{page}/{name}" for page, names in PAGES.items() for name in names)


def find(page: str, name: str | None) -> View:
    return import_module(f"{__name__}.{page}.{name if name in PAGES[page] else PAGES[page][0]}").VIEW


def every_view() -> list[View]:
    return [find(page, name) for page, names in PAGES.items() for name in names]

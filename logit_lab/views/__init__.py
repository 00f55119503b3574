"""The pages of views. Each lists its own in `NAMES`, in the order of its switcher, the default first."""

from importlib import import_module

from logit_lab.engine.view import View

PAGES: dict[str, tuple[str, ...]] = {
    page: import_module(f"{__name__}.{page}").NAMES
    for page in ("binary", "multiclass", "loss_comparison", "generative", "statistics", "beyond")
}
IDS = tuple(f"{page}/{name}" for page, names in PAGES.items() for name in names)


def find(page: str, name: str | None) -> View:
    return import_module(f"{__name__}.{page}.{name if name in PAGES[page] else PAGES[page][0]}").VIEW


def every_view() -> list[View]:
    return [find(page, name) for page, names in PAGES.items() for name in names]

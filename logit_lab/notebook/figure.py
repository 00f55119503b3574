"""One view at one choice of settings, to save, embed or show in a notebook."""

from collections.abc import Sequence
from html import escape
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from logit_lab.engine.words import Words
from logit_lab.export.html import as_html
from logit_lab.export.output import PAGE, Kind, Output
from logit_lab.notebook.arguments import compute, find_view

if TYPE_CHECKING:
    from logit_lab.notebook.widget import FigureWidget

HTML = Kind("an HTML file", PAGE.start, (".html", ".htm"))


class Figure:
    def __init__(self, view: str, settings: dict[str, Any], title: str | None = None) -> None:
        if not isinstance(title, str | None):
            raise ValueError(f"title cannot be {title!r}. It can be any text.")
        self.view, self.settings, self.title = view, settings, (title or "").strip()
        self._request, _ = compute(find_view(view), settings)

    def to_html(self, controls: Sequence[str] = ()) -> str:
        """A whole page, which needs no server and no network. `controls` are keys, such as ["lr"]."""
        keys = [controls] if isinstance(controls, str) else list(dict.fromkeys(controls))
        offered = [setting.key for setting in self._request.view.widgets]
        if unknown := [key for key in keys if key not in offered]:
            raise ValueError(f"{self.view} has no control {unknown[0]!r}. Use any of: {', '.join(offered)}.")
        return as_html(self._request, keys, self.title)

    def save(self, path: str | PathLike[str], controls: Sequence[str] = ()) -> None:
        """The path is checked before the work, and an older page stays whole unless the new one is."""
        Output(Path(path), HTML).write(self.to_html(controls).encode())

    def widget(self) -> "FigureWidget":
        """A live figure, which trains again when a point is edited or a setting is changed."""
        try:
            from logit_lab.notebook.widget import FigureWidget
        except ModuleNotFoundError as missing:
            raise ModuleNotFoundError("widget() needs anywidget: pip install anywidget") from missing
        return FigureWidget(self._request.view, self.settings, self.title)

    def _repr_html_(self) -> str:
        """Jupyter takes the frame out of an untrusted notebook, and leaves the text inside it."""
        hint = escape(Words(self._request.language, ("export",)).plain("untrusted"))
        title = escape(self.title or self._request.words.plain("question"))
        return (
            f'<iframe title="{title}" sandbox="allow-scripts" '
            f'style="width: 100%; height: 600px; border: 0" srcdoc="{escape(self.to_html())}">{hint}</iframe>'
        )

    def __repr__(self) -> str:
        return f"<Figure {self.view} {self._request.query}>"


def figure(view: str, *, title: str | None = None, **settings: Any) -> Figure:
    """For example `figure("binary/train", data="xor", degree=2, lang="zh")`.

    The settings are the view's query keys, and `data` may also be a Dataset. `title` is plain text, and
    replaces the view's question. A wrong view, key or value raises a ValueError that lists what would do.
    """
    return Figure(view, settings, title)

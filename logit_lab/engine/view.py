"""A view is one question and the film that answers it. Its words are in content/<language>/<id>.toml."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from logit_lab.engine.data_options import DataOptions
from logit_lab.engine.fits import Fit
from logit_lab.engine.lazy import lazy
from logit_lab.engine.scene import Scene
from logit_lab.engine.settings import FRAMING, Presets, Setting, Settings
from logit_lab.stage.film import Film

if TYPE_CHECKING:
    from logit_lab.engine.exercise import Exercise


@dataclass(frozen=True)
class ViewResult:
    """A film, with what can be exported from it: models by name, and tables of columns by name."""

    film: Film
    fits: Mapping[str, Fit] = field(default_factory=dict)
    tables: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    # The rows on screen, if the view has moved or added any.
    scene: Scene | None = None
    # Where an export cannot be what is on screen: the key, under `caveat.` in export.toml, that says how.
    caveat: str | None = None
    # If a handle needs a new film: the settings that it snaps to in a file, where nothing can be trained.
    snaps: Sequence[Mapping[str, float]] = ()


@dataclass(frozen=True, eq=False)
class View:
    id: str  # "page/view"
    # Takes the Scene, or None if the view has no data options or makes the data itself.
    compute: Callable[[Any, Settings], ViewResult]
    data_options: DataOptions | None
    controls: tuple[Setting, ...] = ()
    folded: tuple[Setting, ...] = ()
    # Set in the picture alone.
    dragged: tuple[Setting, ...] = ()
    # Set by a lecture's file alone.
    fixed: tuple[Setting, ...] = ()
    source: tuple[Callable[..., Any], ...] = ()
    exercises: tuple["Exercise", ...] = ()
    # Whether the data's class mix serves the question. If not, it is in the Data menu.
    mix_in_sight: bool = False
    # Whether a film can take a second or so. Such films wait their turn.
    slow: bool = False
    # Settings that have no effect just now. Their controls are greyed out.
    idle: Callable[[Settings], set[str]] = lambda settings: set()

    @property
    def page(self) -> str:
        return self.id.partition("/")[0]

    @property
    def name(self) -> str:
        return self.id.partition("/")[2]

    @lazy
    def widgets(self) -> tuple[Setting, ...]:
        """The settings that have a control of their own, which a lecture may put on screen."""
        of_data = [
            s for s in self.settings if s.name in ("rows", "noise", "mix", "k") and s not in self.controls
        ]
        return (*self.controls, *self.folded, *of_data)

    @lazy
    def data_settings(self) -> tuple[Setting, ...]:
        return self.data_options.settings if self.data_options else ()

    @lazy
    def settings(self) -> tuple[Setting, ...]:
        own = [s for s in (*self.controls, *self.folded, *self.dragged) if not isinstance(s, Presets)]
        return (*self.data_settings, *own, *self.fixed, *FRAMING)

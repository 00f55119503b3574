"""Which data a view can show, and the settings that choose among it."""

from dataclasses import dataclass
from typing import Literal

from logit_lab.data.catalogue import CATALOGUE
from logit_lab.data.generators import GENERATORS
from logit_lab.engine.lazy import lazy
from logit_lab.engine.settings import Choice, Indices, Number, Priors, Setting

UPLOAD = "upload"
# It has no control. With "exams", two invented classes are called fail and pass.
NAMES = Choice("names", "own", ("own", "exams"))
# Two Gaussian classes in any number of dimensions, for the experiments.
MANY_FEATURES = "features"
THIRTEEN_ROWS = "thirteen"
MEASURED = ("penguins", "iris", "wine", "breast_cancer")
# The real data that meets a class prior, by leaving rows out.
RESAMPLED = (*MEASURED, UPLOAD)

MOST_CLASSES = 6
MOST_FEATURES = 30
MOST_DRAWN = 600
ROW_STOPS = (12, 20, 30, 40, 60, 100, 150, 200, 300, 400, 600)


@dataclass(frozen=True)
class DataOptions:
    default: str
    sets: tuple[str, ...] = (*GENERATORS, *MEASURED, UPLOAD)
    # "plane" is two features, or one if that is all there is. "factors" is those of two columns of groups.
    features: Literal["one", "plane", "two", "all", "factors"] = "plane"
    most_classes: int = 2
    blobs: int = 3
    rows: int = 200
    most_rows: int = MOST_DRAWN
    noise: float = 1.0
    # Of generated data. Real data opens on its own mix.
    mix: tuple[float, float] | None = None
    seed: int = 0
    test: float | None = 0.3
    # The generative page keeps the key `prior` for its model.
    mix_key: str = "prior"
    # Whether the view is about several classes, and so keeps its own data when two are chosen elsewhere.
    wants_several: bool = False

    def follows(self, name: str) -> bool:
        """Whether the view takes this data set up when it is chosen in another view."""
        several = name in ("blobs", UPLOAD) or (name in CATALOGUE and len(CATALOGUE[name].classes) > 2)
        return name in self.sets and (several or not self.wants_several)

    def has_mix(self, name: str) -> bool:
        """Whether the class mix of this data set can be set."""
        return name in (*GENERATORS, *RESAMPLED) and any(s.name == "mix" for s in self.settings)

    @lazy
    def settings(self) -> tuple[Setting, ...]:
        stops = tuple(rows for rows in ROW_STOPS if rows <= self.most_rows)
        generated = (
            Number("rows", self.rows, stops[0], stops[-1], 1, stops=stops),
            Number("noise", self.noise, 0, 3, 0.1),
            Priors("mix", self.mix, RESAMPLED, alias=self.mix_key, depends_on=("k",)),
            # They apply only to the rows that they were made on. See state/edited.py.
            Setting("edits", ""),
        )
        several = (
            Indices("classes", None, depends_on=("data",)),
            Number("k", self.blobs, 2, MOST_CLASSES, 1),
        )
        invented = set(self.sets) & {*GENERATORS, THIRTEEN_ROWS}
        return (
            Choice("data", self.default, self.sets),
            Number("seed", self.seed, 0, 9999, 1),
            *(generated if set(self.sets) & set(GENERATORS) else ()),
            *((NAMES,) if invented else ()),
            *((Indices("features", None, depends_on=("data",)),) if self.features != "all" else ()),
            *(
                (Indices("pair", None, depends_on=("data",)),)
                if self.most_classes == 2
                else several
                if self.most_classes <= MOST_CLASSES
                else ()
            ),
            *((Number("test", self.test, 0.1, 0.5, 0.05),) if self.test else ()),
        )

"""The path through the course. Each unit is a prediction, the picture, a few sentences and a check."""

from dataclasses import dataclass

from logit_lab.practice.picture import Picture

# No prediction has these.
TELLTALE = "formula,reading,transport,handles,buttons"


@dataclass(frozen=True)
class Unit:
    """Its words are under its id in practice/path.toml."""

    id: str
    picture: Picture
    # The id of an exercise, or the name of a calculation.
    check: str
    # Until the prediction is made: the layers that would give it away, and the settings that differ.
    hide: str = ""
    before: str = ""
    # Whether the film then plays from its start.
    plays: bool = False

    @property
    def unrevealed(self) -> Picture:
        hidden = f"{TELLTALE},{self.hide}".rstrip(",")
        return Picture(self.picture.view_id, f"{self.picture.query}&{self.before}&hide={hidden}")


_MODEL = "shading,boundaries,rings"

UNITS = {
    unit.id: unit
    for unit in (
        Unit(
            "score",
            Picture("binary/function", "panels=plane&w1=2&w2=2&b=0&probe_x=55&probe_y=74.649&hide=reading"),
            "sigmoid",
            hide="shading,arrows,labels",
        ),
        Unit(
            "bias",
            Picture("binary/function", "panels=plane&b=3&hide=formula", ("b",)),
            "path/by_hand",
            "labels",
            "b=0",
        ),
        Unit(
            "likelihood",
            Picture("binary/likelihood", "panels=a,b&hide=transport,buttons"),
            "cross_entropy",
            "labels,shading",
        ),
        Unit("gradient", Picture("binary/gradient", "panels=plane"), "gradient_step", "arrows"),
        Unit(
            "rate",
            Picture("binary/gradient", "panels=bowl&lr=5"),
            "path/oscillate",
            "",
            "lr=0.1&step=30",
            True,
        ),
        Unit("xor", Picture("binary/train", "panels=plane&data=xor"), "binary/train/1", _MODEL, plays=True),
        Unit(
            "optimisers",
            Picture("binary/optimisers", "panels=map"),
            "binary/optimisers/2",
            "batch,mini_batch,momentum,adam,newton,runners",
            plays=True,
        ),
        Unit(
            "threshold",
            Picture("binary/evaluate", "panels=plane&threshold=0.2&hide=buttons"),
            "binary/evaluate/1",
            before="threshold=0.5",
        ),
        Unit(
            "rare",
            Picture("binary/evaluate", "panels=plane&prior=0.1&noise=2.5&hide=buttons"),
            "precision_recall",
            _MODEL,
        ),
        Unit(
            "slope",
            Picture("loss_comparison/slope", "panels=slope_1&hide=buttons"),
            "loss_comparison/slope/1",
            "lines,dots",
        ),
        Unit(
            "race",
            Picture("loss_comparison/race", "panels=accuracy&steps=1000"),
            "loss_comparison/race/2",
            before="panels=squared_error&step=0",
            plays=True,
        ),
        Unit(
            "softmax",
            Picture("multiclass/softmax", "panels=scores,softmax&hide=transport,buttons"),
            "softmax",
            hide="titles",
            before="panels=scores",
        ),
        Unit(
            "regions",
            Picture("multiclass/train", "panels=plane"),
            "multiclass/train/2",
            f"{_MODEL},labels",
            plays=True,
        ),
        Unit(
            "gaussians",
            Picture("generative/compare", "panels=plane&hide=transport,formula"),
            "generative/compare/2",
            "shading,boundaries,outlines,dots,labels",
        ),
        Unit(
            "bayes",
            Picture("generative/naive_bayes", "panels=joint&reveal=on&hide=transport"),
            "naive_bayes",
            before="reveal=off&panels=rows",
        ),
        Unit(
            "assumptions",
            Picture("generative/sample_size", "panels=errors"),
            "generative/sample_size/1",
            "bands,lines,dots",
        ),
        Unit(
            "odds",
            Picture("statistics/odds", "panels=probability,log_odds&stride=10&hide=transport"),
            "odds_ratio",
            "stair,ends,change",
            "panels=probability",
        ),
        Unit(
            "uncertainty",
            Picture("statistics/uncertainty", "panels=intervals"),
            "statistics/uncertainty/1",
            before="panels=plane",
            plays=True,
        ),
        Unit(
            "overfitting",
            Picture("beyond/overfitting", "panels=penalty&hide=buttons"),
            "beyond/overfitting/1",
            before="panels=plane",
        ),
        Unit(
            "network",
            Picture("beyond/network", "panels=plane&hide=buttons"),
            "beyond/network/1",
            f"{_MODEL},units,unit_names",
            plays=True,
        ),
    )
}
